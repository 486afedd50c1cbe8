"""The play mode: what the referee called, or what he must have called if that message was lost.

A player cannot ask for the mode, and one who missed `play_on` would stand aside until the next
stoppage. No guess is made until the evidence rules out the mode that was last heard.
"""

from ...soccer.compiled import compiled
from ...soccer.geometry import length, polar
from ...soccer.modes import Mode, Side, is_offence, is_restart
from ...soccer.percepts import Percept
from ...soccer.pitch import in_our_penalty_area
from .beliefs import World
from .eyesight import face, seen_velocity

CLOCK_STOPPED = (Mode.BEFORE_KICK_OFF, *map(Mode, range(Mode.GOAL, Mode.ILLEGAL_DEFENSE + 1)))
ENOUGH_SIGNS = 3
GRACE = 3  # cycles by which a call may be overdue
ROLLING = 0.3  # metres a cycle


@compiled
def _enter(world: World, mode: int, ours: bool) -> None:
    world.mode, world.our_mode = mode, ours
    world.mode_age = world.signs_of_play = 0


@compiled
def _is_outdated(world: World) -> bool:
    server, overdue = world.rules.server, world.mode_age - GRACE
    if world.mode == Mode.DROP_BALL:
        return overdue > 0
    if world.mode == Mode.PENALTY_SETUP:
        return overdue > server.pen_setup_wait
    expired = is_restart(world.mode) and world.mode != Mode.GOAL_KICK
    return world.signs_of_play >= ENOUGH_SIGNS or (expired and 0 < server.drop_ball_time < overdue)


@compiled
def _guess_next_mode(world: World, halves_played: int) -> None:
    mode, ours = world.mode, world.our_mode
    if mode == Mode.BEFORE_KICK_OFF:
        _enter(world, Mode.KICK_OFF, (world.side == Side.LEFT) == (halves_played % 2 == 0))
    elif mode == Mode.GOAL or is_offence(mode):
        _enter(world, Mode.KICK_OFF if mode == Mode.GOAL else Mode.FREE_KICK, not ours)
    elif mode == Mode.PENALTY_SETUP or mode == Mode.PENALTY_READY:
        _enter(world, mode + 1, ours)
    else:
        _enter(world, Mode.PLAY_ON, False)
    world.mode_guessed = True


@compiled
def follow_mode(world: World, percept: Percept, cycles: int) -> None:
    """Call it while `world.time` is still that of the last decision."""
    calls = percept.calls
    if calls.mode_changes != world.mode_changes:
        world.mode_changes, world.mode_guessed = calls.mode_changes, False
        _enter(world, calls.mode, calls.side == percept.side)
        return
    world.mode_age += cycles
    if not world.mode_guessed:
        world.mode, world.our_mode = calls.mode, calls.side == percept.side
    if world.mode != Mode.PLAY_ON:
        world.signs_of_play += world.mode in CLOCK_STOPPED and percept.body.time > world.time
        if _is_outdated(world):
            _guess_next_mode(world, calls.halves_played)


@compiled
def watch_for_play(world: World, percept: Percept, heard_speed: float) -> None:
    """Count the times in a row that a ball which awaits its kick was seen or said to roll."""
    awaited = is_restart(world.mode) or world.mode == Mode.PENALTY_READY
    if not awaited or world.mode_age < GRACE:
        return
    sight, ball = percept.sight, world.ball
    seen = sight.fresh and sight.ball_seen
    if world.mode == Mode.GOAL_KICK:  # which lasts until the ball has left the area
        inside = in_our_penalty_area(ball.pos if world.our_mode else -ball.pos, -5.0)
        if seen:
            world.signs_of_play = 0 if inside else world.signs_of_play + 1
    elif heard_speed > ROLLING:
        world.signs_of_play += 1
    elif seen and sight.ball.detailed:
        vel = seen_velocity(world, sight.ball, polar(1.0, face(world) + sight.ball.direction))
        rolls = length(vel) > ROLLING + 0.01 * sight.ball.distance
        world.signs_of_play = world.signs_of_play + 1 if rolls else 0
