"""A player's datagram as rcssserver splits it: each token is the longest that fits."""

from enum import IntEnum, auto

import numpy as np

from ..soccer.compiled import compiled
from .scanner import (
    CLOSE,
    EXPONENT,
    MINUS,
    NINE,
    OPEN,
    PLUS,
    POINT,
    QUOTE,
    ZERO,
    Text,
    Vocabulary,
    code,
    extend_code,
)

LETTERS_AND_DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
SPEECH_CHARACTERS = LETTERS_AND_DIGITS + "().+-*/?<>_ "
LARGEST_ARGUMENT = 1e9  # larger numbers count as this, so that no arithmetic overflows


class Verb(Vocabulary):
    DASH = auto()
    TURN = auto()
    KICK = auto()
    LONG_KICK = auto()
    TACKLE = auto()
    CATCH = auto()
    MOVE = auto()
    TURN_NECK = auto()
    CHANGE_VIEW = auto()
    CHANGE_FOCUS = auto()
    POINTTO = auto()
    ATTENTIONTO = auto()
    SAY = auto()
    EAR = auto()
    CLANG = auto()
    SENSE_BODY = auto()
    SCORE = auto()
    COMPRESSION = auto()
    SYNCH_SEE = auto()
    GAUSSIAN_SEE = auto()
    BYE = auto()
    DONE = auto()


class Symbol(IntEnum):
    """What a token is to the grammar."""

    END = 0
    JUNK = auto()
    OPENING = auto()
    CLOSING = auto()
    NUMBER = auto()
    STRING = auto()
    BARE_SAY = auto()  # a whole `(say words)` without quotes
    VERB = auto()
    NARROW = auto()
    NORMAL = auto()
    WIDE = auto()
    LOW = auto()
    HIGH = auto()
    ON = auto()
    OFF = auto()
    TRUE = auto()
    FALSE = auto()
    OUR = auto()
    OPP = auto()
    LEFT = auto()
    RIGHT = auto()
    PARTIAL = auto()
    COMPLETE = auto()
    VER = auto()


class Token:
    start: int
    end: int
    name: int  # the code of a word
    value: float
    whole: bool


_KEYWORDS = (
    {verb.name.lower(): Symbol.VERB for verb in Verb}
    | {symbol.name.lower(): symbol for symbol in Symbol if symbol > Symbol.VERB}
    | {"l": Symbol.LEFT, "r": Symbol.RIGHT, "p": Symbol.PARTIAL, "c": Symbol.COMPLETE}
)
_KEYWORD_CODES = np.array([code(keyword) for keyword in _KEYWORDS])
_KEYWORD_SYMBOLS = np.array(list(_KEYWORDS.values()))
_BLANK, _WORD, _SPEECH = (
    np.isin(np.arange(256), list(characters.encode()))
    for characters in (" \t\n", LETTERS_AND_DIGITS + "-_", SPEECH_CHARACTERS)
)
_SAY = tuple(b"(say ")
_CAPITAL_EXPONENT = ord("E")


@compiled
def next_token(text: Text, token: Token) -> int:
    while _BLANK[text.chars[text.at]]:
        text.at += 1
    first, token.start, token.end = text.chars[text.at], text.at, text.at + 1
    if first == 0:
        return Symbol.END.value
    if first == OPEN:
        symbol = _bare_say(text, token)
    elif first == CLOSE:
        symbol = Symbol.CLOSING.value
    elif first == QUOTE:
        symbol = _quotation(text, token)
    else:
        symbol = _number_or_word(text, token)
    text.at = token.end
    return symbol


@compiled
def _bare_say(text: Text, token: Token) -> int:
    """It runs to the last bracket that it can, and so swallows the commands that follow."""
    at = token.start
    for char in _SAY:
        if text.chars[at] != char:
            return Symbol.OPENING.value
        at += 1
    first = at
    while _SPEECH[text.chars[at]]:
        if text.chars[at] == CLOSE and at > first:
            token.end = at + 1
        at += 1
    return Symbol.BARE_SAY.value if token.end > first else Symbol.OPENING.value


@compiled
def _quotation(text: Text, token: Token) -> int:
    at = token.start + 1
    while _SPEECH[text.chars[at]]:
        at += 1
    if text.chars[at] != QUOTE or at == token.start + 1:
        return Symbol.JUNK.value
    token.end, token.name = at + 1, 0
    return Symbol.STRING.value


@compiled
def _number_or_word(text: Text, token: Token) -> int:
    at, token.name = token.start, 0
    while _WORD[text.chars[at]]:
        token.name = extend_code(token.name, text.chars[at])
        at += 1
    end_of_number = _read_number(text, token)
    token.end = max(end_of_number, at)
    if token.end == token.start:
        return Symbol.JUNK.value
    if token.end == end_of_number:
        return Symbol.NUMBER.value
    for index in range(len(_KEYWORD_CODES)):
        if _KEYWORD_CODES[index] == token.name:
            return int(_KEYWORD_SYMBOLS[index])
    return Symbol.STRING.value


@compiled
def _digits(text: Text, at: int, value: float) -> tuple[float, int]:
    while ZERO <= text.chars[at] <= NINE:
        value = min(value * 10.0 + (text.chars[at] - ZERO), 1e300)
        at += 1
    return value, at


@compiled
def _past_sign(text: Text, at: int) -> int:
    return at + 1 if text.chars[at] == MINUS or text.chars[at] == PLUS else at


@compiled
def _read_number(text: Text, token: Token) -> int:
    """Gives its end, which is its start if there is none. `.5` is a number, and `5.` is not."""
    first, exponent = _past_sign(text, token.start), 0.0
    value, end = _digits(text, first, 0.0)
    token.whole = True
    if text.chars[end] == POINT and ZERO <= text.chars[end + 1] <= NINE:
        value, after = _digits(text, end + 1, value)
        exponent, end, token.whole = end + 1.0 - after, after, False
    if end == first:
        return token.start
    if text.chars[end] == EXPONENT or text.chars[end] == _CAPITAL_EXPONENT:
        power, after = _digits(text, _past_sign(text, end + 1), 0.0)
        if after > _past_sign(text, end + 1):
            exponent += -power if text.chars[end + 1] == MINUS else power
            end, token.whole = after, False
    value = min(value / 10.0 ** min(max(-exponent, -99.0), 300.0), LARGEST_ARGUMENT)
    token.value = -value if text.chars[token.start] == MINUS else value
    return end
