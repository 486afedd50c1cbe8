"""How numbers lose their precision on the way to a client."""

import numpy as np

from ..soccer.compiled import compiled
from ..soccer.geometry import Vec


@compiled
def rounded(value: float, steps_per_unit: float) -> float:
    return np.rint(value * steps_per_unit) / steps_per_unit


@compiled
def printed(value: float) -> float:
    """To the six significant digits that the server prints, for values below a million."""
    size = abs(value)
    scale = 1e4 if size < 100.0 else 1.0
    scale *= 10.0 if size * scale < 1e5 else 1.0
    while 0.0 < size * scale < 1e5 and scale < 1e22:
        scale *= 10.0
    return rounded(value, scale)


@compiled
def printed_vec(v: Vec) -> Vec:
    return Vec(printed(v.real), printed(v.imag))
