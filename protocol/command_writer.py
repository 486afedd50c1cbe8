"""A player's Command as the bytes of one datagram, in compiled code."""

from ..soccer.commands import KEEP, SPEECH_LIMIT, Act, Arm, Command, View
from ..soccer.compiled import compiled
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import Bytes, new
from .printer import chars, put, put_all, put_number
from .scanner import CLOSE, QUOTE, Text

_LARGEST_ARGUMENT = 1e6

_DASH = chars("(dash")
_LEFT_LEG = chars("(dash (l")
_RIGHT_LEG = chars(" (r")
_TURN = chars("(turn")
_KICK = chars("(kick")
_TACKLE = chars("(tackle")
_FOUL = chars(" on")
_CATCH = chars("(catch")
_MOVE = chars("(move")
_TURN_NECK = chars("(turn_neck")
_NARROW = chars("(change_view narrow)")
_NORMAL = chars("(change_view normal)")
_WIDE = chars("(change_view wide)")
_CHANGE_FOCUS = chars("(change_focus")
_ATTEND = chars("(attentionto our")
_ATTEND_OPPONENT = chars("(attentionto opp")
_ATTEND_ANYONE = chars("(attentionto off)")
_POINT = chars("(pointto")
_LOWER_ARM = chars("(pointto off)")
_SAY = chars('(say "')
_DONE = chars("(done)")


@compiled
def _put_argument(text: Text, value: float) -> None:
    if not abs(value) <= _LARGEST_ARGUMENT:
        raise ValueError("a command holds a number that is not finite, or is out of all range")
    put_number(text, value, 3)


@compiled
def _put_one(text: Text, opening: Bytes, argument: float) -> None:
    put_all(text, opening)
    _put_argument(text, argument)
    put(text, CLOSE)


@compiled
def _put_two(text: Text, opening: Bytes, first: float, second: float) -> None:
    put_all(text, opening)
    _put_argument(text, first)
    _put_argument(text, second)
    put(text, CLOSE)


@compiled
def _put_act(text: Text, command: Command) -> None:
    if command.act == Act.DASH:
        _put_two(text, _DASH, command.power, command.direction)
    elif command.act == Act.TWO_LEG_DASH:
        _put_two(text, _LEFT_LEG, command.power, command.direction)
        _put_two(text, _RIGHT_LEG, command.right_power, command.right_direction)
        put(text, CLOSE)
    elif command.act == Act.TURN:
        _put_one(text, _TURN, command.direction)
    elif command.act == Act.KICK:
        _put_two(text, _KICK, command.power, command.direction)
    elif command.act == Act.TACKLE:
        put_all(text, _TACKLE)
        _put_argument(text, command.direction)
        if command.foul:
            put_all(text, _FOUL)
        put(text, CLOSE)
    elif command.act == Act.CATCH:
        _put_one(text, _CATCH, command.direction)
    elif command.act == Act.MOVE:
        _put_two(text, _MOVE, command.destination.real, command.destination.imag)


@compiled
def _put_senses(text: Text, command: Command) -> None:
    # Even a neck turn of 0 is sent: its counter in `sense_body` shows that the datagram arrived.
    _put_one(text, _TURN_NECK, command.neck_turn)
    if command.view_width == View.NARROW:
        put_all(text, _NARROW)
    elif command.view_width != KEEP:
        put_all(text, _NORMAL if command.view_width == View.NORMAL else _WIDE)
    if command.focus_distance_change != 0.0 or command.focus_direction_change != 0.0:
        _put_two(text, _CHANGE_FOCUS, command.focus_distance_change, command.focus_direction_change)
    if command.attention == 0:
        put_all(text, _ATTEND_ANYONE)
    elif command.attention > TEAM_SIZE:
        _put_one(text, _ATTEND_OPPONENT, command.attention - TEAM_SIZE)
    elif command.attention != KEEP:
        _put_one(text, _ATTEND, command.attention)


@compiled
def _put_arm(text: Text, command: Command) -> None:
    if command.arm == Arm.POINT:
        _put_two(text, _POINT, command.point_distance, command.point_direction)
    elif command.arm == Arm.LOWER:
        put_all(text, _LOWER_ARM)


@compiled
def write_command(text: Text, command: Command, done: bool) -> int:
    """Fill `text.chars`, and give the datagram's size with its NUL. `done` is for synch mode."""
    text.at = 0
    _put_act(text, command)
    _put_senses(text, command)
    _put_arm(text, command)
    if command.speech.length > 0:
        put_all(text, _SAY)
        for index in range(min(command.speech.length, SPEECH_LIMIT)):
            put(text, command.speech.text[index])
        put(text, QUOTE)
        put(text, CLOSE)
    if done:
        put_all(text, _DONE)
    put(text, 0)
    return text.at


def command_text(command: Command) -> str:
    text = new(Text)
    size = write_command(text, command, False)
    return text.chars[: size - 1].tobytes().decode()
