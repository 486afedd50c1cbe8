"""The referee moves players out of the places where they may not stand."""

import math

from ..soccer.chance import uniform
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, clamp, length, unit
from ..soccer.modes import Mode
from ..soccer.pitch import (
    CENTRE_CIRCLE_RADIUS,
    GOAL_AREA_LENGTH,
    HALF_LENGTH,
    HALF_WIDTH,
    MARGIN,
    PENALTY_AREA_HALF_WIDTH,
    TEAM_SIZE,
    onto_pitch,
)
from .collisions import PASSES, resolve_collisions
from .state import PLAYER_COUNT, Game, first_of
from .whistle import BOX_X, ball_in_penalty_area, flank

FENCE_X = HALF_LENGTH + MARGIN
FENCE_Y = HALF_WIDTH + MARGIN
SLACK = 1e-5
OFFSIDE_SPOT_RADIUS = 2.5


@compiled
def _outside_circle(point: Vec, centre: Vec, radius: float) -> Vec:
    return centre + unit(point - centre) * radius if length(point - centre) < radius else point


@compiled
def keep_within_fence(game: Game) -> None:
    for index in range(PLAYER_COUNT):
        game.players[index].pos = onto_pitch(game.players[index].pos, -MARGIN)


@compiled
def keep_in_own_halves(game: Game) -> None:
    """At the kick-off a trespasser is put on the line; before it, anywhere in its half."""
    on_line = game.calls.mode == Mode.KICK_OFF and game.rules.server.forbid_kick_off_offside
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        size = game.rules.types[player.type_id].player_size
        if not player.present:
            continue
        if player.pos.real * player.side > 0.0:
            if on_line:
                player.pos = Vec(-size * player.side, player.pos.imag)
            else:
                depth = uniform(game.dice, 0.0, HALF_LENGTH)
                player.pos = Vec(-depth * player.side, uniform(game.dice, -HALF_WIDTH, HALF_WIDTH))
        if player.side != game.referee.restart.side:
            player.pos = _outside_circle(player.pos, 0j, CENTRE_CIRCLE_RADIUS + size)


@compiled
def keep_out_of_penalty_area(game: Game, side: int) -> None:
    """For `side`'s goal kick, opponents leave by the nearest edge other than the goal line."""
    for index in range(first_of(-side), first_of(-side) + TEAM_SIZE):
        player = game.players[index]
        size = game.rules.types[player.type_id].player_size
        depth, front, edge = -side * player.pos.real, BOX_X - size, PENALTY_AREA_HALF_WIDTH + size
        to_end = min(depth - front, HALF_LENGTH + size - depth)
        to_side = edge - abs(player.pos.imag)
        if to_end < 0.0 or to_side < 0.0:
            continue
        if to_end < to_side:
            player.pos = Vec(-side * front, player.pos.imag)
        else:
            player.pos = flank(-side * (depth if depth < HALF_LENGTH else front), edge, player.pos)


@compiled
def send_back_from_offside(game: Game, side: int) -> None:
    """Offenders who are beyond the spot or off the pitch start again from further back."""
    spot = game.referee.offside.called_spot
    for index in range(first_of(side), first_of(side) + TEAM_SIZE):
        player = game.players[index]
        if not player.present:
            continue
        pos = _outside_circle(player.pos, spot, OFFSIDE_SPOT_RADIUS)
        x, line = pos.real * side, spot.real * side
        if not -HALF_LENGTH <= x <= line or abs(pos.imag) > HALF_WIDTH:
            end = -HALF_LENGTH if abs(x + HALF_LENGTH) < abs(x - line) else line
            x = end - game.rules.server.offside_kick_margin
            pos = Vec(x * side, clamp(pos.imag, -HALF_WIDTH, HALF_WIDTH))
        player.pos = pos


@compiled
def clear_from_ball(game: Game) -> None:
    """Carry out the referee's order to stand off, if there is one. Side 0 means both teams."""
    if not game.referee.clearing:
        return
    game.referee.clearing = False
    mode, side = game.calls.mode, game.referee.cleared_side
    foul = mode == Mode.FOUL_CHARGE
    close = mode == Mode.BACK_PASS or mode == Mode.ILLEGAL_DEFENSE
    close = close or (foul and ball_in_penalty_area(game, side))
    distance = GOAL_AREA_LENGTH if close else CENTRE_CIRCLE_RADIUS
    may_guard_line = foul or mode == Mode.BACK_PASS or mode == Mode.INDIRECT_FREE_KICK
    for _ in range(PASSES):
        moved = False
        for index in range(PLAYER_COUNT):
            player = game.players[index]
            radius = distance + game.rules.types[player.type_id].player_size
            if player.side == -side or length(player.pos - game.ball.pos) > radius:
                continue
            if player.present and not (may_guard_line and abs(player.pos.real) >= HALF_LENGTH):
                player.pos = _stand_off(player.pos, game.ball.pos, distance, radius, may_guard_line)
                player.vel, moved = 0j, True
        if not moved:
            return
        resolve_collisions(game)


@compiled
def _stand_off(pos: Vec, ball: Vec, distance: float, radius: float, may_guard_line: bool) -> Vec:
    """The nearest point `radius` from the ball that is within the fence."""
    spot = _outside_circle(pos, ball, radius + SLACK)
    cornered = abs(ball.real) > FENCE_X - distance and abs(ball.imag) > FENCE_Y - distance
    if cornered and abs(spot.real) > HALF_LENGTH and abs(spot.imag) > HALF_WIDTH:
        spot = ball + ball - spot
    if may_guard_line and abs(spot.real) > HALF_LENGTH:
        x = math.copysign(HALF_LENGTH, spot.real)
        spot = Vec(x, ball.imag + (spot - ball).imag * (x - ball.real) / (spot - ball).real)
    if abs(spot.real) > FENCE_X:
        aside = math.sqrt(max(0.0, radius**2 - (FENCE_X - abs(ball.real)) ** 2)) + SLACK
        y = ball.imag + math.copysign(aside, (spot - ball).imag)
        spot = Vec(math.copysign(FENCE_X, spot.real), y)
    if abs(spot.imag) > FENCE_Y:
        aside = math.sqrt(max(0.0, radius**2 - (FENCE_Y - abs(ball.imag)) ** 2)) + SLACK
        x = ball.real + math.copysign(aside, (spot - ball).real)
        spot = Vec(x, math.copysign(FENCE_Y, spot.imag))
    return ball + ball - spot if abs(spot.real) > FENCE_X else spot
