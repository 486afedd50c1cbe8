"""Random numbers whose state is a record, so that a seed repeats a match in any process."""

import math

import numpy as np

from .compiled import compiled, inlined
from .geometry import Vec, squared

# Marsaglia and Tsang's ziggurat covers the bell curve with layers of equal area.
_LAYERS = 128
_TAIL_START = 3.442619855899
_LAYER_AREA = 9.91256303526217e-3


def _layer_widths() -> list[float]:
    widths = [_LAYER_AREA / math.exp(-0.5 * _TAIL_START**2), _TAIL_START]
    while len(widths) < _LAYERS:
        height = _LAYER_AREA / widths[-1] + math.exp(-0.5 * widths[-1] ** 2)
        widths.append(math.sqrt(-2.0 * math.log(height)))
    return [*widths, 0.0]


_WIDTHS = np.array(_layer_widths())
_HEIGHTS = np.exp(-0.5 * _WIDTHS**2)


class Dice:
    state: np.uint64


def seed_dice(dice: Dice, *seed: int) -> None:
    dice.state = np.random.SeedSequence(seed).generate_state(1, np.uint64)[0] | np.uint64(1)


@compiled
def uniform(dice: Dice, low: float, high: float) -> float:
    """Marsaglia's xorshift: it never overflows, so it runs the same uncompiled."""
    x = dice.state
    x ^= x << np.uint64(13)
    x ^= x >> np.uint64(7)
    x ^= x << np.uint64(17)
    dice.state = x
    return low + (high - low) * (float(x >> np.uint64(11)) * 2.0**-53)


@compiled
def happens(dice: Dice, probability: float) -> bool:
    return uniform(dice, 0.0, 1.0) < probability


@inlined
def normal(dice: Dice, deviation: float) -> float:
    """By the ziggurat, which needs a single draw and no logarithm 97 times in 100."""
    while True:
        draw = uniform(dice, 0.0, _LAYERS)
        layer = int(draw)
        x = (2.0 * (draw - layer) - 1.0) * _WIDTHS[layer]
        if abs(x) < _WIDTHS[layer + 1]:
            return deviation * x
        while layer == 0:
            beyond = -math.log(1.0 - uniform(dice, 0.0, 1.0)) / _TAIL_START
            if happens(dice, math.exp(-0.5 * beyond * beyond)):
                return deviation * math.copysign(_TAIL_START + beyond, x)
        if uniform(dice, _HEIGHTS[layer], _HEIGHTS[layer + 1]) < math.exp(-0.5 * x * x):
            return deviation * x


@compiled
def disc(dice: Dice, radius: float) -> Vec:
    """The server's noise: uniform in length and in direction."""
    while True:
        point = Vec(uniform(dice, -1.0, 1.0), uniform(dice, -1.0, 1.0))
        # Within the unit circle, it is the square of a point's length that is uniform.
        if squared(point) < 1.0:
            return point * (radius * math.sqrt(squared(point)))
