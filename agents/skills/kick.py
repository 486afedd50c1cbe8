"""Kicks: one to three touches that build up a wanted velocity while shielding the ball."""

import math
from typing import NamedTuple

from ...soccer.commands import Act, Command
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, bearing, length, polar, squared, unit, wrap
from ...soccer.physics import kick_rate
from ...soccer.pitch import in_our_penalty_area, on_pitch
from ..world.beliefs import World
from ..world.questions import from_body, is_known

MAX_TOUCHES = 3
THIRD_TOUCH_COST = 0.2  # metres a cycle that a third touch must gain to be worth its time
FAST_ENOUGH = 0.96  # of the wanted speed, for a kick to need no touch before it
DIRECTIONS = 16  # around the player, in which a touch may leave the ball
NEAR, FAR_MARGIN = 0.58, 0.22  # at this distance, or this far inside the kickable area


class Footing(NamedTuple):
    """What the holder can do from where the ball lies."""

    push: float  # the greatest acceleration that one kick gives
    safety: float  # the chance of still having the ball after a preparing touch
    may_touch_twice: bool


@compiled
def hardest_push(world: World, ball_from_body: Vec) -> float:
    server = world.rules.server
    push = server.maxpower * kick_rate(server, world.me.kind, ball_from_body)
    return min(push, server.ball_accel_max)


@compiled
def fastest_kick(world: World, ball_vel: Vec, push: float, direction: Vec) -> float:
    """The greatest speed along a unit vector that one kick can give; 0 if it cannot."""
    vel = along(ball_vel, direction)
    if abs(vel.imag) >= push:
        return 0.0
    speed = vel.real + math.sqrt(push * push - vel.imag**2)
    return max(0.0, min(speed, world.rules.server.ball_speed_max))


@compiled
def kick_at_velocity(world: World, command: Command, velocity: Vec) -> None:
    server, push = world.rules.server, velocity - world.ball.vel
    rate = kick_rate(server, world.me.kind, from_body(world, world.ball.pos))
    command.act, command.power = Act.KICK, min(length(push) / rate, server.maxpower)
    command.direction = wrap(bearing(push) - world.me.body)


@compiled
def exposure(world: World, point: Vec) -> float:
    """The chance that an opponent can play a ball that is left there for the next cycle."""
    safe = 1.0
    for opponent in world.opponents:
        offset = point - opponent.pos - opponent.vel
        if squared(offset) > 16.0 or not is_known(opponent) or opponent.frozen > 1:
            continue
        # After a dash: furthest ahead, where it can also tackle, and least far to the side.
        ahead = 0.6 if opponent.facing == 0j else along(unit(offset), opponent.facing).real
        reach = opponent.reach + 0.25 + 0.85 * max(ahead, 0.0) ** 2 + 0.15 * max(-ahead, 0.0)
        if opponent.goalie and in_our_penalty_area(-point, 0.0):
            reach += 0.3
        blur = 0.13 + 0.2 * min(opponent.error, 2.0)
        safe *= 1.0 - 0.75 / (1.0 + math.exp((length(offset) - reach) / blur))
    return 1.0 - safe


@compiled
def _speed_after_run_up(world: World, point: Vec, vel: Vec, push: float, target: Vec) -> float:
    """With a second touch that rolls the ball from `point` across the player, toward the target."""
    me, decay, fastest = world.me, world.rules.server.ball_decay, 0.0
    centre = me.pos + me.vel * (1.0 + me.kind.player_decay)
    for bend in (1.0 + 0j, 0.8 + 0.6j, 0.8 - 0.6j):
        second = centre + unit(target - centre) * bend * (me.reach - FAR_MARGIN - 0.1)
        if squared(second - point - vel) <= push * push:
            last_push = hardest_push(world, (second - centre) * polar(1.0, -me.body))
            speed = fastest_kick(world, (second - point) * decay, last_push, unit(target - second))
            fastest = max(fastest, speed)
    return fastest


@compiled
def best_touch(world: World, target: Vec, speed: float, touches: int) -> tuple[Vec, float, float]:
    """Where to leave the ball within reach, so that `touches` kicks in all send it to `target` at
    `speed`: the point, the speed that it allows, and its exposure. Speed 0 just shields it."""
    me, ball, server = world.me, world.ball, world.rules.server
    push, centre = hardest_push(world, from_body(world, ball.pos)), me.pos + me.vel
    body, turn = polar(1.0, me.body), polar(1.0, 360.0 / DIRECTIONS)
    best, best_speed, best_exposure, best_score = centre + body * NEAR, 0.0, 1.0, -1e9
    spoke = 1.0 + 0j
    for _ in range(DIRECTIONS):
        spoke *= turn
        for radius in (NEAR, me.reach - FAR_MARGIN - 0.1 * length(me.vel)):
            point = centre + spoke * body * radius
            step = point - ball.pos
            if squared(step - ball.vel) > push * push or not on_pitch(point, 0.1):
                continue
            next_push = hardest_push(world, spoke * radius)
            vel, risk = step * server.ball_decay, exposure(world, point)
            reached = fastest_kick(world, vel, next_push, unit(target - point))
            if touches > 2 and reached < speed and risk < 0.05:
                third = _speed_after_run_up(world, point, vel, next_push, target)
                reached = max(reached, min(third, speed) - THIRD_TOUCH_COST)
            score = min(reached, speed) + 0.1 * next_push - 3.0 * risk
            if score > best_score:
                best, best_speed, best_exposure, best_score = point, reached, risk, score
    return best, best_speed, best_exposure


@compiled
def kick_toward(world: World, command: Command, target: Vec, speed: float, touches: int) -> bool:
    """Kick, with at most `touches` left to do it in. True if this kick releases the ball."""
    ball, direction = world.ball, unit(target - world.ball.pos)
    now = fastest_kick(world, ball.vel, hardest_push(world, from_body(world, ball.pos)), direction)
    if now < FAST_ENOUGH * speed and (touches > 1 or now == 0.0):
        point, later, risk = best_touch(world, target, speed, touches)
        if now < 0.6 * speed or (later > now + 0.1 and (risk < 0.4 or now < 0.85 * speed)):
            kick_at_velocity(world, command, point - ball.pos)
            return False
    kick_at_velocity(world, command, direction * (min(now, speed) if now > 0.0 else speed))
    return True
