"""Reading a message from its bytes in compiled code.

A text ends at its first NUL, and the cursor never passes it. Whatever does not fit sets `failed`,
after which nothing is accepted, so a reader checks once, at the end.
"""

from enum import IntEnum, auto
from typing import Annotated

from ..soccer.compiled import compiled
from ..soccer.geometry import Vec
from ..soccer.records import Bytes

DATAGRAM_LIMIT = 8192
OPEN, CLOSE, QUOTE, SPACE, MINUS, PLUS, POINT, ZERO, NINE, EXPONENT = b'()" -+.09e'

_HASH_BASE = 131
_HASH_MASK = 2**55 - 1  # leaves room for the next step in 64 bits
_LARGEST_NUMBER = 1e9


class Text:
    chars: Annotated[Bytes, DATAGRAM_LIMIT + 1]
    at: int
    failed: bool


def code(name: str) -> int:
    """The number that stands for a name, as `word` and `phrase` compute it."""
    result = 0
    for char in name.encode():
        result = (result * _HASH_BASE + char) & _HASH_MASK
    return result


class Vocabulary(IntEnum):
    """Members declared `auto()` take the code of their name in lower case."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return code(name.lower())


class Initial(Vocabulary):
    """The one-letter names of objects and sides."""

    B = auto()
    P = auto()
    G = auto()
    L = auto()
    R = auto()
    T = auto()
    K = auto()


@compiled
def extend_code(name: int, char: int) -> int:
    return (name * _HASH_BASE + char) & _HASH_MASK


@compiled
def rewind(text: Text, size: int) -> None:
    """Start on the `size` bytes that were just put in `chars`."""
    text.chars[size] = 0
    text.at = 0
    text.failed = False


@compiled
def require(text: Text, condition: bool) -> bool:
    if not condition:
        text.failed = True
    return not text.failed


@compiled
def current(text: Text) -> int:
    return 0 if text.failed else int(text.chars[text.at])


@compiled
def peek(text: Text) -> int:
    """The next character that is not a space."""
    while current(text) == SPACE:
        text.at += 1
    return current(text)


@compiled
def accept(text: Text, char: int) -> bool:
    if peek(text) != char:
        return False
    text.at += 1
    return True


@compiled
def expect(text: Text, char: int) -> None:
    require(text, accept(text, char))


@compiled
def finish(text: Text) -> bool:
    """Whether the message closes here, and all of it was read."""
    expect(text, CLOSE)
    return require(text, peek(text) == 0)


@compiled
def _in_word(char: int) -> bool:
    return char > SPACE and char != OPEN and char != CLOSE


@compiled
def word(text: Text) -> int:
    """The code of the next word, or 0 if there is none."""
    result = 0
    peek(text)
    while _in_word(current(text)):
        result = extend_code(result, current(text))
        text.at += 1
    return result


@compiled
def phrase(text: Text, closer: int) -> int:
    """The code of everything up to `closer`, which is consumed too."""
    result = 0
    while current(text) != closer and require(text, current(text) != 0):
        result = extend_code(result, current(text))
        text.at += 1
    expect(text, closer)
    return result


@compiled
def skip_group(text: Text) -> None:
    """Move past the bracket that closes the group we are in. Brackets in quotes do not count."""
    depth = 1
    while depth > 0 and require(text, current(text) != 0):
        char = current(text)
        text.at += 1
        if char == QUOTE:
            phrase(text, QUOTE)
        elif char == OPEN:
            depth += 1
        elif char == CLOSE:
            depth -= 1


@compiled
def at_number(text: Text) -> bool:
    char = peek(text)
    return char == MINUS or ZERO <= char <= NINE


@compiled
def _sign(text: Text) -> float:
    char = current(text)
    if char in (MINUS, PLUS):
        text.at += 1
    return -1.0 if char == MINUS else 1.0


@compiled
def _digits(text: Text, value: float) -> tuple[float, float]:
    """`value` with the next digits appended, and the power of ten that it grew by."""
    scale = 1.0
    while ZERO <= current(text) <= NINE:
        value = value * 10.0 + (current(text) - ZERO)
        scale *= 10.0
        text.at += 1
    require(text, scale > 1.0)
    return value, scale


@compiled
def number(text: Text) -> float:
    peek(text)
    sign = _sign(text)
    value, _ = _digits(text, 0.0)
    scale = 1.0
    if current(text) == POINT:
        text.at += 1
        value, scale = _digits(text, value)
    if current(text) == EXPONENT:
        text.at += 1
        direction = _sign(text)
        power = 10.0 ** min(_digits(text, 0.0)[0], 99.0)
        value, scale = (value * power, scale) if direction > 0.0 else (value, scale * power)
    value /= scale  # a single division, so that it is the nearest number to the one written
    valid = value <= _LARGEST_NUMBER and not _in_word(current(text))
    return sign * value if require(text, valid) else 0.0


@compiled
def integer(text: Text, low: int, high: int) -> int:
    """Always in range, even when the text is not, so it is safe as an index."""
    value = number(text)
    return int(value) if require(text, low <= value <= high and value == int(value)) else low


@compiled
def count(text: Text) -> int:
    return integer(text, 0, int(_LARGEST_NUMBER))


@compiled
def point(text: Text) -> Vec:
    x = number(text)
    return Vec(x, number(text))
