"""The server's parameters and the player types that a logged game was played with."""

import re
from pathlib import Path

from ..soccer.errors import RegistaError
from ..soccer.params import Rules, default_rules
from .game_log import GameLog
from .log_files import read_log_bytes
from .parameters import read_player_type, read_server_param

HEADING_BYTES = 1 << 16  # the start of a log, which holds the player types

# Both match the text logs and the JSON ones.
_PLAYER_TYPE = re.compile(r'player_type[ "].*?"?id"?[ :].*?(?:\)\)|\})', re.DOTALL)
_NAMED_NUMBER = re.compile(r'(\w+)"?[ :]+(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)')


def read_rules(path: Path, log: GameLog) -> Rules:
    rules, heading = default_rules(), read_log_bytes(path, [])[:HEADING_BYTES]
    try:
        read_server_param(rules, [[n, str(v)] for n, v in log.header.server_params.items()])
        for kind in _PLAYER_TYPE.findall(heading.decode(errors="replace")):
            read_player_type(rules, [list(pair) for pair in _NAMED_NUMBER.findall(kind)])
    except ValueError as error:
        raise RegistaError(f"{path}: a parameter cannot be read: {error}") from None
    return rules
