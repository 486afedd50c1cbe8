"""Tackles, and where to knock the ball with one."""

from ...soccer.commands import Act, Command
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, capped, length, polar, unit
from ...soccer.physics import tackle_chance, tackle_thrust
from ...soccer.pitch import HALF_LENGTH, OUR_GOAL, THEIR_GOAL, onto_pitch
from ..world.beliefs import World
from ..world.questions import from_body, nearest_opponent, nearest_teammate


@compiled
def chance_to_tackle(world: World) -> float:
    return tackle_chance(world.rules.server, from_body(world, world.ball.pos), False)


@compiled
def rolls_into(world: World, goal: Vec, vel: Vec, margin: float) -> bool:
    """Whether the ball, leaving at `vel`, would enter that goal widened by `margin`."""
    server, start = world.rules.server, world.ball.pos
    end = start + vel * (1.0 / (1.0 - server.ball_decay))
    if end.real * goal.real < HALF_LENGTH**2 or vel.real * goal.real <= 0.0:
        return False
    y = start.imag + vel.imag * (goal.real - start.real) / vel.real
    return abs(y) < server.goal_width / 2.0 + margin


@compiled
def _merit(world: World, vel: Vec) -> float:
    start = world.ball.pos
    if rolls_into(world, OUR_GOAL, vel, 3.0):
        return -1000.0 - length(vel)
    if length(THEIR_GOAL - start) < 18.0 and rolls_into(world, THEIR_GOAL, vel, -1.0):
        return 100.0 + length(vel)
    soon, later = onto_pitch(start + vel * 2.5, 0.0), onto_pitch(start + vel * 7.0, 0.0)
    merit = min(length(later - OUR_GOAL), 30.0) - 0.5 * length(later - THEIR_GOAL)
    for point in (soon, later):
        lead = length(nearest_opponent(world, point)) - length(nearest_teammate(world, point))
        merit += max(-6.0, min(lead, 6.0))
    return merit + 2.0 * unit(vel).real


@compiled
def tackle(world: World, command: Command) -> Vec:
    """Tackle in the best direction, and give the ball's velocity if it works."""
    server, ball = world.rules.server, from_body(world, world.ball.pos)
    best, best_merit = 0j, -1e9
    for direction in range(-150, 151, 15):
        push = polar(tackle_thrust(server, ball, direction), world.me.body + direction)
        vel = capped(world.ball.vel + push, server.ball_speed_max)
        merit = _merit(world, vel)
        if merit > best_merit:
            best, best_merit, command.direction = vel, merit, direction
    command.act = Act.TACKLE
    return best
