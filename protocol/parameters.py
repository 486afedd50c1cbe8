"""The messages `server_param`, `player_param` and `player_type`."""

from typing import Any

from ..soccer.params import MAX_PLAYER_TYPES, Rules, place_landmarks
from .expressions import Expression, real, whole

_LARGEST = 2**31


def _named_values(pairs: Expression) -> dict[str, Any]:
    values = {}
    for pair in pairs:
        match pair:
            case [str(name), value]:
                values[name] = value
            case _:
                raise ValueError(f"{pair} is not a name and a value")
    return values


def _assign(record: Any, values: dict[str, Any]) -> None:
    """All of the values that the record has a field for, or none."""
    fields = record.dtype
    numbers = {
        name: real(value) if fields[name].kind == "f" else whole(value, -_LARGEST, _LARGEST)
        for name, value in values.items()
        if name in fields.fields
    }
    for name, number in numbers.items():
        record[name] = number


def read_server_param(rules: Rules, pairs: Expression) -> None:
    _assign(rules.server, _named_values(pairs))
    place_landmarks(rules)


def read_player_param(rules: Rules, pairs: Expression) -> None:
    _assign(rules.player, _named_values(pairs))
    rules.player.player_types = min(max(rules.player.player_types, 1), MAX_PLAYER_TYPES)


def read_player_type(rules: Rules, pairs: Expression) -> None:
    values = _named_values(pairs)
    _assign(rules.types[whole(values.get("id"), 0, MAX_PLAYER_TYPES - 1)], values)
