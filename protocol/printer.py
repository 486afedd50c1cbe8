"""Writing a message into a Text, in compiled code."""

import numpy as np

from ..soccer.compiled import compiled
from ..soccer.records import Bytes
from .scanner import MINUS, POINT, SPACE, ZERO, Text

_LARGEST = 1e9


def chars(text: str) -> Bytes:
    return np.frombuffer(text.encode(), np.uint8)


@compiled
def put(text: Text, char: int) -> None:
    if text.at >= len(text.chars):
        raise ValueError("the message does not fit in a datagram")
    text.chars[text.at] = char
    text.at += 1


@compiled
def put_all(text: Text, letters: Bytes) -> None:
    for char in letters:
        put(text, char)


@compiled
def put_digits(text: Text, value: int, width: int) -> None:
    """A whole number that is not negative, with zeros in front to make up the width."""
    start = text.at
    while value > 0 or text.at - start < width:
        put(text, ZERO + value % 10)
        value //= 10
    for offset in range((text.at - start) // 2):
        first, last = start + offset, text.at - 1 - offset
        text.chars[first], text.chars[last] = text.chars[last], text.chars[first]


@compiled
def put_number(text: Text, value: float, decimals: int) -> None:
    """A space, and the value without trailing zeros."""
    scale = 10**decimals
    whole, fraction = divmod(
        round((abs(value) if abs(value) < _LARGEST else _LARGEST) * scale), scale
    )
    put(text, SPACE)
    if value < 0.0 and whole + fraction > 0:
        put(text, MINUS)
    put_digits(text, whole, 1)
    if fraction > 0:
        put(text, POINT)
        put_digits(text, fraction, decimals)
        while text.chars[text.at - 1] == ZERO:
            text.at -= 1
