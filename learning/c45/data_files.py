"""C4.5's own files: `.names` declares the classes and attributes, `.data` and `.test` hold rows.

`|` starts a comment, `?` is an unknown value, and `\\` makes the next character part of a name.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...soccer.errors import RegistaError
from ...soccer.files import read_text
from ...soccer.records import Floats, Ints
from ...soccer.spelling import as_declared, unknown_key_message

MAX_CHARACTERS = 1 << 30

# A name, and what ends it. A period does so only before white space or a comment.
_NAME = re.compile(r"((?:\\.|\.(?![\s|]|$)|[^,:|.\\])*)([,:|.]|\\?$)")


class Names(NamedTuple):
    classes: list[str]
    attributes: list[str]
    values: list[list[str]]  # by attribute; empty for a continuous one
    ignored: list[int]  # the columns of the data that are not attributes

    @property
    def value_counts(self) -> list[int]:
        return [len(values) for values in self.values]


class Table(NamedTuple):
    rows: Floats
    classes: list[str | None]  # by row; None where the file gives none


Remark = Callable[[str], None]


def value_codes(
    found: Iterable[str], attribute: str, values: list[str], remark: Remark
) -> dict[str, float]:
    """A fitted tree's code for each spelling. One that the tree has never seen is unknown."""
    codes = {value: float(code) for code, value in enumerate(values)}
    known = {text: as_declared(text, codes) for text in dict.fromkeys(found)}
    if unseen := [text for text, value in known.items() if value is None]:
        others = f" and {len(unseen) - 1:,} more" if len(unseen) > 1 else ""
        remark(f"{attribute}: the tree has not seen {unseen[0]!r}{others}; taken as unknown")
    return {text: math.nan if value is None else codes[value] for text, value in known.items()}


def attribute_names(headings: list[str], attributes: list[str]) -> list[str | None]:
    """The attribute that each column holds. An exact name wins over one in other letter case."""
    absent = [name for name in attributes if name not in headings]
    return [name if name in attributes else as_declared(name, absent) for name in headings]


def class_names(labels: list[str | None], classes: list[str]) -> list[str | None]:
    """As the tree spells them. Any other stays as it is, and counts as an error."""
    spelt = {label: label and (as_declared(label, classes) or label) for label in set(labels)}
    return [spelt[label] for label in labels]


def _entries(path: Path) -> Iterator[tuple[list[str], str]]:
    """Lists of names, with their place. One runs on past a line that ends in a comma or colon."""
    names: list[str] = []
    where = str(path)
    for number, line in enumerate(read_text(path, MAX_CHARACTERS).split("\n"), 1):
        for text, end in _NAME.findall(line):
            name = re.sub(r"\\(.)", r"\1", " ".join(text.split()))
            if not names:
                where = f"{path}, line {number}"
            if name or end in (",", ":"):
                names.append(name)
            if names and (end == "." or (name and end not in (",", ":"))):
                yield names, where
                names = []
            if end == "|":
                break
    if names:
        yield names, where


def _distinct(names: list[str], where: str) -> list[str]:
    if "" in names or len(set(names)) < len(names):
        raise RegistaError(f"{where}: a name is empty or given twice")
    return names


def read_names(path: Path) -> Names:
    entries = list(_entries(path))
    if len(entries) < 2:
        raise RegistaError(f"{path}: expected the classes, and then a line for each attribute")
    names = Names(_distinct(*entries[0]), [], [], [])
    for column, ((attribute, *values), where) in enumerate(entries[1:]):
        kind = values[0].lower() if len(values) == 1 else None
        if kind == "ignore":
            names.ignored.append(column)
            continue
        if len(values) < 2 and kind != "continuous":
            raise RegistaError(f"{where}: {attribute!r} needs 'continuous', 'ignore' or its values")
        names.attributes.append(attribute)
        _distinct(names.attributes, where)
        names.values.append([] if kind == "continuous" else _distinct(values, where))
    return names


def _index(text: str, choices: list[str], what: str, where: str) -> int:
    if (choice := as_declared(text, choices)) is None:
        raise RegistaError(f"{where}: {unknown_key_message(text, choices, what)}")
    return choices.index(choice)


def _value(text: str, attribute: str, choices: list[str], where: str) -> float:
    if text == "?":
        return math.nan
    if choices:
        return _index(text, choices, f"{attribute} value", where)
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise RegistaError(f"{where}: {attribute} must be a number or ?, not {text!r}")
    return number


def read_rows(path: Path, names: Names) -> tuple[Floats, Ints]:
    """The rows and their classes, as `fit_tree` takes them."""
    rows, labels = [], []
    width = len(names.attributes) + len(names.ignored) + 1
    for fields, where in _entries(path):
        if len(fields) != width:
            fault = f"expected {width} values with the class, found {len(fields)}"
            rule = "commas divide them, and a line that ends in one runs on"
            raise RegistaError(f"{where}: {fault}; {rule}")
        *texts, label = (text for column, text in enumerate(fields) if column not in names.ignored)
        columns = zip(texts, names.attributes, names.values, strict=True)
        rows.append([_value(text, attribute, values, where) for text, attribute, values in columns])
        labels.append(_index(label, names.classes, "class", where))
    shape = len(rows), len(names.attributes)
    return np.array(rows, np.float64).reshape(shape), np.array(labels, np.int64)
