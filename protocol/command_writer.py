"""A player's Command as the bytes of one datagram, in compiled code."""

import numpy as np

from ..soccer.commands import KEEP, SPEECH_LIMIT, Act, Command, View
from ..soccer.compiled import compiled
from ..soccer.records import Bytes, new
from .scanner import CLOSE, MINUS, POINT, QUOTE, SPACE, ZERO, Text

_LARGEST_ARGUMENT = 1e6


def _chars(text: str) -> Bytes:
    return np.frombuffer(text.encode(), np.uint8)


_DASH = _chars("(dash")
_LEFT_LEG = _chars("(dash (l")
_RIGHT_LEG = _chars(" (r")
_TURN = _chars("(turn")
_KICK = _chars("(kick")
_TACKLE = _chars("(tackle")
_FOUL = _chars(" on")
_CATCH = _chars("(catch")
_MOVE = _chars("(move")
_TURN_NECK = _chars("(turn_neck")
_NARROW = _chars("(change_view narrow)")
_NORMAL = _chars("(change_view normal)")
_WIDE = _chars("(change_view wide)")
_CHANGE_FOCUS = _chars("(change_focus")
_ATTEND = _chars("(attentionto our")
_ATTEND_ANYONE = _chars("(attentionto off)")
_SAY = _chars('(say "')
_DONE = _chars("(done)")


@compiled
def _put(text: Text, char: int) -> None:
    text.chars[text.at] = char
    text.at += 1


@compiled
def _put_all(text: Text, chars: Bytes) -> None:
    for char in chars:
        _put(text, char)


@compiled
def _put_number(text: Text, value: float) -> None:
    """A space, and the value to three decimals without trailing zeros."""
    if not abs(value) <= _LARGEST_ARGUMENT:
        raise ValueError("a command holds a number that is not finite, or is out of all range")
    thousandths = round(abs(value) * 1000.0)
    _put(text, SPACE)
    if value < 0.0 and thousandths > 0:
        _put(text, MINUS)
    place = 1000
    while place * 10 <= thousandths:
        place *= 10
    while place >= 1000 or thousandths > 0:
        if place == 100:
            _put(text, POINT)
        _put(text, ZERO + thousandths // place)
        thousandths %= place
        place //= 10


@compiled
def _put_one(text: Text, opening: Bytes, argument: float) -> None:
    _put_all(text, opening)
    _put_number(text, argument)
    _put(text, CLOSE)


@compiled
def _put_two(text: Text, opening: Bytes, first: float, second: float) -> None:
    _put_all(text, opening)
    _put_number(text, first)
    _put_number(text, second)
    _put(text, CLOSE)


@compiled
def _put_act(text: Text, command: Command) -> None:
    if command.act == Act.DASH:
        _put_two(text, _DASH, command.power, command.direction)
    elif command.act == Act.TWO_LEG_DASH:
        _put_two(text, _LEFT_LEG, command.power, command.direction)
        _put_two(text, _RIGHT_LEG, command.right_power, command.right_direction)
        _put(text, CLOSE)
    elif command.act == Act.TURN:
        _put_one(text, _TURN, command.direction)
    elif command.act == Act.KICK:
        _put_two(text, _KICK, command.power, command.direction)
    elif command.act == Act.TACKLE:
        _put_all(text, _TACKLE)
        _put_number(text, command.direction)
        if command.foul:
            _put_all(text, _FOUL)
        _put(text, CLOSE)
    elif command.act == Act.CATCH:
        _put_one(text, _CATCH, command.direction)
    elif command.act == Act.MOVE:
        _put_two(text, _MOVE, command.destination.real, command.destination.imag)


@compiled
def _put_senses(text: Text, command: Command) -> None:
    # Even a neck turn of 0 is sent: its counter in `sense_body` shows that the datagram arrived.
    _put_one(text, _TURN_NECK, command.neck_turn)
    if command.view_width == View.NARROW:
        _put_all(text, _NARROW)
    elif command.view_width != KEEP:
        _put_all(text, _NORMAL if command.view_width == View.NORMAL else _WIDE)
    if command.focus_distance_change != 0.0 or command.focus_direction_change != 0.0:
        _put_two(text, _CHANGE_FOCUS, command.focus_distance_change, command.focus_direction_change)
    if command.attention == 0:
        _put_all(text, _ATTEND_ANYONE)
    elif command.attention != KEEP:
        _put_one(text, _ATTEND, command.attention)


@compiled
def write_command(text: Text, command: Command, done: bool) -> int:
    """Fill `text.chars`, and give the datagram's size with its NUL. `done` is for synch mode."""
    text.at = 0
    _put_act(text, command)
    _put_senses(text, command)
    if command.speech.length > 0:
        _put_all(text, _SAY)
        for index in range(min(command.speech.length, SPEECH_LIMIT)):
            _put(text, command.speech.text[index])
        _put(text, QUOTE)
        _put(text, CLOSE)
    if done:
        _put_all(text, _DONE)
    _put(text, 0)
    return text.at


def command_text(command: Command) -> str:
    text = new(Text)
    size = write_command(text, command, False)
    return text.chars[: size - 1].tobytes().decode()
