"""The server's parameters and the player types that a logged game was played with."""

from pathlib import Path

from ..soccer.errors import RegistaError
from ..soccer.params import Rules, default_rules
from .expressions import Expression
from .game_log import Header
from .parameters import read_player_type, read_server_param


def logged_rules(path: Path, header: Header) -> Rules:
    """The path serves only to name the log in an error."""
    rules = default_rules()
    try:
        read_server_param(rules, _as_sent(header.server_params))
        for kind in header.player_types:
            read_player_type(rules, _as_sent(kind))
    except ValueError as error:
        raise RegistaError(f"{path}: a parameter cannot be read: {error}") from None
    return rules


def _as_sent(values: dict[str, float]) -> Expression:
    return [[name, str(value)] for name, value in values.items()]
