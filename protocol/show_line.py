"""Scans one `(show ...)` line of a game log. A match has five million numbers, so it is compiled.

(show T ((b) x y vx vy) ((l 1) TYPE 0xSTATE x y vx vy body neck ... (s stamina ...) ... (c ...)) ...
"""

from ..soccer.compiled import compiled
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import Bytes, Floats

PLAYERS = 2 * TEAM_SIZE
BALL = PLAYERS  # its row follows the players'
# Columns, in the order of the line.
SHIRT, TYPE, STATE, X, Y, VX, VY, BODY, NECK, STAMINA, COUNTS = range(11)
COLUMNS = COUNTS + 11

_OPEN, _MINUS, _POINT, _ZERO, _NINE = b"(-.09"
_A, _B, _C, _E, _F, _L, _R, _S, _HEX = b"abceflrsx"


@compiled
def _byte(line: Bytes, at: int) -> int:
    return int(line[at]) if at < len(line) else 0


@compiled
def _digits(line: Bytes, at: int, base: int) -> tuple[float, int]:
    value = 0.0
    while True:
        byte = _byte(line, at)
        if _ZERO <= byte <= _NINE:
            value = value * base + (byte - _ZERO)
        elif base == 16 and _A <= byte <= _F:
            value = value * base + (byte - _A + 10)
        else:
            return value, at
        at += 1


@compiled
def _number(line: Bytes, at: int) -> tuple[float, int]:
    """The number that starts here, and where it ends."""
    negative = _byte(line, at) == _MINUS
    value, at = _digits(line, at + 1 if negative else at, 10)
    if _byte(line, at) == _HEX:
        return _digits(line, at + 1, 16)
    if _byte(line, at) == _POINT:
        fraction, end = _digits(line, at + 1, 10)
        scale = 10.0 ** (end - at - 1)
        value, at = (value * scale + fraction) / scale, end
    if _byte(line, at) == _E:
        exponent, end = _digits(line, at + 2, 10)
        value, at = value * 10.0 ** (-exponent if _byte(line, at + 1) == _MINUS else exponent), end
    return -value if negative else value, at


@compiled
def _fill(line: Bytes, at: int, row: Floats, first: int, last: int) -> tuple[bool, int]:
    """Read numbers into these columns, stopping short at an opening bracket."""
    column = first
    while column <= last and at < len(line) and line[at] != _OPEN:
        if line[at] == _MINUS or _ZERO <= line[at] <= _NINE:
            row[column], at = _number(line, at)
            column += 1
        else:
            at += 1
    return column > last, at


@compiled
def scan_show(line: Bytes, frame: Floats) -> int:
    """Fill a row for each player and the ball. Gives the time, or -1 if anything is missing."""
    time, at = _digits(line, len("(show "), 10)
    players = groups = 0
    while at < len(line):
        at += 1
        if line[at - 1] != _OPEN:
            continue
        tag = _byte(line, at)
        if tag == _B:
            row, first, last = BALL, X, VY
        elif (tag == _L or tag == _R) and players < PLAYERS:  # noqa: SIM109
            row, first, last = players, SHIRT, NECK
            players += 1
        elif tag == _S and players:
            row, first, last = players - 1, STAMINA, STAMINA
        elif tag == _C and players:
            row, first, last = players - 1, COUNTS, COLUMNS - 1
        else:
            continue
        whole, at = _fill(line, at, frame[row], first, last)
        groups += whole
    return int(time) if groups == 1 + 3 * PLAYERS and time < 1e7 else -1
