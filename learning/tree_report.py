"""Fitting trees to a user's table, with the figures that C4.5 reports."""

import time
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..config.yaml_file import read_yaml
from ..soccer.errors import RegistaError
from .c45.data_files import Names, Table
from .class_trees import fit_trees
from .cleansing import consistent_rows
from .named_trees import NamedTrees, predict_names
from .taxonomy import Taxonomy, taxonomy


class Report(NamedTuple):
    size: int
    unpruned_size: int
    train_cases: int
    train_errors: int  # on every row, cleansed or not
    test_cases: int | None
    test_errors: int | None
    cleansed_rows: int
    fit_seconds: float


def _as_text(declared: Any) -> Any:
    """A table's classes are text, even where YAML sees a number."""
    if isinstance(declared, dict):
        return {_as_text(name): _as_text(below) for name, below in declared.items()}
    if isinstance(declared, bool):
        raise RegistaError("put quotes around classes such as yes, no, on, off, true and false")
    if isinstance(declared, list):
        return [_as_text(item) for item in declared]
    return None if declared is None else str(declared)


def read_taxonomy(path: Path, table: Table) -> Taxonomy:
    """A YAML tree of classes, which must hold all of the table's."""
    declared = read_yaml(path)
    try:
        classes = taxonomy(_as_text(declared))
    except RegistaError as error:
        raise RegistaError(f"{path}: {error}") from None
    if missing := set(table.classes) - set(classes.labels):
        raise RegistaError(f"{path}: the data's class {min(missing, key=str)!r} is not a leaf here")
    return classes


def doubts(names: Names, table: Table) -> Iterator[str]:
    """Signs that a table does not say what its author meant."""
    columns = zip([*names.attributes, "the class"], [*names.values, names.classes], strict=True)
    for column, values in columns:
        spellings: dict[str, str] = {}
        for value in values:
            plain = unicodedata.normalize("NFKC", value).casefold().rstrip(".")
            if (first := spellings.setdefault(plain, value)) != value:
                yield f"{column}: {first!r} and {value!r} count as different values"
        if len(values) > max(5, len(table.rows) / 2):
            yield f"{column} has {len(values):,} different values in {len(table.rows):,} rows"


def count_errors(table: Table, predicted: list[str]) -> tuple[int | None, int | None]:
    """The rows whose class is given, and the errors among them. None if there are no such rows."""
    pairs = zip(table.classes, predicted, strict=True)
    wrong = [given != answer for given, answer in pairs if given is not None]
    return (len(wrong), sum(wrong)) if wrong else (None, None)


def fit_table(
    names: Names,
    train: Table,
    test: Table | None,
    classes: Taxonomy | None,
    cleanse: bool,
    **options: Any,
) -> tuple[NamedTrees, Report]:
    """`options` are those of `fit_tree`."""
    classes = classes or taxonomy(names.classes)
    index = {name: label for label, name in enumerate(classes.labels)}
    rows, labels = train.rows, np.array([index[name] for name in train.classes])
    if cleanse:
        kept = consistent_rows(rows, labels, classes, value_counts=names.value_counts)
        rows, labels = rows[kept], labels[kept]
    options["value_counts"] = names.value_counts
    unpruned = fit_trees(rows, labels, classes, **options | {"prune": False})  # this one compiles
    start = time.perf_counter()
    model = fit_trees(rows, labels, classes, **options)
    seconds = time.perf_counter() - start
    trees = NamedTrees(model, names._replace(classes=classes.labels))
    _, errors = count_errors(train, predict_names(trees, train.rows))
    tested = count_errors(test, predict_names(trees, test.rows)) if test else (None, None)
    total = len(train.rows)
    figures = model.size, unpruned.size, total, errors or 0, *tested, total - len(rows), seconds
    return trees, Report(*figures)
