"""The true state: a player's `fullstate`, and a coach's `see_global` and answer to `look`."""

import math

import numpy as np

from ...protocol.forms import choices, end_message, fill, form, put_real, put_text, put_whole
from ...protocol.printer import chars, put, put_all
from ...protocol.referee import mode_name
from ...protocol.scanner import CLOSE, OPEN, SPACE, Text
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, bearing, length
from ...soccer.modes import Mode, Side, side_index
from ..arm import arm_from_face, is_pointing
from ..flags import status_letter
from ..state import PLAYER_COUNT, Game
from .body_messages import VIEW_WIDTHS, put_arm
from .desk import Desk, put_name, put_side

_SEE_GLOBAL, _LOOK = form("(see_global {}"), form("(ok look {}")
_GOALS = chars(" ((g r) 52.5 0) ((g l) -52.5 0)")
_FULLSTATE = form("(fullstate {} (pmode ")
_MODES = choices(*(mode_name(mode, side) for mode in Mode for side in (Side.LEFT, Side.RIGHT)))
_HELD = choices("goalie_catch_ball_l", "goalie_catch_ball_r")
_VIEW = chars(") (vmode high ")
_COUNTS = form(") (count {} {} {} {} {} {} {} {} {})")
_SCORE = form(" (score {} {})")
_BALL, _PLAYER, _GOALIE = chars(" ((b)"), chars(" ((p"), chars(" g")
_CONDITION = form(" (focus_point {} {}) (stamina {} {} {} {})")
_CARDS = choices("", " y", " r")


@compiled
def write_overview(desk: Desk, game: Game, asked: bool) -> int:
    """`see_global`; or, if it was `asked` for, the answer to `look`."""
    text = desk.outgoing
    text.at = 0
    fill(text, _LOOK if asked else _SEE_GLOBAL, (game.time,))
    put_all(text, _GOALS)
    _put_ball(text, game)
    for index in range(PLAYER_COUNT):
        if game.players[index].present:
            _put_seen_player(desk, game, index, asked)
    put(text, CLOSE)
    return end_message(text)


@compiled
def write_fullstate(desk: Desk, game: Game, index: int) -> int:
    text, me, calls = desk.outgoing, game.players[index], game.calls
    text.at = 0
    fill(text, _FULLSTATE, (game.time,))
    if calls.caught:
        put_text(text, _HELD[side_index(calls.side)])
    else:
        put_text(text, _MODES[2 * calls.mode + side_index(calls.side)])
    put_all(text, _VIEW)
    put_text(text, VIEW_WIDTHS[me.view_width])
    n = me.counts
    body = (n.kicks, n.dashes, n.turns, n.catches, n.moves)
    fill(text, _COUNTS, (*body, n.neck_turns, n.view_changes, n.says, n.focus_changes))
    put_arm(text, desk.percept.body)
    fill(text, _SCORE, (calls.goals[side_index(me.side)], calls.goals[side_index(-me.side)]))
    _put_ball(text, game)
    for other in range(PLAYER_COUNT):
        if game.players[other].present:
            _put_known_player(text, game, other)
    put(text, CLOSE)
    return end_message(text)


@compiled
def _put_motion(text: Text, pos: Vec, vel: Vec) -> None:
    for value in (pos.real, pos.imag, vel.real, vel.imag):
        put_real(text, value)


@compiled
def _put_ball(text: Text, game: Game) -> None:
    put_all(text, _BALL)
    _put_motion(text, game.ball.pos, game.ball.vel)
    put(text, CLOSE)


@compiled
def _put_marks(text: Text, game: Game, index: int, asked: bool) -> None:
    """`look` shows tackles alone."""
    if game.players[index].tackle_freeze > 0 or (status_letter(game, index) != 0 and not asked):
        put(text, SPACE)
        put(text, status_letter(game, index))
    if not asked:
        put_text(text, _CARDS[game.calls.cards[index]])
    put(text, CLOSE)


@compiled
def _put_seen_player(desk: Desk, game: Game, index: int, asked: bool) -> None:
    text, player = desk.outgoing, game.players[index]
    put(text, SPACE)
    put(text, OPEN)
    put_name(desk, player.side, player.number, player.goalie)
    _put_motion(text, player.pos, player.vel)
    put_whole(text, np.rint(player.body))
    put_whole(text, np.rint(player.neck))
    if is_pointing(game, player):
        put_whole(text, np.rint(bearing(player.arm_target - player.pos)))
    _put_marks(text, game, index, asked)


@compiled
def _put_known_player(text: Text, game: Game, index: int) -> None:
    player = game.players[index]
    put_all(text, _PLAYER)
    put_side(text, player.side)
    put_whole(text, player.number)
    if player.goalie:
        put_all(text, _GOALIE)
    put_whole(text, player.type_id)
    put(text, CLOSE)
    _put_motion(text, player.pos, player.vel)
    put_real(text, player.body)
    put_real(text, player.neck)
    if is_pointing(game, player):
        put_real(text, length(arm_from_face(player)))
        put_real(text, math.radians(bearing(arm_from_face(player))))
    focus = (player.focus_distance, player.focus_direction)
    fill(
        text, _CONDITION, (*focus, player.stamina, player.effort, player.recovery, player.capacity)
    )
    _put_marks(text, game, index, False)
