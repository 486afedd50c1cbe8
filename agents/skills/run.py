"""Running: dashes in any direction, turns, two-leg steering, and the stamina to pay for them."""

import math

from ...config.tactics import Tactics
from ...soccer.commands import Act, Command
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, bearing, clamp, length, wrap
from ...soccer.physics import dash_rate, turn_rate
from ..world.beliefs import COAST_CYCLES, World
from ..world.questions import myself

SHUFFLE = 1.8  # metres that are quicker, or cheaper, to sidestep than to turn for
ON_COURSE = 4.0  # degrees off course that two legs do not bother to correct
ON_COURSE_TURNING = 14.0  # the same when correcting costs a whole cycle


@compiled
def tiring_stamina(world: World) -> float:
    """The level at which recovery starts to decay."""
    return world.rules.server.recover_dec_thr * world.rules.server.stamina_max


@compiled
def sprint_power(world: World, tactics: Tactics) -> float:
    """All that can be spent without recovery starting to decay."""
    me, server = world.me, world.rules.server
    floor = tiring_stamina(world) + tactics.sprint_reserve
    if me.capacity == 0.0:  # nothing more will be recovered, so there is nothing to protect
        floor = -me.kind.extra_stamina
    return clamp(me.stamina - floor, 0.0, server.max_dash_power)


@compiled
def cruise_power(world: World, tactics: Tactics) -> float:
    """Full power when fresh, down to the rate of income at the cruise floor, and less below it."""
    me, server = world.me, world.rules.server
    spare = (me.stamina - tactics.cruise_floor) / (0.25 * server.stamina_max)
    power = me.kind.stamina_inc_max + spare * (server.max_dash_power - me.kind.stamina_inc_max)
    power = min(power, tactics.cruise_effort * server.max_dash_power)
    return min(max(power, 0.3 * me.kind.stamina_inc_max), sprint_power(world, tactics))


@compiled
def coast(world: World, cycles: int) -> float:
    return myself(world).coast[min(cycles, COAST_CYCLES - 1)]


@compiled
def turn_by(world: World, command: Command, angle: float) -> None:
    server = world.rules.server
    moment = wrap(angle) / turn_rate(world.me.kind, length(world.me.vel))
    command.act, command.direction = Act.TURN, clamp(moment, server.minmoment, server.maxmoment)


@compiled
def turn_to(world: World, command: Command, point: Vec) -> None:
    turn_by(world, command, bearing(point - world.me.pos - world.me.vel) - world.me.body)


@compiled
def sidestep(world: World, command: Command, push: Vec, power: float) -> None:
    """Accelerate by `push`, or as near as `power` allows, without turning."""
    me = world.me
    direction = float(round(wrap(bearing(push) - me.body)))
    rate = me.effort * me.kind.dash_power_rate * dash_rate(world.rules.server, direction)
    command.act, command.direction = Act.DASH, direction
    command.power = min(length(push) / rate, power)


@compiled
def steer(world: World, angle: float, speed: float, power: float) -> tuple[float, float, float]:
    """One step toward a heading `angle` degrees away (not negative): the rotation, and the powers
    of the outer and inner leg. The inner one is negative to push backward; both 0 is a turn."""
    me, server = world.me, world.rules.server
    if angle <= (ON_COURSE if world.two_legs else ON_COURSE_TURNING):
        return 0.0, power, power
    turned = min(angle, server.maxmoment * turn_rate(me.kind, speed))
    if not world.two_legs or power < 1.0:
        return turned, 0.0, 0.0
    rate = me.effort * me.kind.dash_power_rate
    degrees_per_power = math.degrees(rate / (2 * me.kind.player_size))
    difference = angle / degrees_per_power
    outer = min(power + difference / 2.0, server.max_dash_power, 2.0 * power)
    inner = max(outer - difference, -server.back_dash_rate * min(outer, 2.0 * power - outer))
    steered = (outer - inner) * degrees_per_power
    if turned >= steered - 1.0 and (angle > 75.0 or turned > steered + 5.0):
        return turned, 0.0, 0.0
    return steered, outer, inner


@compiled
def run_along(world: World, command: Command, heading: float, power: float) -> None:
    angle = wrap(heading - world.me.body)
    rotation, outer, inner = steer(world, abs(angle), length(world.me.vel), power)
    if rotation == 0.0:
        command.act, command.power, command.direction = Act.DASH, power, 0.0
    elif outer == 0.0:
        turn_by(world, command, angle)
    else:
        inner_direction = 0.0 if inner >= 0.0 else 180.0
        inner = inner if inner >= 0.0 else -inner / world.rules.server.back_dash_rate
        command.act = Act.TWO_LEG_DASH
        if angle > 0.0:
            command.power, command.direction = outer, 0.0
            command.right_power, command.right_direction = inner, inner_direction
        else:
            command.power, command.direction = inner, inner_direction
            command.right_power, command.right_direction = outer, 0.0


@compiled
def run_to(world: World, command: Command, target: Vec, power: float, near: float) -> bool:
    """Run so as to stop at the target. False, with no command, once it is within `near`."""
    settle = coast(world, COAST_CYCLES)
    offset = target - world.me.pos - world.me.vel * settle
    if length(offset) <= near:
        return False
    if length(offset) < SHUFFLE:
        sidestep(world, command, offset * (1.0 / settle), power)
    else:
        run_along(world, command, bearing(offset), power)
    return True


@compiled
def take_position(world: World, command: Command, target: Vec, power: float, near: float) -> None:
    """Run there, then face the ball."""
    if not run_to(world, command, target, power, near):
        turn_to(world, command, world.race.path[1])
