"""How numbers lose their precision on the way to a client."""

import math

import numpy as np

from ..soccer.compiled import compiled
from ..soccer.geometry import Vec

_MOST_DECIMALS = 22  # a float holds the powers of ten exactly up to here
_LARGEST_SCALE = float(10**_MOST_DECIMALS)
# By the exponent bits of a float: what gives the largest number with them six whole digits.
_DECIMALS = 5 - np.floor((np.arange(2048) - 1022) * np.log10(2.0))
_SCALES = np.array([float(10 ** int(count)) for count in _DECIMALS.clip(0, _MOST_DECIMALS)])

# The arctangent on 0 to 1, within 2e-8 radians (Abramowitz and Stegun, 4.4.49), highest term first.
_ARCTANGENT = (
    0.0028662257,
    -0.0161657367,
    0.0429096138,
    -0.0752896400,
    0.1065626393,
    -0.1420889944,
    0.1999355085,
    -0.3333314528,
    1.0,
)


@compiled
def rounded(value: float, steps_per_unit: float) -> float:
    return np.rint(value * steps_per_unit) / steps_per_unit


@compiled
def printed(value: float) -> float:
    """To the six significant digits that the server prints, for values below a million."""
    size = abs(value)
    scale = _SCALES[np.float64(size).view(np.uint64) >> np.uint64(52)]
    return rounded(value, min(scale * 10.0, _LARGEST_SCALE) if size * scale < 1e5 else scale)


@compiled
def printed_vec(v: Vec) -> Vec:
    return Vec(printed(v.real), printed(v.imag))


@compiled
def quick_bearing(v: Vec) -> float:
    """`bearing` to a millionth of a degree, for angles that are about to lose their fractions."""
    x, y = abs(v.real), abs(v.imag)
    ratio, series = min(x, y) / max(x, y, 1e-300), 0.0
    for coefficient in _ARCTANGENT:
        series = series * (ratio * ratio) + coefficient
    angle = math.degrees(series * ratio)
    angle = 90.0 - angle if y > x else angle
    return math.copysign(180.0 - angle if v.real < 0.0 else angle, v.imag)
