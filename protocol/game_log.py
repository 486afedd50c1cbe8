"""Reads a game log (.rcg) into arrays: the text versions 4 to 6, and JSON.

Everything is in the server's frame. Players 0 to 10 are the left team and 11 to 21 the right.
"""

import re
from dataclasses import dataclass, field
from enum import IntFlag
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..soccer.errors import RegistaError
from ..soccer.records import Floats, Ints
from .json_log import Entry, Parameters, read_entries
from .log_files import check_count, read_log_bytes, whole_lines
from .show_line import (
    BALL,
    BODY,
    COLUMNS,
    COUNTS,
    NECK,
    PLAYERS,
    STAMINA,
    STATE,
    TYPE,
    VX,
    X,
    scan_show,
)

COUNTERS = (
    "kick", "dash", "turn", "catch", "move", "turn_neck",
    "change_view", "say", "tackle", "pointto", "attentionto",
)  # fmt: skip
MAX_FRAMES = 100_000  # a match has about 7,000
MAX_LINES = 1_000_000
TEXT_VERSIONS = (b"ULG4", b"ULG5", b"ULG6")
# Version 1 has no heading: it starts with the code of a frame or of a message.
BINARY_VERSIONS = {b"\0\1": 1, b"\0\2": 1, b"ULG\2": 2, b"ULG\3": 3}

_PARAMETER = re.compile(rb"\((\w{1,80}) (-?\d+(?:\.\d+)?(?:e[-+]\d+)?)\)")
_PLAY_MODE = re.compile(rb"\(playmode \d+ (\w{1,40})\)")
_TEAMS = re.compile(
    rb"\(team \d+ (\S+) (\S+) (\d{1,9}) (\d{1,9})(?: (\d{1,9}) \d+ (\d{1,9}) \d+)?\)"
)


class State(IntFlag):
    """What the server notes about a player in each frame."""

    PRESENT = 0x1
    KICK = 0x2
    KICK_FAILED = 0x4
    GOALIE = 0x8
    CATCH = 0x10
    CATCH_FAILED = 0x20
    BALL_TO_PLAYER = 0x40  # always comes with the next
    BALL_COLLISION = 0x400
    PLAYER_COLLISION = 0x800
    TACKLE = 0x1000
    TACKLE_FAILED = 0x2000
    BACK_PASS = 0x4000
    FREE_KICK_FAULT = 0x8000
    POST_COLLISION = 0x10000
    FOULED = 0x20000
    YELLOW_CARD = 0x40000
    RED_CARD = 0x80000
    ILLEGAL_DEFENCE = 0x100000


@dataclass
class Header:
    """What a log says apart from its frames. Pairs are left first."""

    teams: tuple[str, str] = ("null", "null")
    score: tuple[int, int] = (0, 0)
    penalties: tuple[int, int] | None = None
    server_params: dict[str, float] = field(default_factory=dict)
    player_types: list[dict[str, float]] = field(default_factory=list)  # each has its "id"
    dropped: list[str] = field(default_factory=list)  # a sentence for each part not read


@dataclass(frozen=True)
class Play:
    """The part of a log that tells the story of a match: one row per frame.

    The time repeats while the clock is stopped.
    """

    header: Header
    time: Ints
    mode: NDArray[np.str_]  # the server's names, such as "kick_in_l"
    ball: NDArray[np.complex128]
    # These have a column per player.
    stamina: Floats
    state: Ints
    counters: dict[str, Ints]  # commands executed so far, by the names in COUNTERS

    def flagged(self, flags: State) -> NDArray[np.bool_]:
        return self.state & int(flags) != 0


@dataclass(frozen=True)
class GameLog(Play):
    ball_velocity: NDArray[np.complex128]
    # These have a column per player.
    position: NDArray[np.complex128]
    velocity: NDArray[np.complex128]
    body: Floats
    neck: Floats
    type_id: Ints


def read_game_log(path: Path | str) -> GameLog:
    """Read a game log, gzipped or not. `header.dropped` says what was not whole."""
    path, header = Path(path), Header()
    text = read_log_bytes(path, header.dropped)
    if text.startswith(TEXT_VERSIONS):
        check_count(path, text.count(b"(show "), MAX_FRAMES, "frames")
        check_count(path, max(text.count(b"\n"), text.count(b"\r")), MAX_LINES, "lines")
        log = _parse_text(whole_lines(path, text, header.dropped).splitlines(), header)
    elif text.startswith((b"[", b"JSON")):
        check_count(path, text.count(b'"show"'), MAX_FRAMES, "frames")
        log = _parse_json(path, text, header)
    else:
        raise RegistaError(f"{path} {_what_else(text)}")
    if not len(log.time):
        raise RegistaError(f"{path}: the log ends before the first kick-off")
    return log


