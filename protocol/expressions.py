"""Bracketed text as nested lists, for what is too rare to be worth compiling."""

import math
import re
from typing import Any

Expression = list[Any]  # of words and further expressions

MAX_DEPTH = 40  # the coach language nests the deepest

_TOKEN = re.compile(r'"[^"]*"|[()"]|[^\s()"]+')


def parse_all(text: str) -> list[Expression]:
    """The expressions in a text, with quotes taken off. Raises ValueError if it is malformed."""
    open_groups: list[Expression] = [[]]
    for token in _TOKEN.findall(text):
        if token == "(":
            open_groups.append([])
            if len(open_groups) > MAX_DEPTH:
                raise ValueError("nested too deeply")
        elif len(open_groups) == 1 or token == '"':
            raise ValueError(f"stray {token}")
        elif token == ")":
            closed = open_groups.pop()
            open_groups[-1].append(closed)
        else:
            open_groups[-1].append(token.strip('"'))
    if len(open_groups) > 1:
        raise ValueError("a bracket is not closed")
    return open_groups[0]


def real(word: object) -> float:
    if not isinstance(word, str) or not math.isfinite(value := float(word)):
        raise ValueError(f"{word} is not a number")
    return value


def whole(word: object, low: int, high: int) -> int:
    value = real(word)
    if not low <= value <= high or not value.is_integer():
        raise ValueError(f"{word} is not a whole number from {low} to {high}")
    return int(value)
