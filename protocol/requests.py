"""The commands in a player's datagram, by rcssserver's grammar, one at a time."""

from itertools import product
from typing import Annotated

import numpy as np

from ..soccer.compiled import compiled
from .scanner import QUOTE, Text, code, extend_code, require
from .tokens import Symbol, Token, Verb, next_token

_LONGEST_FORM = 12
_BARE_SAY_OPENING = len("(say ")


class Request:
    verb: int
    numbers: Annotated[list[float], _LONGEST_FORM]  # in order, and 0 if not given
    symbols: int  # a bit for each Symbol among the arguments
    first_keyword: int
    # A string: its place in the text without any quotes, and its code if it has none
    start: int
    end: int
    name: int
    token: Token


_TEAM = "OUR|OPP|LEFT|RIGHT|STRING"
_LEFT_LEG, _RIGHT_LEG = "( LEFT NUMBER NUMBER )", "( RIGHT NUMBER NUMBER )"
# An alternative may be empty. The verbs that are not here take no arguments.
_FORMS = {
    Verb.DASH: [
        "NUMBER NUMBER|",
        _LEFT_LEG,
        _RIGHT_LEG,
        f"{_LEFT_LEG} {_RIGHT_LEG}",
        f"{_RIGHT_LEG} {_LEFT_LEG}",
    ],
    Verb.TURN: ["NUMBER"],
    Verb.KICK: ["NUMBER NUMBER"],
    Verb.LONG_KICK: ["NUMBER NUMBER"],
    Verb.TACKLE: ["NUMBER ON|OFF|TRUE|FALSE|"],
    Verb.CATCH: ["NUMBER"],
    Verb.MOVE: ["NUMBER NUMBER"],
    Verb.TURN_NECK: ["NUMBER"],
    Verb.CHANGE_VIEW: ["NARROW|NORMAL|WIDE LOW|HIGH|"],
    Verb.CHANGE_FOCUS: ["NUMBER NUMBER"],
    Verb.POINTTO: ["NUMBER NUMBER", "OFF"],
    Verb.ATTENTIONTO: [f"{_TEAM} NUMBER", "OFF"],
    Verb.SAY: ["STRING"],
    Verb.EAR: [f"( ON|OFF {_TEAM}| PARTIAL|COMPLETE| )"],
    Verb.CLANG: ["( VER NUMBER NUMBER )"],
    Verb.COMPRESSION: ["NUMBER"],
}


def _shapes(verb: Verb, form: str) -> list[int]:
    """A code for each sequence of tokens that the form allows."""
    places = f"{form} )".replace("(", "OPENING").replace(")", "CLOSING").split()
    choices = product(*(place.split("|") for place in places))
    spellings = ("".join(chr(Symbol[name]) for name in names if name) for names in choices)
    return [code(verb.name.lower() + spelling) for spelling in spellings]


_SHAPES = np.array(
    [shape for verb in Verb for form in _FORMS.get(verb, [""]) for shape in _shapes(verb, form)]
)


@compiled
def has(request: Request, symbol: int) -> bool:
    return request.symbols >> symbol & 1 != 0


@compiled
def read_request(text: Text, request: Request) -> bool:
    """False at the end of the datagram, and at a syntax error, which sets `text.failed`."""
    token, is_first = request.token, text.at == 0
    symbol = next_token(text, token)
    if symbol == Symbol.BARE_SAY:
        request.verb = Verb.SAY
        request.start, request.end = token.start + _BARE_SAY_OPENING, token.end - 1
        return True
    if symbol == Symbol.END and not is_first:
        return False
    if not require(text, symbol == Symbol.OPENING and next_token(text, token) == Symbol.VERB):
        return False
    request.verb = token.name
    shape, known = _read_arguments(text, request), False
    for allowed in _SHAPES:
        known |= allowed == shape
    return require(text, known)


@compiled
def _read_arguments(text: Text, request: Request) -> int:
    """Read up to the closing bracket, and give the code of the tokens' kinds."""
    token, verb, shape, depth, count = request.token, request.verb, request.verb, 1, 0
    counts = verb == Verb.ATTENTIONTO or verb == Verb.CLANG or verb == Verb.COMPRESSION
    request.symbols = request.first_keyword = 0
    request.numbers[1] = 0.0
    for _ in range(_LONGEST_FORM):
        symbol = next_token(text, token)
        shape = extend_code(shape, symbol)
        request.symbols |= 1 << symbol
        depth += (symbol == Symbol.OPENING) - (symbol == Symbol.CLOSING)
        if depth == 0:
            break
        if symbol == Symbol.NUMBER and require(text, token.whole or not counts):
            request.numbers[count] = token.value
            count += 1
        elif symbol == Symbol.STRING:
            quotes = int(text.chars[token.start] == QUOTE)
            request.start, request.end = token.start + quotes, token.end - quotes
            request.name = token.name
        elif symbol > Symbol.VERB and request.first_keyword == 0:
            request.first_keyword = symbol
    return shape