def _what_else(text: bytes) -> str:
    for start, version in BINARY_VERSIONS.items():
        if text.startswith(start):
            return f"is a binary game log (version {version}); versions 4 to 6 and JSON can be read"
    if re.match(rb"\d+,\d+\t", text):
        return "is a command log; give the game log (.rcg) of the same name"
    return "is not a game log: it does not start with ULG4, ULG5, ULG6 or a JSON array"


def _parse_json(path: Path, text: bytes, header: Header) -> GameLog:
    frames = np.zeros((text.count(b'"show"'), BALL + 1, COLUMNS))
    times: list[int] = []
    modes, mode, damaged, whole = [], "before_kick_off", 0, True
    for entry in read_entries(path, text):
        damaged, whole = damaged + (not whole), entry is not None
        if entry and entry.show:
            entry.show.fill(frames[len(times)])
            times.append(entry.show.time)
            modes.append(mode)
        elif entry and entry.playmode:
            mode = entry.playmode.mode
        elif entry:
            _read_header_entry(entry, header)
    if damaged:
        header.dropped.append(f"damaged entries: {damaged}")
    if not whole:
        header.dropped.append(f"{path.name}: the last line is cut off")
    return _assemble(header, times, modes, frames[: len(times)])


def _read_header_entry(entry: Entry, header: Header) -> None:
    if entry.team:
        left, right = entry.team.left, entry.team.right
        header.teams = left.name or "null", right.name or "null"
        header.score = left.score, right.score
        if left.pen_score is not None or right.pen_score is not None:
            header.penalties = left.pen_score or 0, right.pen_score or 0
    elif entry.server_param:
        header.server_params = _numbers_among(entry.server_param)
    elif entry.player_type:
        header.player_types.append(_numbers_among(entry.player_type))


def _numbers_among(parameters: Parameters) -> dict[str, float]:
    return {name: float(value) for name, value in parameters.items() if not isinstance(value, str)}


def _parse_text(lines: list[bytes], header: Header) -> GameLog:
    frames = np.zeros((sum(line.startswith(b"(show ") for line in lines), BALL + 1, COLUMNS))
    times: list[int] = []
    modes, mode, damaged = [], "before_kick_off", []
    for number, line in enumerate(lines, start=1):
        if line.startswith(b"(show "):
            time = scan_show(np.frombuffer(line, np.uint8), frames[len(times)])
            if time < 0:
                damaged.append(number)
            else:
                times.append(time)
                modes.append(mode)
        elif change := _PLAY_MODE.match(line):
            mode = change[1].decode()
        else:
            _read_header_line(line, header)
    if damaged:
        header.dropped.append(f"damaged frames: {len(damaged)}, the first on line {damaged[0]}")
    return _assemble(header, times, modes, frames[: len(times)])


def _read_header_line(line: bytes, header: Header) -> None:
    if teams := _TEAMS.match(line):
        header.teams = teams[1].decode(errors="replace"), teams[2].decode(errors="replace")
        header.score = int(teams[3]), int(teams[4])
        if teams[5]:
            header.penalties = int(teams[5]), int(teams[6])
    elif line.startswith(b"(server_param "):
        header.server_params = _numbers_in(line)
    elif line.startswith(b"(player_type "):
        header.player_types.append(_numbers_in(line))


def _numbers_in(line: bytes) -> dict[str, float]:
    return {name.decode(): float(value) for name, value in _PARAMETER.findall(line)}


def _assemble(header: Header, times: list[int], modes: list[str], frames: Floats) -> GameLog:
    position = frames[..., X] + 1j * frames[..., X + 1]
    velocity = frames[..., VX] + 1j * frames[..., VX + 1]
    players = frames[:, :PLAYERS]
    return GameLog(
        header,
        time=np.array(times, np.int64),
        mode=np.array(modes, np.str_),
        ball=position[:, BALL],
        ball_velocity=velocity[:, BALL],
        position=position[:, :PLAYERS],
        velocity=velocity[:, :PLAYERS],
        body=players[..., BODY].copy(),
        neck=players[..., NECK].copy(),
        type_id=players[..., TYPE].astype(np.int64),
        stamina=players[..., STAMINA].copy(),
        state=players[..., STATE].astype(np.int64),
        counters={n: players[..., COUNTS + i].astype(np.int64) for i, n in enumerate(COUNTERS)},
    )
