"""Rows from either kind of file: C4.5's own, or CSV."""

from pathlib import Path

import numpy as np

from ...soccer.errors import RegistaError
from ...soccer.spelling import as_declared
from .csv_files import CsvOptions, read_csv, read_training_csv
from .data_files import (
    Names,
    Remark,
    Table,
    attribute_names,
    class_names,
    read_names,
    read_rows,
    value_codes,
)

_OWN_SUFFIXES = (".data", ".test", ".names")


def _beside(path: Path, suffix: str) -> Path:
    """The file of the same name, with this suffix in any letter case."""
    suffixes = [other.suffix for other in path.parent.iterdir() if other.stem == path.stem]
    return path.with_suffix(as_declared(suffix, suffixes) or suffix)


def _read_own(path: Path) -> tuple[Names, Table]:
    path = _beside(path, ".data") if path.suffix.lower() == ".names" else path
    path.stat()  # if both files are missing, name the one that was asked for
    names = read_names(_beside(path, ".names"))
    rows, labels = read_rows(path, names)
    return names, Table(rows, [names.classes[label] for label in labels])


def read_training_table(path: Path, options: CsvOptions) -> tuple[Names, Table]:
    if path.suffix.lower() not in _OWN_SUFFIXES:
        names, table = read_training_csv(path, options)
    elif options.discrete or options.ignore:
        raise RegistaError(f"{path}: its .names file says which columns are discrete or ignored")
    else:
        names, table = _read_own(path)
    if not len(table.rows) or not names.attributes:
        raise RegistaError(f"{path}: there are no rows, or no attributes, to learn from")
    return names, table


def read_table(path: Path, names: Names, options: CsvOptions, remark: Remark) -> Table:
    """Rows of the attributes in `names`, for a tree that is already fitted."""
    if path.suffix.lower() not in _OWN_SUFFIXES:
        return read_csv(path, names, options, remark)
    own, table = _read_own(path)
    declared = attribute_names(own.attributes, names.attributes)
    rows = np.empty((len(table.rows), len(names.attributes)))
    for at, (name, values) in enumerate(zip(names.attributes, names.values, strict=True)):
        column = declared.index(name) if declared.count(name) == 1 else None
        if column is None or bool(own.values[column]) != bool(values):
            kind = "discrete" if values else "continuous"
            raise RegistaError(f"{_beside(path, '.names')}: the tree needs a {kind} {name!r}")
        rows[:, at] = cells = table.rows[:, column]
        used = {value: code for code, value in enumerate(own.values[column]) if code in cells}
        for value, code in value_codes(used, name, values, remark).items():
            rows[cells == used[value], at] = code
    return Table(rows, class_names(table.classes, names.classes))


def companion_test(path: Path) -> Path | None:
    """The `.test` file that goes with a `.data` file, if there is one."""
    if path.suffix.lower() not in (".data", ".names"):
        return None
    return test if (test := _beside(path, ".test")).is_file() else None
