"""Meeting a moving ball, by this player's exact physics."""

import math

from ...soccer.commands import Command
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, bearing, length, unit, wrap
from ...soccer.physics import dash_rate
from ...soccer.pitch import THEIR_GOAL, on_pitch
from ..trace import Reason, Trace, weigh
from ..world.beliefs import HORIZON, World
from .run import coast, run_along, sidestep, steer, turn_to

COMFORT = 0.55  # metres to spare, beyond which a meeting point is no better
PATIENCE = 6  # later meeting points that are weighed against the first
TRAP_DISTANCE = 0.6  # where the ball should be when it arrives


@compiled
def _dashing_distance(world: World, thrust: float, cycles: int) -> float:
    decay = world.me.kind.player_decay
    return thrust * (cycles - decay * coast(world, cycles)) / (1.0 - decay)


@compiled
def running_range(world: World, angle: float, cycles: int, power: float) -> float:
    """How far the player gets toward a point `angle` degrees off its body, momentum apart."""
    me = world.me
    rate = me.effort * me.kind.dash_power_rate
    running, speed = 0.0, length(me.vel)
    while cycles > 0:
        rotation, outer, inner = steer(world, angle, speed, power)
        if rotation == 0.0:
            break
        thrust = 0.5 * (outer + inner) * rate
        running += thrust * math.cos(math.radians(angle)) * coast(world, cycles)
        angle, speed, cycles = angle - rotation, (speed + thrust) * me.kind.player_decay, cycles - 1
    return running + _dashing_distance(world, power * rate, cycles)


@compiled
def _ranges(world: World, angle: float, cycles: int, power: float) -> tuple[float, float]:
    """By sidestepping all the way, and by running."""
    rate = world.me.effort * world.me.kind.dash_power_rate * dash_rate(world.rules.server, angle)
    sideways = _dashing_distance(world, power * rate, cycles)
    return sideways, running_range(world, angle, cycles, power)


@compiled
def _offset(world: World, cycles: int) -> Vec:
    """From where momentum alone takes the player, to where the ball will be by then."""
    return world.race.path[cycles] - world.me.pos - world.me.vel * coast(world, cycles)


@compiled
def spare_distance(world: World, cycles: int, power: float, reach: float) -> float:
    """Metres to spare in meeting the ball after `cycles`; negative if it cannot be done."""
    offset = _offset(world, cycles)
    sideways, running = _ranges(world, abs(wrap(bearing(offset) - world.me.body)), cycles, power)
    wobble = 0.04 + 0.02 * min(length(world.race.path[cycles] - world.ball.pos), 10.0)
    return max(sideways, running) + reach - wobble - length(offset)


@compiled
def earliest_meeting(world: World, power: float, reach: float) -> int:
    """HORIZON if the ball will all but have stopped by then."""
    for cycles in range(1, HORIZON):
        hopeless = length(_offset(world, cycles)) > reach + cycles * world.me.kind.player_speed_max
        if not hopeless and spare_distance(world, cycles, power, reach) >= 0.0:
            return cycles
    return HORIZON


@compiled
def best_meeting(world: World, trace: Trace, first: int, power: float) -> int:
    """With time in hand, a later point may be surer or further up the pitch."""
    race, best, best_score = world.race, first, -1e9
    last = max(first, min(first + PATIENCE, race.opponent_cycles - 3, HORIZON))
    for cycles in range(first, last + 1):
        point, spare = race.path[cycles], spare_distance(world, cycles, power, world.me.reach)
        if cycles > first and (spare < 0.0 or not on_pitch(point, 1.0)):
            continue
        score = 2.0 * min(spare, COMFORT) - 0.25 * length(THEIR_GOAL - point) - 0.45 * cycles
        weigh(trace, Reason.INTERCEPT, point, 0, 1.0, score)
        if score > best_score:
            best, best_score = cycles, score
    return best


@compiled
def meet_ball(world: World, command: Command, cycles: int, power: float, reach: float) -> None:
    """The first step toward meeting the ball after `cycles`."""
    me, offset = world.me, _offset(world, cycles)
    distance, heading = length(offset), bearing(offset)
    if distance < (reach - 0.3 if cycles == 1 else TRAP_DISTANCE):
        # It is coming to us, so use the wait to face the way that we will play.
        turn_to(world, command, world.ball.pos if me.goalie else THEIR_GOAL)
        return
    sideways, running = _ranges(world, abs(wrap(heading - me.body)), cycles, power)
    needed = distance - TRAP_DISTANCE + 0.15
    if sideways >= running or (sideways >= needed and cycles <= 3):
        sidestep(world, command, unit(offset) * (needed / coast(world, cycles)), power)
    else:
        run_along(world, command, heading, power)
