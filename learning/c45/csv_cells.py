"""The cells and numbers of a CSV file, as people and spreadsheets save it."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...soccer.errors import RegistaError
from ...soccer.files import read_text
from ...soccer.records import Floats
from .data_files import MAX_CHARACTERS

UNKNOWN = frozenset({"", "?"})
_NO_NUMBER = UNKNOWN | {"na", "n/a", "#n/a", "nan", "null", "none", "-"}
_DECORATION = str.maketrans("\N{MINUS SIGN}", "-", "$€£%\u200b")
_NUMBER = r"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[ '{0}]\d{{3}})+)(?:{1}\d*)?|{1}\d+)(?:[eE][-+]?\d+)?"
_NUMBERS = {".": re.compile(_NUMBER.format(",", r"\.")), ",": re.compile(_NUMBER.format(".", ","))}
_UNTIDY = re.compile(r"[^!-~]")  # white space, or a letter that can be written in two ways
_PLAIN = {".": str.maketrans("", "", " ',"), ",": str.maketrans(",", ".", " '.")}


class Sheet(NamedTuple):
    path: Path
    delimiter: str
    lines: list[int]  # by row
    rows: list[list[str]]

    def place(self, row: int) -> str:
        return f"{self.path}, line {self.lines[row]}"

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def without(self, header: list[str]) -> "Sheet":
        """Files that were joined end to end repeat their header."""
        kept = [i for i, row in enumerate(self.rows) if row != header]
        return self._replace(lines=[self.lines[i] for i in kept], rows=[self.rows[i] for i in kept])


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def is_missing(cell: str) -> bool:
    """In a column of numbers. Elsewhere "NA" or "none" may be a value."""
    return cell.lower() in _NO_NUMBER


def number(cell: str, decimal: str) -> float | None:
    text = cell.translate(_DECORATION).strip()
    if not _NUMBERS[decimal].fullmatch(text):
        return None
    value = float(text.translate(_PLAIN[decimal]))
    return value if math.isfinite(value) else None


def plain_numbers(cells: list[str], decimal: str) -> Floats | None:
    """A whole column at once, if it holds nothing but bare numbers and unknowns."""
    text = "\n".join(cells)
    if not re.fullmatch(rf"[-+0-9eE{decimal}?\n]*", text):
        return None
    try:
        bare = text.replace(",", ".").split("\n")
        values = np.array([math.nan if cell in UNKNOWN else float(cell) for cell in bare])
    except ValueError:
        return None
    return None if np.isinf(values).any() else values


def is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def decimal_mark(sheet: Sheet, columns: Sequence[int]) -> str:
    """The first number that can be read only one way settles it for the file."""
    doubt = None
    usual = "," if sheet.delimiter == ";" else "."
    for at, row in enumerate(sheet.rows):
        for cell in (row[column] for column in columns):
            point, comma = number(cell, "."), number(cell, ",")
            if (point is None) != (comma is None):
                return "." if comma is None else ","
            if point != comma and usual not in cell:
                doubt = doubt or f"{sheet.place(at)}: {cell!r} could be {point:g} or {comma:g}"
    if doubt:
        raise RegistaError(f"{doubt}; give --decimal . or --decimal ,")
    return usual


def _delimiter(text: str) -> str:
    """The one that divides most rows alike. A comma comes last, since it may be in the numbers."""

    def agreement(delimiter: str) -> int:
        rows = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(rows, 100) if sum(map(bool, row)) > 1)
        return max(widths.values(), default=0)

    scores = {delimiter: agreement(delimiter) for delimiter in "\t;|,"}
    best = max(scores.values())
    return next(each for each, score in scores.items() if score > 0.8 * best or each == ",")


def _is_title(cells: list[str]) -> bool:
    return cells[0].startswith(("# ", "sep=")) or not (any(cells[1:]) or is_number(cells[0]))


def _tidy_row(cells: list[str], delimiter: str) -> list[str]:
    if _UNTIDY.search("".join(cells)) is None:
        return cells
    if any(delimiter in cell.partition("\n")[2] for cell in cells):
        raise csv.Error("a quotation mark is not closed")
    return [tidy(cell) for cell in cells]


def read_sheet(path: Path) -> Sheet:
    """Empty rows, empty columns and titles above the table are left out."""
    text = read_text(path, MAX_CHARACTERS)
    sheet = Sheet(path, _delimiter(text), [], [])
    reader = csv.reader(io.StringIO(text), delimiter=sheet.delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(row := _tidy_row(cells, sheet.delimiter)):
                sheet.lines.append(line)
                sheet.rows.append(row)
            line = reader.line_num + 1
    except csv.Error as error:
        raise RegistaError(f"{path}, line {line}: {error}") from None
    if not sheet.rows:
        raise RegistaError(f"{path}: there are no rows")
    top = next((at for at, row in enumerate(sheet.rows) if not _is_title(row)), 0)
    return _squared(sheet._replace(lines=sheet.lines[top:], rows=sheet.rows[top:]))


def _squared(sheet: Sheet) -> Sheet:
    first = sheet.rows[0]
    filled = [at for at in range(len(first)) if any(any(row[at : at + 1]) for row in sheet.rows)]
    for at, row in enumerate(sheet.rows):
        if len(row) <= filled[-1] or any(row[len(first) :]):
            expected = f"expected {filled[-1] + 1} values as on line {sheet.lines[0]}"
            raise RegistaError(f"{sheet.place(at)}: {expected}, found {len(row)}")
    if {len(row) for row in sheet.rows} == {len(filled)}:
        return sheet
    if all(first[at] and not is_number(first[at]) for at in filled):  # a header names its columns
        return sheet._replace(rows=[[row[at] for at in filled] for row in sheet.rows])
    return sheet._replace(rows=[row[: filled[-1] + 1] for row in sheet.rows])
