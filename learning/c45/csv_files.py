"""Training sets and new rows from CSV files. The last column of a training set is the class."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...soccer.errors import RegistaError
from ...soccer.records import Floats
from ...soccer.spelling import as_declared, unknown_key_message
from .csv_cells import (
    UNKNOWN,
    Sheet,
    decimal_mark,
    is_missing,
    is_number,
    number,
    plain_numbers,
    read_sheet,
)
from .data_files import Names, Remark, Table, attribute_names, class_names, value_codes


class CsvOptions(NamedTuple):
    """What a file may leave in doubt."""

    header: bool | None = None
    decimal: str | None = None
    discrete: Sequence[str] = ()  # columns of codes that look like numbers
    ignore: Sequence[str] = ()


def _mostly_numbers(cells: list[str]) -> bool:
    known = [cell for cell in cells[:1000] if not is_missing(cell)]
    return 2 * sum(map(is_number, known)) > len(known) or all(map(is_missing, cells))


def _has_header(sheet: Sheet) -> bool:
    first, rest = sheet.rows[0], sheet.without(sheet.rows[0])
    above_numbers = [
        cell
        for at, cell in enumerate(first)
        if _mostly_numbers(rest.column(at)) and not is_missing(cell)
    ]
    if not all(map(is_number, above_numbers)):
        return True
    recurs = [cell in rest.column(at) for at, cell in enumerate(first)]
    if recurs[-1] or not any([*above_numbers, *recurs]):
        return not recurs[-1]
    raise RegistaError(f"{sheet.place(0)}: names or a row? Give --header or --no-header")


def _numbers(sheet: Sheet, column: int, name: str, decimal: str, advice: str) -> ArrayLike:
    cells, values = sheet.column(column), []
    if cells and (plain := plain_numbers(cells, decimal)) is not None:
        return plain
    for at, cell in enumerate(cells):
        value = math.nan if is_missing(cell) else number(cell, decimal)
        if value is None:
            fault = f"{name} must be a number such as 1{decimal}5, or ?, not {cell!r}"
            raise RegistaError(f"{sheet.place(at)}: {fault}{advice}")
        values.append(value)
    return values


def _rows(
    sheet: Sheet,
    columns: list[int],
    names: Names,
    options: CsvOptions,
    advice: str = "",
    remark: Remark = lambda _: None,
) -> Floats:
    if options.decimal not in (None, ".", ","):
        raise RegistaError(f"--decimal {options.decimal}: expected . or ,")
    continuous = [at for at, values in zip(columns, names.values, strict=True) if not values]
    decimal = options.decimal or decimal_mark(sheet, continuous)
    rows = np.empty((len(sheet.rows), len(columns)))
    for at, (name, values) in enumerate(zip(names.attributes, names.values, strict=True)):
        if values:
            cells = sheet.column(columns[at])
            codes = value_codes((c for c in cells if c not in UNKNOWN), name, values, remark)
            rows[:, at] = [codes.get(cell, math.nan) for cell in cells]
        else:
            rows[:, at] = _numbers(sheet, columns[at], name, decimal, advice)
    return rows


def _declare(sheet: Sheet, header: list[str], options: CsvOptions) -> Names:
    """Classes and values are sorted, so that the order of the rows cannot settle a tie."""
    for name in (*options.discrete, *options.ignore):
        if name not in header[:-1]:
            raise RegistaError(f"{sheet.path}: {unknown_key_message(name, header[:-1], 'column')}")
    names = Names(sorted(set(sheet.column(-1))), [], [], [])
    for at, name in enumerate(header[:-1]):
        if not name or name in options.ignore:  # a column with no name numbers the rows
            names.ignored.append(at)
            continue
        if name in names.attributes:
            raise RegistaError(f"{sheet.path}: two columns are named {name!r}")
        cells = sheet.column(at)
        continuous = name not in options.discrete and _mostly_numbers(cells)
        names.attributes.append(name)
        names.values.append([] if continuous else sorted(set(cells) - UNKNOWN))
    return names


def read_training_csv(path: Path, options: CsvOptions) -> tuple[Names, Table]:
    sheet = read_sheet(path)
    header = [f"column{at + 1}" for at in range(len(sheet.rows[0]))]
    if len(header) < 2 or len(sheet.rows) < 2:
        raise RegistaError(f"{path}: expected rows of attributes, each followed by its class")
    if _has_header(sheet) if options.header is None else options.header:
        header, sheet = sheet.rows[0], sheet.without(sheet.rows[0])
    for at, label in enumerate(sheet.column(-1)):
        if label in UNKNOWN:
            raise RegistaError(f"{sheet.place(at)}: the class, in the last column, is missing")
    names = _declare(sheet, header, options)
    columns = [header.index(name) for name in names.attributes]
    advice = "; if the column holds categories, name it with --discrete"
    return names, Table(_rows(sheet, columns, names, options, advice), list(sheet.column(-1)))


def _columns_by_place(sheet: Sheet, names: Names) -> tuple[list[int], int | None]:
    width, found = len(names.attributes) + len(names.ignored), len(sheet.rows[0])
    if found not in (width, width + 1):
        wanted = f"expected {width} values and perhaps the class ({', '.join(names.attributes)})"
        raise RegistaError(f"{sheet.place(0)}: {wanted}, found {found}")
    return [at for at in range(width) if at not in names.ignored], width if found > width else None


def _columns_by_name(sheet: Sheet, names: Names, remark: Remark) -> tuple[list[int], int | None]:
    header = attribute_names(sheet.rows[0], names.attributes)
    for name in names.attributes:
        if header.count(name) != 1:
            raise RegistaError(f"{sheet.place(0)}: expected one column named {name!r}")
    columns, last = [header.index(name) for name in names.attributes], len(header) - 1
    with_classes = [
        at
        for at, name in enumerate(header)
        if not name and any(as_declared(cell, names.classes) for cell in set(sheet.column(at)))
    ]
    if with_classes and last not in with_classes:
        remark(f"to count errors against {sheet.rows[0][with_classes[-1]]!r}, put that column last")
    return columns, last if last in with_classes else None


def read_csv(
    path: Path, names: Names, options: CsvOptions, remark: Remark = lambda _: None
) -> Table:
    """Rows for a fitted tree. Columns go by name if there is a header; the class is optional."""
    sheet = read_sheet(path)
    first, values = sheet.rows[0], {value for values in names.values for value in values}
    named = any(
        as_declared(cell, names.attributes) and not as_declared(cell, values | {*names.classes})
        for cell in first
    )
    header = named if options.header is None else options.header
    if header and named:
        columns, last = _columns_by_name(sheet, names, remark)
    else:
        columns, last = _columns_by_place(sheet, names)
    sheet = sheet.without(first) if header else sheet
    labels = [""] * len(sheet.rows) if last is None else sheet.column(last)
    classes = class_names([None if label in UNKNOWN else label for label in labels], names.classes)
    return Table(_rows(sheet, columns, names, options, remark=remark), classes)
