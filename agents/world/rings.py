"""A finer fix under quantised vision, where rounding puts hard limits on every sighting.

The player stands inside a ring around every landmark. Least squares cannot use that, and standing
still it sees the same rounding errors again and again.
"""

import math

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, bearing, length, squared, unit, wrap
from ...soccer.percepts import Percept, Sight
from .beliefs import TRIALS, World
from .eyesight import RADIAN, face

SIDE = math.isqrt(TRIALS)


@compiled
def sees_rings(world: World, percept: Percept) -> bool:
    """A focus point away from home blends in a second rounding error, and the limits blur."""
    return not percept.gaussian and world.me.focus == 0j


@compiled
def ring(reported: float, step: float) -> tuple[float, float]:
    """The true distances that the server reports so: it rounds the logarithm, then the result."""
    lowest = math.ceil(math.log(max(reported - 0.05, 0.01)) / step)
    highest = max(lowest, math.floor(math.log(reported + 0.05) / step))
    return math.exp((lowest - 0.5) * step), math.exp((highest + 0.5) * step)


@compiled
def _trial(index: int, spacing: float) -> Vec:
    return Vec(index // SIDE - SIDE // 2, index % SIDE - SIDE // 2) * spacing


@compiled
def _limit_faces(world: World, sight: Sight, spacing: float) -> None:
    """For each trial point, the least and greatest change of face that fit every landmark."""
    me, faces = world.me, world.trial_faces
    for trial in range(TRIALS):
        faces[trial, 0], faces[trial, 1] = -90.0, 90.0
    for i in range(sight.landmark_count):
        mark = sight.landmarks[i]
        offset = world.rules.landmarks[mark.index] * world.frame - me.pos
        distance, ray = max(length(offset), 0.1), unit(offset)
        inner, outer = ring(mark.distance, world.rules.server.quantize_step_l)
        miss = wrap(bearing(offset) - mark.direction - face(world))
        for trial in range(TRIALS):
            shift = along(_trial(trial, spacing), ray)
            turn = miss - shift.imag / (distance * RADIAN)
            faces[trial, 0] = max(faces[trial, 0], turn - 0.51)
            faces[trial, 1] = min(faces[trial, 1], turn + 0.51)
            if not inner - 0.002 <= distance - shift.real <= outer + 0.002:
                faces[trial, 1] = -90.0


@compiled
def settle_in_rings(world: World, sight: Sight, reckoned: Vec, variance: float) -> None:
    """Replace the least-squares fix by the mean of the points near it that fit every limit, each
    weighed by the dead reckoning. If none fits, the fix stands."""
    me = world.me
    spacing = max(0.7 * math.sqrt(me.pos_variance), 0.012)
    _limit_faces(world, sight, spacing)
    shift, spread, total = 0j, 0.0, 0.0
    for trial in range(TRIALS):
        room = world.trial_faces[trial, 1] - world.trial_faces[trial, 0]
        if room > 0.0:
            point = _trial(trial, spacing)
            weight = room * math.exp(-0.5 * squared(me.pos + point - reckoned) / variance)
            shift += point * weight
            spread += squared(point) * weight
            total += weight
    if total > 1e-6:
        shift *= 1.0 / total
        me.pos += shift
        me.pos_variance = 0.5 * (spread / total - squared(shift)) + spacing**2 / 3.0
