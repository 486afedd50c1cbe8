"""Messages written from templates, with numbers as rcssserver's C++ streams print them."""

import math
from typing import Any

import numpy as np

from ..soccer.compiled import compiled
from ..soccer.records import Bytes
from .printer import chars, put, put_digits, put_number
from .scanner import EXPONENT, MINUS, PLUS, SPACE, ZERO, Text

_HOLE = 1
_FIGURES = 6
_TINY = 1e-99


def form(template: str) -> Bytes:
    """A template in which each ` {}` stands for a number."""
    return chars(template.replace(" {}", chr(_HOLE)))


def choices(*texts: str) -> Bytes:
    """Rows of text for `put_text` to pick from."""
    return np.array([text.encode() for text in texts]).view(np.uint8).reshape(len(texts), -1)


@compiled
def put_text(text: Text, letters: Bytes) -> None:
    """Up to the first NUL."""
    for char in letters:
        if char == 0:
            return
        put(text, char)


@compiled
def put_whole(text: Text, value: float) -> None:
    put(text, SPACE)
    if value < 0.0:
        put(text, MINUS)
    put_digits(text, int(abs(value)), 1)


@compiled
def put_real(text: Text, value: float) -> None:
    """A space, and the value as `%g` prints it."""
    size = abs(value)
    if not _TINY < size < 1.0 / _TINY:
        put(text, SPACE)
        if value == 0.0 and math.copysign(1.0, value) < 0.0:
            put(text, MINUS)
        put(text, ZERO)
        return
    if size < 1e6 and size == math.floor(size):
        put_whole(text, value)
        return
    exponent = math.floor(math.log10(size * (1.0 + 5e-7)))  # that of the rounded value
    if -4 <= exponent < _FIGURES:
        put_number(text, value, _FIGURES - 1 - exponent)
        return
    put_number(text, value / 10.0**exponent, _FIGURES - 1)
    put(text, EXPONENT)
    put(text, MINUS if exponent < 0 else PLUS)
    put_digits(text, abs(exponent), 2)


@compiled
def fill(text: Text, template: Bytes, numbers: tuple[Any, ...]) -> None:
    """The numbers must be all floats or all ints."""
    taken = 0
    for char in template:
        if char == _HOLE:
            put_real(text, numbers[taken])
            taken += 1
        else:
            put(text, char)


@compiled
def end_message(text: Text) -> int:
    """Add the NUL, and give the datagram's size."""
    put(text, 0)
    return text.at
