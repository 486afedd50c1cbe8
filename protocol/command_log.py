"""Reads a command log (.rcl) into arrays: all that the server received, and the referee's calls.

TIME,STOPPED<tab>Recv SENDER: (dash 100 0)(turn_neck 30)
TIME,STOPPED<tab>(referee play_on)
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, cast

import numpy as np
from numpy.typing import NDArray

from ..soccer.compiled import compiled
from ..soccer.errors import RegistaError
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import Bytes, Floats, Ints, layout
from .log_files import check_count, read_log_bytes, whole_lines
from .log_numbers import byte_at, digits_at, number_at, starts_number

ARGUMENTS = 4  # a two-leg dash has the most
MAX_BRACKETS = 10_000_000  # a match has under a million

_OPEN, _CLOSE, _QUOTE, _SPACE, _COMMA, _COLON, _TAB, _NEWLINE, _R = b'()" ,:\t\nR'
_LONGEST_WORD = 40
_HASH_MASK = 2**55 - 1


@dataclass(frozen=True)
class CommandLog:
    """One row for each command or call, in the order of the file."""

    time: Ints
    stopped: Ints
    sender: NDArray[np.str_]  # "Reds_7", "Reds_Coach", "Coach" for the trainer, or "referee"
    name: NDArray[np.str_]  # such as "dash"; from the referee, the call, such as "goal_l_1"
    arguments: Floats  # the first four numbers, padded with NaN
    dropped: list[str]  # a sentence for each part not read
    _source: bytes = field(repr=False)
    _spans: Ints = field(repr=False)

    def text(self, row: int) -> str:
        """The row as it was sent, such as `(say "hello")`."""
        start, end = self._spans[row]
        return self._source[start:end].decode(errors="replace")

    def player(self, teams: tuple[str, str]) -> Ints:
        """By row: the sender's column in a game log of these teams, or -1 if it is no player."""
        columns = np.full(len(self.time), -1)
        for column in range(2 * TEAM_SIZE):
            side, shirt = divmod(column, TEAM_SIZE)
            columns[self.sender == f"{teams[side]}_{shirt + 1}"] = column
        return columns


class _Word:
    start: int
    end: int
    code: int  # the same for the same letters


class _Row:
    time: int
    stopped: int
    sender: _Word
    name: _Word
    span: Annotated[Ints, 2]
    arguments: Annotated[Floats, ARGUMENTS]


def read_command_log(path: Path | str) -> CommandLog:
    """Read a command log, gzipped or not."""
    path = Path(path)
    dropped: list[str] = []
    text = whole_lines(path, read_log_bytes(path, dropped), dropped)
    rows = np.zeros(check_count(path, text.count(b"("), MAX_BRACKETS, "brackets"), layout(_Row))
    count, damaged = _scan(np.frombuffer(text, np.uint8), cast(list[_Row], rows))
    if damaged and not count:
        raise RegistaError(f"{path} is not a command log: no line starts with TIME,STOPPED")
    if damaged:
        dropped.append(f"{path.name}: lines without a time: {damaged}")
    rows = rows[:count]
    sender, name = _spell(text, rows["sender"]), _spell(text, rows["name"])
    return CommandLog(
        rows["time"], rows["stopped"], sender, name, rows["arguments"], dropped, text, rows["span"]
    )


def _spell(text: bytes, words: np.ndarray) -> NDArray[np.str_]:
    _, firsts, kinds = np.unique(words["code"], return_index=True, return_inverse=True)
    spelt = [text[start:end].decode(errors="replace") for start, end, _ in words[firsts].tolist()]
    return np.array(spelt, np.str_)[kinds]


@compiled
def _scan(text: Bytes, rows: list[_Row]) -> tuple[int, int]:
    """Gives the rows filled, and the lines that have no time."""
    at = count = damaged = 0
    while at < len(text):
        time, comma = digits_at(text, at, 10)
        stopped, tab = digits_at(text, comma + 1, 10)
        if byte_at(text, comma) == _COMMA and byte_at(text, tab) == _TAB and time < 1e7:
            first = count
            at, count = _scan_line(text, tab + 1, rows, count)
            for row in rows[first:count]:
                row.time, row.stopped = int(time), int(stopped)
        elif text[at] > _SPACE:
            damaged += 1
        while at < len(text) and text[at] != _NEWLINE:
            at += 1
        at += 1
    return count, damaged


@compiled
def _scan_line(text: Bytes, at: int, rows: list[_Row], count: int) -> tuple[int, int]:
    if byte_at(text, at) == _OPEN:
        row = rows[count]
        _scan_word(text, _scan_word(text, at + 1, row.sender) + 1, row.name)
        return _scan_brackets(text, at, row), count + 1
    sender = at + len("Recv ")
    received = byte_at(text, at) == _R
    while received and at < len(text) and text[at] != _NEWLINE:
        if text[at] == _OPEN:
            _scan_word(text, sender, rows[count].sender)
            _scan_word(text, at + 1, rows[count].name)
            at, count = _scan_brackets(text, at, rows[count]), count + 1
        else:
            at += 1
    return at, count


@compiled
def _scan_word(text: Bytes, at: int, word: _Word) -> int:
    word.start = at
    while at - word.start < _LONGEST_WORD:
        byte = byte_at(text, at)
        if byte <= _SPACE or byte in (_OPEN, _CLOSE, _COLON):
            break
        word.code = (word.code * 131 + byte) & _HASH_MASK
        at += 1
    word.end = at
    return at


@compiled
def _scan_brackets(text: Bytes, at: int, row: _Row) -> int:
    """Take the numbers up to the matching bracket or the end of the line, and give that place."""
    row.span[0] = at
    for column in range(ARGUMENTS):
        row.arguments[column] = np.nan
    at, depth, quoted, found = at + 1, 1, False, 0
    while depth and at < len(text) and text[at] != _NEWLINE:
        byte = byte_at(text, at)
        if not quoted and text[at - 1] == _SPACE and starts_number(byte) and found < ARGUMENTS:
            row.arguments[found], at = number_at(text, at)
            found += 1
            continue
        quoted ^= byte == _QUOTE
        if not quoted:
            depth += int(byte == _OPEN) - int(byte == _CLOSE)
        at += 1
    row.span[1] = at
    return at
