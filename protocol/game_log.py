"""Reads rcssserver's logs into arrays: the game log (.rcg) and the command log (.rcl).

Everything is in the server's frame. Players 0 to 10 are the left team and 11 to 21 the right.
"""

import gzip
import re
import zlib
from dataclasses import dataclass, field
from enum import IntFlag
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..soccer.errors import RegistaError
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import Floats, Ints
from .show_line import BALL, BODY, COLUMNS, COUNTS, PLAYERS, STAMINA, STATE, VX, X, scan_show

COUNTERS = (
    "kick", "dash", "turn", "catch", "move", "turn_neck",
    "change_view", "say", "tackle", "pointto", "attentionto",
)  # fmt: skip
TEXT_VERSIONS = (b"ULG4", b"ULG5", b"ULG6")

_PARAMETER = re.compile(rb"\((\w+) (-?\d+(?:\.\d+)?(?:e[-+]\d+)?)\)")
_PLAY_MODE = re.compile(rb"\(playmode \d+ (\w+)\)")
_TEAMS = re.compile(rb"\(team \d+ (\S+) (\S+) (\d+) (\d+)(?: (\d+) \d+ (\d+) \d+)?\)")
_LAST_CYCLE = re.compile(rb"\n(\d+),")
_BODY_COMMAND = re.compile(
    rb'\n(\d+),0\tRecv (\S+_\d+): [^"\n]*?(?:"[^"\n]*"[^"\n]*?)*?'
    rb"\((?:dash|turn|kick|tackle|catch|move) "
)


class State(IntFlag):
    """What the server notes about a player in each frame."""

    PRESENT = 0x1
    KICK = 0x2
    KICK_FAILED = 0x4
    GOALIE = 0x8
    CATCH = 0x10
    CATCH_FAILED = 0x20
    BALL_COLLISION = 0x400
    PLAYER_COLLISION = 0x800
    TACKLE = 0x1000
    TACKLE_FAILED = 0x2000
    FOULED = 0x20000
    YELLOW_CARD = 0x40000
    RED_CARD = 0x80000


@dataclass
class Header:
    """What a log says apart from its frames. Pairs are left first."""

    teams: tuple[str, str] = ("null", "null")
    score: tuple[int, int] = (0, 0)
    penalties: tuple[int, int] | None = None
    server_params: dict[str, float] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)  # a sentence for each part not read


@dataclass(frozen=True)
class GameLog:
    """One row per frame. The time repeats while the clock is stopped."""

    header: Header
    time: Ints
    mode: NDArray[np.str_]  # the server's names, such as "kick_in_l"
    ball: NDArray[np.complex128]
    ball_velocity: NDArray[np.complex128]
    # These have a column per player.
    position: NDArray[np.complex128]
    velocity: NDArray[np.complex128]
    body: Floats
    stamina: Floats
    state: Ints
    counters: dict[str, Ints]  # commands executed so far, by the names in COUNTERS

    def flagged(self, flags: State) -> NDArray[np.bool_]:
        return self.state & int(flags) != 0


def read_game_log(path: Path | str) -> GameLog:
    """Read a text game log, gzipped or not. `header.dropped` says what was not whole."""
    header = Header()
    text = _read_whole_lines(Path(path), header.dropped)
    _check_format(path, text)
    log = _parse_text(text.splitlines(), header)
    if not len(log.time):
        raise RegistaError(f"{path}: the log ends before the first kick-off")
    return log


def command_log_beside(game_log: Path) -> Path | None:
    stem = game_log.name.removesuffix(".gz").removesuffix(".rcg")
    candidates = (game_log.with_name(stem + suffix) for suffix in (".rcl", ".rcl.gz"))
    return next((path for path in candidates if path.is_file()), None)


def read_body_commands(path: Path, log: GameLog) -> NDArray[np.bool_]:
    """By frame and player: whether the server received a body command in that running cycle.

    The rows stop where the command log does.
    """
    columns = {
        f"{team}_{shirt + 1}".encode(): side * TEAM_SIZE + shirt
        for side, team in enumerate(log.header.teams)
        for shirt in range(TEAM_SIZE)
    }
    text = b"\n" + _read_whole_lines(path, log.header.dropped)
    sent = [(int(t), columns[who]) for t, who in _BODY_COMMAND.findall(text) if who in columns]
    cycles, players = np.array(sent, np.int64).reshape(-1, 2).T
    by_cycle = np.zeros((max(log.time.max(), cycles.max(initial=0)) + 1, PLAYERS), np.bool_)
    by_cycle[cycles, players] = True
    end = _LAST_CYCLE.match(text, text.rstrip().rfind(b"\n"))
    return by_cycle[log.time[log.time < (int(end[1]) if end else cycles.max(initial=0))]]


def _read_whole_lines(path: Path, dropped: list[str]) -> bytes:
    text = (_gunzip(path, dropped) if path.suffix == ".gz" else path.read_bytes()).rstrip(b"\0")
    last_line = text[text.rfind(b"\n") + 1 :].strip()
    whole = last_line.endswith(b")") and last_line.count(b"(") == last_line.count(b")")
    if last_line and not whole and b"\n" in text:
        dropped.append(f"{path.name}: the last line is cut off")
        return text[: text.rfind(b"\n") + 1]
    return text


def _gunzip(path: Path, dropped: list[str]) -> bytes:
    pieces = []
    try:
        with gzip.open(path) as file:
            while piece := file.read1(1 << 20):
                pieces.append(piece)
    except EOFError:
        dropped.append(f"{path.name}: the compressed data ends early")
    except (gzip.BadGzipFile, zlib.error) as error:
        raise RegistaError(f"{path}: {error}") from None
    return b"".join(pieces)


def _check_format(path: Path | str, text: bytes) -> None:
    if text.startswith(TEXT_VERSIONS):
        return
    if text.startswith((b"ULG\2", b"ULG\3")):
        found = f"a binary game log (version {text[3]})"
    elif text.startswith(b"["):
        found = "a JSON game log"
    elif text.startswith(b"\x1f\x8b"):
        raise RegistaError(f"{path} is gzipped, so its name must end in .gz")
    else:
        raise RegistaError(f"{path} is not a game log: it does not start with ULG4, ULG5 or ULG6")
    raise RegistaError(f"{path} is {found}; only the text versions 4 to 6 can be read")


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
        header.server_params = {k.decode(): float(v) for k, v in _PARAMETER.findall(line)}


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
        stamina=players[..., STAMINA].copy(),
        state=players[..., STATE].astype(np.int64),
        counters={n: players[..., COUNTS + i].astype(np.int64) for i, n in enumerate(COUNTERS)},
    )
