"""The keys of a team file, by their dotted names, and the values that each one takes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from ..soccer.errors import RegistaError
from ..soccer.spelling import as_declared, closest
from .presets import Preset
from .team import TeamFile


class Key(NamedTuple):
    kind: Any  # one of msgspec's descriptions of a type
    meaning: str

    @property
    def is_section(self) -> bool:
        return isinstance(self.kind, inspect.StructType | inspect.DictType)


def _keys_of(struct: Any, prefix: str = "") -> Iterator[tuple[str, Key]]:
    for field in struct.fields:
        key = Key(field.type, "")
        if isinstance(field.type, inspect.Metadata):
            key = Key(field.type.type, (field.type.extra_json_schema or {})["description"])
        yield prefix + field.name, key
        if key.is_section:  # the one dict holds changes to a preset
            inner = (
                inspect.type_info(Preset) if isinstance(key.kind, inspect.DictType) else key.kind
            )
            yield from _keys_of(inner, f"{prefix}{field.name}.")


KEYS = dict(_keys_of(inspect.type_info(TeamFile)))  # each section comes before its keys


def keys_in(section: str) -> dict[str, str]:
    """The dotted names, by their last parts. The top of the file is the section ""."""
    parts = {key: key.rpartition(".") for key in KEYS}
    return {name: key for key, (parent, _, name) in parts.items() if parent == section}


def unknown_key(key: str) -> RegistaError:
    """A key may be misspelt, or stand in the wrong section."""
    section, _, name = key.rpartition(".")
    siblings = keys_in(section)
    everywhere = {known.rpartition(".")[2]: known for known in KEYS} | siblings
    if (
        close := as_declared(name, everywhere)
        or closest(name, siblings)
        or closest(name, everywhere)
    ):
        return RegistaError(f"unknown key {key!r}; did you mean {everywhere[close]!r}?")
    return RegistaError(f"unknown key {key!r}; choose from {', '.join(siblings or keys_in(''))}")


def allowed_values(kind: Any) -> str:
    if isinstance(kind, inspect.LiteralType):
        return "one of " + ", ".join(map(str, kind.values))
    if isinstance(kind, inspect.FloatType | inspect.IntType):
        whole = "whole " if isinstance(kind, inspect.IntType) else ""
        return f"a {whole}number from {kind.ge:g} to {kind.le:g}"
    if isinstance(kind, inspect.ListType):
        return "a list such as [a, b]"
    return "true or false" if isinstance(kind, inspect.BoolType) else "text"


def checked_value(value: object, kind: Any, key: str) -> object:
    if value is None:
        if isinstance(kind, inspect.UnionType):
            return None
        raise RegistaError(f"{key} has no value; it must be {allowed_values(kind)}")
    if isinstance(kind, inspect.LiteralType):
        if word := as_declared(value, [*map(str, kind.values)]):
            return word
    elif isinstance(kind, inspect.FloatType | inspect.IntType):
        number: Any = float if isinstance(kind, inspect.FloatType) else int
        try:  # not strictly, so that it may be in quotes
            if kind.ge <= (converted := msgspec.convert(value, number, strict=False)) <= kind.le:
                return converted
        except msgspec.ValidationError:
            pass
    elif isinstance(kind, inspect.BoolType):
        if isinstance(value, bool):
            return value
    elif isinstance(kind, inspect.ListType):
        if isinstance(value, list):
            return [checked_value(item, kind.item_type, f"each of {key}") for item in value]
    elif isinstance(value, str):
        return value
    elif isinstance(value, int | float):
        raise RegistaError(f"{key} must be text: put it in quotes, or YAML reads it as {value}")
    raise RegistaError(f"{key} must be {allowed_values(kind)}, not {value!r}")
