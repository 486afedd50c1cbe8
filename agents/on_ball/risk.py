"""The chance that a ball gets past the opponents."""

import math

from ...config.tactics import Tactics
from ...soccer.compiled import compiled, inlined
from ...soccer.geometry import Vec, along, clamp, length, scaled, squared, unit
from ...soccer.physics import travel
from ...soccer.pitch import HALF_LENGTH, in_our_penalty_area
from ..world.beliefs import HORIZON, Player, World
from ..world.questions import is_known
from ..world.race import shortfall

SAFE = 5.0  # logits beyond which an opponent is ignored
NO_CHANCE = 0.02  # less counts as none
MAX_CREDIT = 2.0  # metres that an unseen opponent is assumed to have gained
CATCH_BONUS = 0.2  # metres that a goalie's hands add, in its area
SHOT_SPREAD = 0.032  # of a shot's direction, in radians
SLOWEST_SHOT = 20  # cycles to the line


@compiled
def logistic(x: float) -> float:
    return 1.0 / (1.0 + math.exp(-x))


@inlined
def _closest_call(
    world: World,
    tactics: Tactics,
    opponent: Player,
    start: Vec,
    vel: Vec,
    cycles: int,
    delay: float,
) -> tuple[float, Vec]:
    """The least margin over the ball's path, as a logit, and where that is."""
    doubt = min(opponent.error, 6.0)
    credit = tactics.tackle_reach + min(tactics.unseen_credit * doubt, MAX_CREDIT)
    credit += min(delay, 0.0) * -opponent.top_speed  # a negative delay is a head start
    least, where, point, last_gap = SAFE, start, start, 1e9
    for cycle in range(1, cycles + 1):
        point, vel = point + vel, scaled(vel, world.rules.server.ball_decay)
        gap = shortfall(opponent, point, cycle, delay) - credit
        if opponent.goalie and in_our_penalty_area(-point, 0.0):
            gap -= CATCH_BONUS
        margin = gap / (tactics.risk_blur + tactics.risk_blur_growth * cycle + 0.2 * doubt)
        if margin < least:
            least, where = margin, point
        if least < -SAFE or (gap > last_gap and gap > cycles - cycle + 4.0):
            break
        last_gap = gap
    return least, where


@compiled
def survival(
    world: World, tactics: Tactics, start: Vec, vel: Vec, cycles: int, delay: float, needed: float
) -> tuple[float, Vec]:
    """The chance that nobody reaches the ball within `cycles`, and where it is likeliest lost.
    Less than is `needed` counts as none."""
    direction = unit(vel)
    distance = length(vel) * travel(world.rules.server.ball_decay, cycles)
    chance, worst, lost_at = 1.0, SAFE, start + direction * distance
    for opponent in world.opponents:
        offset = along(opponent.pos - start, direction)
        nearest = clamp(offset.real, 0.0, distance)
        # The ball slows down, so it passes any point sooner than a steady one would.
        running = cycles * nearest / (distance + 1e-9) - delay + 5.0 + min(opponent.error, 4.0)
        if (
            squared(offset - nearest) > running**2
            and squared(offset - distance) > (cycles - delay + 5.0) ** 2
        ):
            continue
        if not is_known(opponent):
            continue
        margin, where = _closest_call(world, tactics, opponent, start, vel, cycles, delay)
        if margin < SAFE:
            chance *= logistic(margin) / logistic(SAFE)
        if margin < worst:
            worst, lost_at = margin, where
        if chance < needed:
            return 0.0, lost_at
    return chance, lost_at


@compiled
def cycles_to_cover(world: World, distance: float, speed: float) -> int:
    """For a ball that leaves at `speed`; more than HORIZON if it stops short."""
    decay = world.rules.server.ball_decay
    left = 1.0 - distance * (1.0 - decay) / max(speed, 1e-9)
    return max(1, math.ceil(math.log(left) / math.log(decay))) if left > 0.01 else HORIZON + 1


@compiled
def shot_chance(
    world: World, tactics: Tactics, start: Vec, y: float, speed: float, delay: float
) -> tuple[float, int]:
    """Of scoring by aiming at `y` on the goal line, and the cycles that the ball takes."""
    path = Vec(HALF_LENGTH, y) - start
    distance, direction = length(path), unit(path)
    cycles = cycles_to_cover(world, distance, speed)
    if cycles > SLOWEST_SHOT or direction.real <= 0.0:
        return 0.0, cycles
    inside = (world.rules.server.goal_width / 2.0 - 0.15 - abs(y)) * direction.real
    on_target = logistic(1.7 * inside / (SHOT_SPREAD * distance + 0.03))
    # Once over the line it cannot be saved, so the last step is not at risk.
    unsaved, _ = survival(world, tactics, start, direction * speed, cycles - 1, delay, NO_CHANCE)
    return on_target * unsaved, cycles
