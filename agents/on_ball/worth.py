"""What having the ball somewhere is worth, in goals."""

import math

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, length, squared, unit
from ...soccer.pitch import HALF_LENGTH
from ..world.beliefs import World
from ..world.questions import is_known

SWEET_SPOT = Vec(HALF_LENGTH - 3.0, 0.0)
LONGEST_RUN = 22.0
ROOMY = 5.0  # metres of free run from which a holder is under no pressure
CHASE_RATIO = 1.25  # a chaser's speed over a dribbler's
CLOSING = 0.55  # metres that defenders gain on the ball's next holder in each cycle of warning


@compiled
def place_value(tactics: Tactics, point: Vec) -> float:
    """With nobody else on the pitch taken into account."""
    progress = (point.real + HALF_LENGTH) / (2.0 * HALF_LENGTH)
    distance = length(Vec(point.real - SWEET_SPOT.real, 1.15 * point.imag))
    threat = math.exp(-distance / tactics.threat_range)
    return tactics.progress_value * progress + tactics.threat_value * threat


@compiled
def loss_value(tactics: Tactics, point: Vec) -> float:
    return -tactics.turnover_cost * place_value(tactics, -point)


@compiled
def way_forward(point: Vec) -> Vec:
    """Straight up the pitch from deep, bending toward the goal on the way."""
    return unit(Vec(SWEET_SPOT.real - point.real, -point.imag * (1.0 if point.real > 25 else 0.6)))


@compiled
def free_run(world: World, point: Vec, warning: float) -> float:
    """How far a dribbler gets from there before somebody cuts it off, given `warning` cycles.
    It is negative for one who is closed down before it starts."""
    forward, run = way_forward(point), min(LONGEST_RUN, max(0.0, length(SWEET_SPOT - point) - 3.0))
    steepness = CHASE_RATIO**2 - 1.0
    for opponent in world.opponents:
        if not is_known(opponent):
            continue
        offset = along(opponent.pos - point, forward)
        head_start = opponent.reach + CLOSING * max(0.0, warning - opponent.frozen)
        if opponent.goalie:
            head_start = min(head_start, 3.0)
        lead = squared(offset) - head_start**2
        if lead <= 0.0:
            run = min(run, max(-2.0, length(offset) - head_start))
            continue
        # Solve |offset - run| = head_start + CHASE_RATIO * run.
        half_b = CHASE_RATIO * head_start + offset.real
        run = min(run, (math.sqrt(half_b**2 + steepness * lead) - half_b) / steepness)
    return run


@compiled
def possession_value(tactics: Tactics, point: Vec, run: float) -> float:
    pressure = min(1.0, max(0.0, 1.0 - (run + 2.0) / (ROOMY + 2.0)))
    reached = point + way_forward(point) * (tactics.free_run_share * max(run, 0.0))
    return place_value(tactics, reached) * (1.0 - tactics.space_value * pressure)
