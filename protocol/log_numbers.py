"""Reads the numbers of a log from its bytes, in compiled code."""

from ..soccer.compiled import compiled
from ..soccer.records import Bytes

_MINUS, _PLUS, _POINT, _ZERO, _NINE, _A, _E, _F, _HEX = b"-+.09aefx"


@compiled
def starts_number(byte: int) -> bool:
    return byte in (_MINUS, _POINT) or _ZERO <= byte <= _NINE


@compiled
def byte_at(line: Bytes, at: int) -> int:
    return int(line[at]) if at < len(line) else 0


@compiled
def digits_at(line: Bytes, at: int, base: int) -> tuple[float, int]:
    value = 0.0
    while True:
        byte = byte_at(line, at)
        if _ZERO <= byte <= _NINE:
            value = value * base + (byte - _ZERO)
        elif base == 16 and _A <= byte <= _F:
            value = value * base + (byte - _A + 10)
        else:
            return value, at
        at += 1


@compiled
def number_at(line: Bytes, at: int) -> tuple[float, int]:
    """The number that starts here, and where it ends."""
    negative = byte_at(line, at) == _MINUS
    value, at = digits_at(line, at + 1 if negative else at, 10)
    if byte_at(line, at) == _HEX:
        return digits_at(line, at + 1, 16)
    if byte_at(line, at) == _POINT:
        fraction, end = digits_at(line, at + 1, 10)
        scale = 10.0 ** (end - at - 1)
        value, at = (value * scale + fraction) / scale, end
    if byte_at(line, at) == _E:
        sign = byte_at(line, at + 1)
        exponent, at = digits_at(line, at + 2 if sign in (_MINUS, _PLUS) else at + 1, 10)
        value *= 10.0 ** (-exponent if sign == _MINUS else exponent)
    return -value if negative else value, at
