"""Offside is fixed at one touch of the ball, and called at the next."""

import math

from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, length
from ..soccer.modes import Mode, Side
from ..soccer.pitch import GOAL_AREA_HALF_WIDTH, HALF_LENGTH, TEAM_SIZE, onto_pitch
from .state import Game, first_of, side_of
from .whistle import GOAL_AREA_X, award, flank, in_goal_area


@compiled
def judge_offside(game: Game, index: int, strength: float) -> None:
    """The player has touched the ball: call it if it was marked, or else mark its teammates."""
    offside, mode = game.referee.offside, game.calls.mode
    if not game.rules.server.use_offside:
        return
    contested, offside.judged_at = offside.judged_at == game.cycle, game.cycle
    if contested or strength > 0.0:
        offside.kicking_side = 0 if contested else side_of(index)
    if offside.marked >> index & 1 and not contested:
        _call_offside(game, index)
        return
    offside.marked = 0
    if not (
        contested or mode == Mode.KICK_IN or mode == Mode.CORNER_KICK or mode == Mode.GOAL_KICK
    ):
        _mark_teammates(game, index)


@compiled
def judge_attempt(game: Game, index: int) -> None:
    """A kick or tackle that misses is offside too, if the ball is near."""
    near = length(game.ball.pos - game.players[index].pos)
    if (
        game.referee.offside.marked >> index & 1
        and near < game.rules.server.offside_active_area_size
    ):
        _call_offside(game, index)


@compiled
def _mark_teammates(game: Game, passer: int) -> None:
    offside, side = game.referee.offside, side_of(passer)
    last = second_last = 0.0
    for index in range(first_of(-side), first_of(-side) + TEAM_SIZE):
        if game.players[index].present:
            x = game.players[index].pos.real * side
            last, second_last = max(last, x), max(second_last, min(last, x))
    line = max(second_last, game.ball.pos.real * side)
    for index in range(first_of(side), first_of(side) + TEAM_SIZE):
        player = game.players[index]
        if player.present and index != passer and player.pos.real * side > line:
            offside.marked |= 1 << index
            offside.spots[index] = Vec(line * side, player.pos.imag)


@compiled
def _call_offside(game: Game, index: int) -> None:
    offside = game.referee.offside
    if offside.kicking_side == Side.NEITHER:
        return
    spot = offside.called_spot = offside.spots[index]
    if abs(spot.real) > HALF_LENGTH or in_goal_area(spot):
        spot = flank(math.copysign(GOAL_AREA_X, spot.real), GOAL_AREA_HALF_WIDTH, spot)
    award(
        game, Mode.OFFSIDE, offside.kicking_side, onto_pitch(spot, game.rules.server.ckick_margin)
    )
