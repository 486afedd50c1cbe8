"""Rows from either kind of file: C4.5's own, or CSV."""

from pathlib import Path

import numpy as np

from ...soccer.errors import RegistaError
from .csv_files import CsvOptions, read_csv, read_training_csv
from .data_files import Names, Table, read_names, read_rows

_OWN_SUFFIXES = (".data", ".test", ".names")


def _read_own(path: Path) -> tuple[Names, Table]:
    path = path.with_suffix(".data") if path.suffix == ".names" else path
    path.stat()  # if both files are missing, name the one that was asked for
    names = read_names(path.with_suffix(".names"))
    rows, labels = read_rows(path, names)
    return names, Table(rows, [names.classes[label] for label in labels])


def read_training_table(path: Path, options: CsvOptions) -> tuple[Names, Table]:
    if path.suffix not in _OWN_SUFFIXES:
        names, table = read_training_csv(path, options)
    elif options.discrete or options.ignore:
        raise RegistaError(f"{path}: its .names file says which columns are discrete or ignored")
    else:
        names, table = _read_own(path)
    if not len(table.rows) or not names.attributes:
        raise RegistaError(f"{path}: there are no rows, or no attributes, to learn from")
    return names, table


def read_table(path: Path, names: Names, options: CsvOptions) -> Table:
    """Rows of the attributes in `names`, for a tree that is already fitted."""
    if path.suffix not in _OWN_SUFFIXES:
        return read_csv(path, names, options)
    own, table = _read_own(path)
    rows = np.empty((len(table.rows), len(names.attributes)))
    for at, (name, values) in enumerate(zip(names.attributes, names.values, strict=True)):
        column = own.attributes.index(name) if name in own.attributes else None
        if column is None or bool(own.values[column]) != bool(values):
            kind = "discrete" if values else "continuous"
            raise RegistaError(f"{path.with_suffix('.names')}: the tree needs a {kind} {name!r}")
        rows[:, at] = table.rows[:, column]
        for code, value in enumerate(own.values[column]):
            rows[table.rows[:, column] == code, at] = (
                values.index(value) if value in values else np.nan
            )
    return Table(rows, table.classes)


def companion_test(path: Path) -> Path | None:
    """The `.test` file that goes with a `.data` file, if there is one."""
    test = path.with_suffix(".test")
    return test if path.suffix in (".data", ".names") and test.is_file() else None
