"""A finer fix under quantised vision, where each landmark's distance has hard limits.

The player stands inside a ring around every landmark. Least squares cannot use that, and standing
still it sees the same rounding errors again and again.
"""

import math

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, length, squared, unit
from ...soccer.percepts import Sight
from .beliefs import World

SIDE = 7  # trial points along each side of a square, one bit each
SPACING = 0.022
REACH = 0.045  # the deviation that the least-squares fix is allowed


@compiled
def ring(reported: float, step: float) -> tuple[float, float]:
    """The true distances that the server reports so: it rounds the logarithm, then the result."""
    lowest = math.ceil(math.log(max(reported - 0.05, 0.01)) / step)
    highest = math.floor(math.log(reported + 0.05) / step)
    return math.exp((lowest - 0.5) * step), math.exp((highest + 0.5) * step)


@compiled
def _trial(index: int) -> Vec:
    return Vec(index // SIDE - SIDE // 2, index % SIDE - SIDE // 2) * SPACING


@compiled
def settle_in_rings(world: World, sight: Sight) -> None:
    """Move to the mean of the nearby points that lie in every ring, if there are any."""
    me, ruled_out = world.me, 0
    for i in range(sight.landmark_count):
        mark = sight.landmarks[i]
        offset = world.rules.landmarks[mark.index] * world.frame - me.pos
        distance, ray = length(offset), unit(offset)
        inner, outer = ring(mark.distance, world.rules.server.quantize_step_l)
        for trial in range(SIDE * SIDE):
            if not inner - 0.003 <= distance - along(_trial(trial), ray).real <= outer + 0.003:
                ruled_out |= 1 << trial
    shift, total = 0j, 0.0
    for trial in range(SIDE * SIDE):
        if not ruled_out >> trial & 1:
            weight = math.exp(-squared(_trial(trial)) / (2.0 * REACH**2))
            shift, total = shift + _trial(trial) * weight, total + weight
    if total > 0.0:
        me.pos += shift * (1.0 / total)
