"""The entries of a game log in JSON.

rcssserver 19 writes `{"show": {"time": 1, ...}}`, and 18 writes `{"type": "show", "time": 1, ...}`.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Annotated

from msgspec import DecodeError, Meta, Struct
from msgspec.json import Decoder, decode, encode
from msgspec.structs import astuple

from ..soccer.records import Floats
from .log_files import check_count
from .show_line import BALL, LARGEST, PLAYERS, VY, X

MAX_ENTRIES = 1_000_000

_ENTRY = re.compile(
    rb'\{\s*(?:"type"\s*:\s*"(\w+)"|'
    rb'"(?:show|playmode|team|msg|team_graphic|server_param|player_param|player_type)"\s*:)'
)
_NESTED_COUNTS = re.compile(rb'"count"\s*:\s*\{([^{}]*)\}')

Parameters = dict[str, float | bool | str]
_Whole = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
_Real = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]


class _Ball(Struct):
    x: _Real
    y: _Real
    vx: _Real
    vy: _Real


class _Player(Struct, gc=False):
    """In the order of a frame's columns."""

    unum: _Whole
    type: _Whole
    state: _Whole
    x: _Real
    y: _Real
    vx: _Real
    vy: _Real
    body: _Real
    neck: _Real
    stamina: _Real
    kick: _Whole
    dash: _Whole
    turn: _Whole
    catch: _Whole
    move: _Whole
    turn_neck: _Whole
    change_view: _Whole
    say: _Whole
    tackle: _Whole
    pointto: _Whole
    attentionto: _Whole


class Show(Struct):
    time: Annotated[int, Meta(ge=0, lt=10**7)]
    ball: _Ball
    players: Annotated[list[_Player], Meta(min_length=PLAYERS, max_length=PLAYERS)]

    def fill(self, frame: Floats) -> None:
        frame[:PLAYERS] = [astuple(player) for player in self.players]
        frame[BALL, X : VY + 1] = astuple(self.ball)


class PlayMode(Struct):
    mode: Annotated[str, Meta(max_length=40)]


class Team(Struct):
    name: str | None = None
    score: int = 0
    pen_score: int | None = None


class Teams(Struct, rename={"left": "l", "right": "r"}):
    left: Team
    right: Team


class Entry(Struct):
    show: Show | None = None
    playmode: PlayMode | None = None
    team: Teams | None = None
    server_param: Parameters | None = None
    player_type: Parameters | None = None


def read_entries(path: Path, text: bytes) -> Iterator[Entry | None]:
    """Each is decoded alone, so that a damaged one, which gives None, costs no other."""
    decoder = Decoder(Entry)
    starts = [(found.start(), found[1]) for found in islice(_ENTRY.finditer(text), MAX_ENTRIES + 1)]
    check_count(path, len(starts), MAX_ENTRIES, "entries")
    for (start, kind), (end, _) in pairwise([*starts, (len(text), b"")]):
        entry = text[start:end].rstrip(b",] \t\r\n")
        try:
            yield decoder.decode(_from_version_18(kind, entry) if kind else entry)
        except (DecodeError, LookupError, TypeError, ValueError, RecursionError):
            yield None


def _from_version_18(kind: bytes, entry: bytes) -> bytes:
    if kind == b"team":
        entry = encode({team["side"]: team for team in decode(entry)["teams"]})
    elif kind in (b"server_param", b"player_type"):
        fields = decode(entry)
        entry = encode(fields.pop("params", {}) | fields)
    return b'{"%b":%b}' % (kind, _NESTED_COUNTS.sub(rb"\1", entry))
