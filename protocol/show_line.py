"""Scans one `(show ...)` line of a game log. A match has five million numbers, so it is compiled.

(show T ((b) x y vx vy) ((l 1) TYPE 0xSTATE x y vx vy body neck ... (s stamina ...) ... (c ...)) ...
"""

from ..soccer.compiled import compiled
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import Bytes, Floats
from .log_numbers import byte_at, digits_at, number_at, starts_number

PLAYERS = 2 * TEAM_SIZE
BALL = PLAYERS  # its row follows the players'
# Columns, in the order of the line.
SHIRT, TYPE, STATE, X, Y, VX, VY, BODY, NECK, STAMINA, COUNTS = range(11)
COLUMNS = COUNTS + 11
LARGEST = 10**15  # a number beyond it is damage; up to it, a float holds any count exactly

_OPEN, _B, _C, _L, _R, _S = b"(bclrs"


@compiled
def _fill(line: Bytes, at: int, row: Floats, first: int, last: int) -> tuple[bool, int]:
    """Read numbers into these columns, stopping short at an opening bracket or at damage."""
    column = first
    while column <= last and at < len(line) and line[at] != _OPEN:
        if starts_number(line[at]):
            row[column], at = number_at(line, at)
            if not abs(row[column]) <= LARGEST:  # true of a NaN too
                break
            column += 1
        else:
            at += 1
    return column > last, at


@compiled
def scan_show(line: Bytes, frame: Floats) -> int:
    """Fill a row for each player and the ball. Gives the time, or -1 if anything is amiss."""
    time, at = digits_at(line, len("(show "), 10)
    players = groups = 0
    while at < len(line):
        at += 1
        if line[at - 1] != _OPEN:
            continue
        tag = byte_at(line, at)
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
