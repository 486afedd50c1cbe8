"""The `see` message."""

from enum import auto

import numpy as np

from ..soccer.compiled import compiled
from ..soccer.copying import copy_record
from ..soccer.modes import Side
from ..soccer.percepts import SeenMark, SeenObject, Sight
from ..soccer.pitch import LANDMARK_COUNT, LANDMARK_NAMES, LINE_NAMES, TEAM_SIZE
from .scanner import (
    CLOSE,
    OPEN,
    QUOTE,
    Initial,
    Text,
    Vocabulary,
    accept,
    at_number,
    code,
    expect,
    integer,
    number,
    peek,
    phrase,
    require,
    skip_group,
    word,
)

_MARK_CODES = np.array([code(name) for name in LANDMARK_NAMES + LINE_NAMES])
_FELT_BALL, _FELT_PLAYER, _FELT_FLAG, _FELT_GOAL = b"BPFG"


class _Word(Vocabulary):
    GOALIE = auto()


@compiled
def read_identity(text: Text, team: int, side: int) -> tuple[int, int, bool]:
    """Side, number and goalie flag from the rest of `(p "Team" 7 goalie)`.

    `team` is the code of the name of the team on `side`. Any other name is its opponent's.
    """
    seen_side, shirt = Side.NEITHER.value, 0
    if accept(text, QUOTE):
        seen_side = side if phrase(text, QUOTE) == team else -side
        if at_number(text):
            shirt = integer(text, 1, TEAM_SIZE)
    goalie = word(text) == _Word.GOALIE
    expect(text, CLOSE)
    return seen_side, shirt, goalie


@compiled
def _read_distance(text: Text) -> float:
    distance = number(text)
    require(text, distance >= 0.0)
    return distance


@compiled
def _read_object(text: Text, seen: SeenObject, is_player: bool) -> None:
    seen.distance = _read_distance(text)
    seen.direction = number(text)
    has_third = at_number(text)
    third = number(text) if has_third else 0.0  # on its own, it is where an arm points
    seen.detailed = at_number(text)
    seen.distance_change = third if seen.detailed else 0.0
    seen.direction_change = number(text) if seen.detailed else 0.0
    seen.body = number(text) if seen.detailed and is_player else 0.0
    seen.head = number(text) if seen.detailed and is_player else 0.0
    seen.pointing = at_number(text) if seen.detailed else has_third
    seen.point_direction = number(text) if at_number(text) else 0.0 if seen.detailed else third
    mark = word(text)
    seen.kicking, seen.tackling = mark == Initial.K, mark == Initial.T
    expect(text, CLOSE)


@compiled
def _read_mark(text: Text, mark: SeenMark, index: int) -> None:
    mark.index = index
    mark.distance = _read_distance(text)
    mark.direction = number(text)
    while at_number(text):
        number(text)
    expect(text, CLOSE)


@compiled
def _make_room(sight: Sight, index: int) -> SeenMark:
    """Landmarks are kept in the built-in simulator's order, since a sum depends on its order."""
    place = sight.landmark_count
    sight.landmark_count += 1
    while place > 0 and sight.landmarks[place - 1].index > index:
        copy_record(sight.landmarks[place], sight.landmarks[place - 1])
        place -= 1
    return sight.landmarks[place]


@compiled
def _read_landmark_or_line(text: Text, sight: Sight) -> None:
    name, index = phrase(text, CLOSE), 0
    while index < len(_MARK_CODES) and _MARK_CODES[index] != name:
        index += 1
    if index < LANDMARK_COUNT:
        if require(text, sight.landmark_count < len(sight.landmarks)):
            _read_mark(text, _make_room(sight, index), index)
    elif require(text, index < len(_MARK_CODES) and sight.line_count < len(sight.lines)):
        _read_mark(text, sight.lines[sight.line_count], index - LANDMARK_COUNT)
        sight.line_count += 1


@compiled
def _read_player(text: Text, sight: Sight, team: int, side: int) -> None:
    if require(text, sight.player_count < len(sight.players)):
        player = sight.players[sight.player_count]
        sight.player_count += 1
        player.side, player.number, player.goalie = read_identity(text, team, side)
        _read_object(text, player, True)


@compiled
def read_sight(text: Text, sight: Sight, team: int, side: int) -> None:
    """The objects that follow `(see TIME`."""
    sight.fresh, sight.ball_seen = True, False
    sight.landmark_count = sight.line_count = sight.player_count = 0
    while accept(text, OPEN):
        expect(text, OPEN)
        initial = peek(text)
        if initial == Initial.P or initial == _FELT_PLAYER:
            word(text)
            _read_player(text, sight, team, side)
        elif initial == Initial.B or initial == _FELT_BALL:
            skip_group(text)
            sight.ball_seen = True
            _read_object(text, sight.ball, False)
        elif initial in (_FELT_FLAG, _FELT_GOAL):
            skip_group(text)
            skip_group(text)
        else:
            _read_landmark_or_line(text, sight)
