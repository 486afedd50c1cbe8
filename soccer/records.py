"""Records: state declared once as an annotated class, and stored as one flat numpy value.

    class Squad:
        formed: bool
        ball: Vec
        players: Annotated[list[Player], 11]     # a fixed row of records or scalars
        distances: Annotated[Floats, 11, 11]     # a fixed numpy array
        substitutions: int = 3                   # `new` fills this in; the rest start at zero

Compiled code and Python both read `squad.players[3].stamina`, and mypy checks the names.
"""

from functools import cache
from itertools import accumulate
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Record = TypeVar("Record")

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Points = NDArray[np.complex128]
Ints = NDArray[np.int64]
Int32s = NDArray[np.int32]
Bytes = NDArray[np.uint8]

_SCALARS = {bool: np.bool_, int: np.int64, float: np.float64, complex: np.complex128}


def _field_type(hint: Any) -> np.dtype:
    if get_origin(hint) is Annotated:
        inner, *notes = get_args(hint)
        shape = tuple(note for note in notes if isinstance(note, int))
        return np.dtype((_field_type(inner), shape))
    if get_origin(hint) is list:
        return _field_type(get_args(hint)[0])
    if get_origin(hint) is NDArray:  # from numpy 2.5; before, it stands for the next
        return np.dtype(get_args(hint)[0])
    if get_origin(hint) is np.ndarray:
        return np.dtype(get_args(get_args(hint)[1])[0])
    if issubclass(hint, np.generic):
        return np.dtype(hint)
    for scalar, stored in _SCALARS.items():
        if issubclass(hint, scalar):
            return np.dtype(stored)
    return layout(hint)


@cache
def layout(declaration: type) -> np.dtype:
    """The numpy dtype of a record class."""
    hints = get_type_hints(declaration, include_extras=True)
    if hidden := [name for name in hints if hasattr(np.record, name)]:
        raise TypeError(f"{declaration.__name__}: numpy's own attributes would hide {hidden}")
    formats = [_field_type(hint) for hint in hints.values()]
    # numpy's `align` loses track of nested records, so each field starts on a word of its own.
    *offsets, size = accumulate((-(-field.itemsize // 8) * 8 for field in formats), initial=0)
    fields = {"names": list(hints), "formats": formats, "offsets": offsets, "itemsize": size}
    return np.dtype((np.record, cast(Any, fields)))


def _fill_defaults(rows: np.ndarray, declaration: type) -> None:
    for name, hint in get_type_hints(declaration).items():
        if rows[name].dtype.names:
            _fill_defaults(rows[name], get_args(hint)[0] if get_origin(hint) else hint)
        elif isinstance(default := getattr(declaration, name, None), int | float | complex):
            rows[name] = default


@cache
def _blank(declaration: type) -> np.ndarray:
    row = np.zeros(1, layout(declaration))
    _fill_defaults(row, declaration)
    return row.view(np.uint8)


def new_rows(declaration: type[Record], count: int) -> list[Record]:
    """An array of fresh records. It is typed as a list so that mypy knows its elements."""
    kind: type = declaration
    return cast(list[Record], np.tile(_blank(kind), count).view(layout(kind)))


def new(declaration: type[Record]) -> Record:
    """A fresh record with its defaults."""
    return new_rows(declaration, 1)[0]


def raw_bytes(record: object) -> Bytes:
    """A writable view of a record's memory: copy it to save the record, assign to restore it."""
    return np.asarray(record).reshape(1).view(np.uint8)
