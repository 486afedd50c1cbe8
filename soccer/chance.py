"""Random numbers whose state is a record, so that a seed repeats a match in any process."""

import math

import numpy as np

from .compiled import compiled
from .geometry import Vec, polar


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


@compiled
def normal(dice: Dice, deviation: float) -> float:
    while True:
        x, y = uniform(dice, -1.0, 1.0), uniform(dice, -1.0, 1.0)
        square = x * x + y * y
        if 0.0 < square < 1.0:
            return deviation * x * math.sqrt(-2.0 * math.log(square) / square)


@compiled
def disc(dice: Dice, radius: float) -> Vec:
    """The server's noise: uniform in length and in direction."""
    return polar(uniform(dice, 0.0, radius), uniform(dice, -180.0, 180.0))
