"""The `sense_body` message."""

from enum import auto

from ..soccer.commands import View
from ..soccer.compiled import compiled
from ..soccer.modes import Side
from ..soccer.percepts import BodySense, Card
from ..soccer.pitch import TEAM_SIZE
from .scanner import (
    CLOSE,
    OPEN,
    Initial,
    Text,
    Vocabulary,
    accept,
    at_number,
    count,
    expect,
    integer,
    number,
    require,
    skip_group,
    word,
)


class _Word(Vocabulary):
    VIEW_MODE = auto()
    NARROW = auto()
    NORMAL = auto()
    WIDE = auto()
    STAMINA = auto()
    SPEED = auto()
    HEAD_ANGLE = auto()
    KICK = auto()
    DASH = auto()
    TURN = auto()
    SAY = auto()
    TURN_NECK = auto()
    CATCH = auto()
    MOVE = auto()
    CHANGE_VIEW = auto()
    CHANGE_FOCUS = auto()
    FOCUS = auto()
    ARM = auto()
    TACKLE = auto()
    COLLISION = auto()
    BALL = auto()
    PLAYER = auto()
    POST = auto()
    FOUL = auto()
    YELLOW = auto()
    RED = auto()
    FOCUS_POINT = auto()


@compiled
def _enter_field(text: Text) -> None:
    expect(text, OPEN)
    word(text)


@compiled
def _counted_field(text: Text) -> int:
    _enter_field(text)
    value = count(text)
    expect(text, CLOSE)
    return value


@compiled
def _read_view_width(text: Text) -> int:
    word(text)  # the quality, which is always high
    width = word(text)
    if width == _Word.NARROW:
        return View.NARROW.value
    require(text, width == _Word.NORMAL or width == _Word.WIDE)
    return View.NORMAL.value if width == _Word.NORMAL else View.WIDE.value


@compiled
def _read_attention(text: Text, body: BodySense, side: int) -> None:
    _enter_field(text)
    target_side = Side.LEFT if word(text) == Initial.L else Side.RIGHT
    shirt = integer(text, 1, TEAM_SIZE) if at_number(text) else 0
    expect(text, CLOSE)
    body.attention, body.attention_opponent = (shirt, 0) if target_side == side else (0, shirt)
    body.attentions = _counted_field(text)


@compiled
def _read_arm(text: Text, body: BodySense) -> None:
    body.arm_movable, body.arm_expires = _counted_field(text), _counted_field(text)
    _enter_field(text)
    body.arm_distance, body.arm_direction = number(text), number(text)
    expect(text, CLOSE)
    body.points = _counted_field(text)


@compiled
def _read_collisions(text: Text, body: BodySense) -> None:
    body.hit_ball = body.hit_player = body.hit_post = False
    while accept(text, OPEN):
        obstacle = word(text)
        body.hit_ball |= obstacle == _Word.BALL
        body.hit_player |= obstacle == _Word.PLAYER
        body.hit_post |= obstacle == _Word.POST
        expect(text, CLOSE)


@compiled
def _read_card(text: Text) -> int:
    _enter_field(text)
    colour = word(text)
    expect(text, CLOSE)
    if colour == _Word.RED:
        return Card.RED.value
    return Card.YELLOW.value if colour == _Word.YELLOW else Card.NONE.value


@compiled
def _read_counter(text: Text, body: BodySense, name: int) -> None:
    if name == _Word.KICK:
        body.kicks = count(text)
    elif name == _Word.DASH:
        body.dashes = count(text)
    elif name == _Word.TURN:
        body.turns = count(text)
    elif name == _Word.SAY:
        body.says = count(text)
    elif name == _Word.TURN_NECK:
        body.neck_turns = count(text)
    elif name == _Word.CATCH:
        body.catches = count(text)
    elif name == _Word.MOVE:
        body.moves = count(text)
    elif name == _Word.CHANGE_VIEW:
        body.view_changes = count(text)
    elif name == _Word.CHANGE_FOCUS:
        body.focus_changes = count(text)


@compiled
def read_body(text: Text, body: BodySense, side: int) -> None:
    """The fields that follow `(sense_body TIME`. Those that we have no use for are passed over."""
    while accept(text, OPEN):
        name = word(text)
        if name == _Word.VIEW_MODE:
            body.view_width = _read_view_width(text)
        elif name == _Word.STAMINA:
            body.stamina, body.effort, body.capacity = number(text), number(text), number(text)
        elif name == _Word.SPEED:
            body.speed, body.speed_direction = number(text), number(text)
        elif name == _Word.HEAD_ANGLE:
            body.neck = number(text)
        elif name == _Word.FOCUS:
            _read_attention(text, body, side)
        elif name == _Word.ARM:
            _read_arm(text, body)
        elif name == _Word.TACKLE:
            body.tackle_freeze, body.tackles = _counted_field(text), _counted_field(text)
        elif name == _Word.COLLISION:
            _read_collisions(text, body)
        elif name == _Word.FOUL:
            body.foul_freeze, body.card = _counted_field(text), _read_card(text)
        elif name == _Word.FOCUS_POINT:
            body.focus_distance, body.focus_direction = number(text), number(text)
        else:
            _read_counter(text, body, name)
        skip_group(text)
