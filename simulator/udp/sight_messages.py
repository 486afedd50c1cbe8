"""The `see` message."""

import numpy as np

from ...protocol.forms import choices, end_message, fill, form, put_real, put_text, put_whole
from ...protocol.printer import chars, put, put_all
from ...protocol.scanner import CLOSE, OPEN, SPACE, Text
from ...soccer.compiled import compiled
from ...soccer.modes import Side
from ...soccer.percepts import SeenMark, SeenObject
from ...soccer.physics import view_angle
from ...soccer.pitch import LANDMARK_COUNT, LANDMARK_NAMES, LINE_NAMES
from ..eye import eye_of, in_view, offset_of
from ..state import Game
from ..vision import see_landmark_details
from .desk import Desk, put_name


def _in_order_of_sending() -> list[str]:
    names = ["f c", "f c t", "f c b", "f r t", "f r b", "f l t", "f l b"]
    names += [name.format(end) for end in "rl" for name in ("f g {} b", "g {}", "f g {} t")]
    names += [f"f p {end} {edge}" for end in "rl" for edge in "bct"]
    for side, halves, length in (
        ("t", "rl", 50),
        ("b", "rl", 50),
        ("r", "tb", 30),
        ("l", "tb", 30),
    ):
        names.append(f"f {side} 0")
        names += [f"f {side} {half} {m}" for half in halves for m in range(10, length + 1, 10)]
    return names


_ORDER = np.array([LANDMARK_NAMES.index(name) for name in _in_order_of_sending()])
_LANDMARKS = choices(*(f" (({name})" for name in LANDMARK_NAMES))
_FELT_LANDMARKS = choices(*(f" (({name[0].upper()})" for name in LANDMARK_NAMES))
_LINES = choices(*(f" (({name})" for name in LINE_NAMES))
_SEE = form("(see {}")
_BALL, _FELT_BALL = chars(" ((b)"), chars(" ((B)")
_PLAYER, _FELT_PLAYER = chars(" ((p)"), chars(" ((P)")
_TACKLING, _KICKING = chars(" t"), chars(" k")


@compiled
def write_sight(desk: Desk, game: Game, index: int) -> int:
    """The size is 0 if no sight is due."""
    text, sight = desk.outgoing, desk.percept.sight
    if not sight.fresh:
        return 0
    text.at = 0
    fill(text, _SEE, (game.time,))
    _put_landmarks(desk, game, index)
    if sight.ball_seen:
        put_all(text, _BALL if _sees_ball(game, index) else _FELT_BALL)
        _put_object(text, sight.ball)
        put(text, CLOSE)
    edge = view_angle(game.rules.server, game.players[index].view_width) / 2.0
    for place in range(sight.player_count):
        _put_player(desk, sight.players[place], edge)
    for place in range(sight.line_count):
        put_text(text, _LINES[sight.lines[place].index])
        _put_mark(text, sight.lines[place])
    put(text, CLOSE)
    return end_message(text)


@compiled
def _put_landmarks(desk: Desk, game: Game, index: int) -> None:
    text, sight, details = desk.outgoing, desk.percept.sight, desk.details
    _swap_dice(desk, game)
    see_landmark_details(game, index, sight, details)
    _swap_dice(desk, game)
    for landmark in range(LANDMARK_COUNT):
        desk.places[landmark] = LANDMARK_COUNT
    for place in range(sight.landmark_count):
        desk.places[sight.landmarks[place].index] = place
    for landmark in _ORDER:
        if desk.places[landmark] < LANDMARK_COUNT:
            put_text(text, _LANDMARKS[landmark])
            _put_object(text, details.marks[desk.places[landmark]])
            put(text, CLOSE)
        for place in range(details.felt_count):
            if details.felt[place].index == landmark:
                put_text(text, _FELT_LANDMARKS[landmark])
                _put_mark(text, details.felt[place])


@compiled
def _swap_dice(desk: Desk, game: Game) -> None:
    desk.dice.state, game.sensor_dice.state = game.sensor_dice.state, desk.dice.state


@compiled
def _sees_ball(game: Game, index: int) -> bool:
    """Rather than feeling it close behind."""
    eye = eye_of(game, game.players[index])
    return in_view(eye, offset_of(eye, game.ball.pos))


@compiled
def _put_mark(text: Text, mark: SeenMark) -> None:
    put_real(text, mark.distance)
    put_whole(text, mark.direction)
    put(text, CLOSE)


@compiled
def _put_object(text: Text, seen: SeenObject) -> None:
    put_real(text, seen.distance)
    put_whole(text, seen.direction)
    if seen.detailed:
        put_real(text, seen.distance_change)
        put_real(text, seen.direction_change)


@compiled
def _put_player(desk: Desk, seen: SeenObject, edge: float) -> None:
    text = desk.outgoing
    if seen.side == Side.NEITHER:
        put_all(text, _PLAYER if abs(seen.direction) < edge else _FELT_PLAYER)
    else:
        put(text, SPACE)
        put(text, OPEN)
        put_name(desk, seen.side, seen.number, seen.goalie)
    _put_object(text, seen)
    if seen.detailed:
        put_whole(text, seen.body)
        put_whole(text, seen.head)
    if seen.pointing:
        put_whole(text, seen.point_direction)
    if seen.tackling or seen.kicking:
        put_all(text, _TACKLING if seen.tackling else _KICKING)
    put(text, CLOSE)
