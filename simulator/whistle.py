"""Changes of play mode, and the spots where play resumes."""

import math

from ..soccer.compiled import compiled
from ..soccer.geometry import Vec
from ..soccer.modes import Mode, Side, is_offence, is_restart
from ..soccer.pitch import (
    GOAL_AREA_HALF_WIDTH,
    GOAL_AREA_LENGTH,
    HALF_LENGTH,
    PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_LENGTH,
    POST_RADIUS,
    in_our_penalty_area,
    onto_pitch,
)
from .state import ANNOUNCEMENTS_KEPT, NOBODY, Announcement, Call, Game

BOX_X = HALF_LENGTH - PENALTY_AREA_LENGTH
GOAL_AREA_X = HALF_LENGTH - GOAL_AREA_LENGTH


@compiled
def is_stoppage(mode: int) -> bool:
    """Whether the clock stands still and the ball cannot be played."""
    return mode <= Mode.TIME_OVER or mode == Mode.GOAL or is_offence(mode)


@compiled
def announce(game: Game, call: int, side: int, figure: int) -> None:
    game.announced += 1
    entry = last_announcement(game)
    entry.call, entry.side, entry.figure = call, side, figure
    entry.time, entry.stopped = game.time, game.stopped


@compiled
def last_announcement(game: Game) -> Announcement:
    return game.announcements[(game.announced - 1) % ANNOUNCEMENTS_KEPT]


@compiled
def change_mode(game: Game, mode: int, side: int) -> None:
    calls, referee, restart = game.calls, game.referee, game.referee.restart
    calls.mode, calls.side, calls.caught = mode, side, False
    calls.mode_changes += 1
    if mode != Mode.GOAL:
        announce(game, Call.MODE, side, mode)
    referee.waited = 0
    restart.goal_kicks = restart.goal_kicks + 1 if mode == Mode.GOAL_KICK else 0
    if mode == Mode.PLAY_ON:
        return
    referee.offside.marked = 0
    game.ball.holder = restart.taker = referee.touch.player = NOBODY
    referee.passes.last = referee.passes.before = NOBODY
    if mode != Mode.DROP_BALL:
        restart.indirect, restart.indirect_taker = mode == Mode.INDIRECT_FREE_KICK, NOBODY
    referee.clearing = (is_restart(mode) or mode == Mode.DROP_BALL) and not referee.off
    referee.cleared_side = -side
    if is_restart(mode):
        restart.side, restart.cycles_left = side, game.rules.server.drop_ball_time


@compiled
def award(game: Game, mode: int, side: int, spot: Vec) -> None:
    """Put the ball on `spot`, at rest, and announce the mode."""
    game.ball.pos, game.ball.vel, game.ball.accel = spot, 0j, 0j
    change_mode(game, mode, side)


@compiled
def drop_ball(game: Game) -> None:
    spot = out_of_penalty_area(out_of_penalty_area(game.ball.pos, Side.LEFT), Side.RIGHT)
    award(game, Mode.DROP_BALL, Side.NEITHER, spot)
    change_mode(game, Mode.PLAY_ON, Side.NEITHER)


@compiled
def award_goal_kick(game: Game, side: int) -> None:
    award(
        game, Mode.GOAL_KICK, side, flank(-side * GOAL_AREA_X, GOAL_AREA_HALF_WIDTH, game.ball.pos)
    )


@compiled
def call_fault(game: Game, mode: int, offender: int) -> None:
    award(game, mode, offender, out_of_penalty_area(game.ball.pos, offender))


@compiled
def flank(x: float, y: float, near: Vec) -> Vec:
    """The point (x, y) or (x, -y), whichever is on the same flank as `near`."""
    return Vec(x, y if near.imag > 0.0 else -y)


@compiled
def out_of_penalty_area(point: Vec, side: int) -> Vec:
    """The point on the pitch, or the front corner of `side`'s area if it lies in there."""
    point = onto_pitch(point, 0.0)
    if in_our_penalty_area(point * side, 0.0):
        return flank(-side * BOX_X, PENALTY_AREA_HALF_WIDTH, point)
    return point


@compiled
def in_goal_area(point: Vec) -> bool:
    return abs(point.real) >= GOAL_AREA_X and abs(point.imag) <= GOAL_AREA_HALF_WIDTH


@compiled
def out_of_goal_area(point: Vec) -> Vec:
    point = onto_pitch(point, 0.0)
    return Vec(math.copysign(GOAL_AREA_X, point.real), point.imag) if in_goal_area(point) else point


@compiled
def ball_in_penalty_area(game: Game, side: int) -> bool:
    """Any part of the ball counts."""
    ball, size = game.ball.pos * side, game.rules.server.ball_size
    return in_our_penalty_area(ball, -size) and ball.real >= -HALF_LENGTH - size


@compiled
def ball_entered_goal(game: Game, side: int) -> bool:
    """Whether the whole ball has just crossed the line between the posts that `side` defends."""
    line = -HALF_LENGTH - game.rules.server.ball_size
    mouth = game.rules.server.goal_width / 2.0 + POST_RADIUS
    before, now = game.ball.last_pos * side, game.ball.pos * side
    if not now.real < line <= before.real:
        return False
    if before.real < -HALF_LENGTH and abs(before.imag) > mouth:
        return False
    share = (line - before.real) / (now.real - before.real)
    return abs(before.imag + share * (now.imag - before.imag)) <= mouth
