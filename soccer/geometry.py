"""Points and angles.

A point or velocity is a complex number: `real` runs along the pitch (x) and `imag` across it (y).
That gives vector arithmetic in Python and in compiled code alike, and multiplying by a unit vector
rotates. Lengths are metres; angles are degrees, growing from +x to +y.
"""

import math

from .compiled import compiled

Vec = complex


@compiled
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@compiled
def wrap(angle: float) -> float:
    """The same direction, from -180 up to 180."""
    return angle - 360.0 * math.floor((angle + 180.0) / 360.0)


@compiled
def squared(v: Vec) -> float:
    return v.real * v.real + v.imag * v.imag


@compiled
def length(v: Vec) -> float:
    """Several times faster than `abs`, which guards against overflow."""
    return math.sqrt(v.real * v.real + v.imag * v.imag)


@compiled
def scaled(v: Vec, factor: float) -> Vec:
    """For hot loops: `v * factor` is a product of two complex numbers, and three times the work."""
    return Vec(v.real * factor, v.imag * factor)


@compiled
def bearing(v: Vec) -> float:
    return math.degrees(math.atan2(v.imag, v.real))


@compiled
def polar(distance: float, angle: float) -> Vec:
    radians = math.radians(angle)
    return Vec(distance * math.cos(radians), distance * math.sin(radians))


@compiled
def unit(v: Vec) -> Vec:
    """The direction of `v`; +x if it has none."""
    size = length(v)
    return Vec(v.real / size, v.imag / size) if size > 1e-9 else Vec(1.0, 0.0)


@compiled
def capped(v: Vec, limit: float) -> Vec:
    size = length(v)
    return v * (limit / size) if size > limit else v


@compiled
def along(v: Vec, axis: Vec) -> Vec:
    """`v` in the frame of the unit vector `axis`: `real` is ahead and `imag` is to the side."""
    return v * axis.conjugate()
