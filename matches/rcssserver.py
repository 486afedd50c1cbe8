"""Runs rcssserver or `regista serve` for one match, and follows its output and its game log."""

import os
import random
import re
import shutil
import socket
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from ..soccer.errors import RegistaError
from .processes import PYTHON, Family

HOST = "127.0.0.1"
START_SECONDS = 30.0
BUILTIN_SERVER = (*PYTHON, "-m", "regista.cli", "serve")
LEAGUE = ("server::nr_extra_halfs=0", "server::penalty_shoot_outs=false")

_OPTION = re.compile(r"((?:server|player|CSVSaver)::\w+|include)=(.+)")
_JOINED = re.compile(r"A new \(v\d+\) (?:player \((\S+) \d+\)|online coach \((\S+)\)) connected")
_SCORE = re.compile(rb"\(team \d+ \S+ \S+ (\d+) (\d+)")
_CYCLE = re.compile(rb"\(show (\d+) ")

_starting = threading.Lock()

Program = str | tuple[str, ...]  # the path of rcssserver, or BUILTIN_SERVER


class Ports(NamedTuple):
    player: int
    trainer: int
    coach: int


def find_rcssserver(given: Path | str | None) -> str:
    program = shutil.which(given or "rcssserver")
    if program is None and given:
        raise RegistaError(f"{given} is not a program that can be run")
    if program is None:
        raise RegistaError(
            "rcssserver is not on PATH: build it from github.com/rcsoccersim/rcssserver, "
            "give --rcssserver PATH, or use --server builtin"
        )
    return str(Path(program).absolute())


def builtin_server(options: Sequence[str]) -> Program:
    """Refuse a bad option, and fill the code cache, before anything is started."""
    from ..simulator.udp.server import rehearse  # a match on rcssserver needs none of it

    rehearse(options)
    return BUILTIN_SERVER


def _reserved_options(ports: Ports) -> dict[str, object]:
    return {
        "server::port": ports.player,
        "server::coach_port": ports.trainer,
        "server::olcoach_port": ports.coach,
        "server::auto_mode": "true",
        "server::connect_wait": 10**9,  # never kick off short of players
        "server::game_logging": "true",
        "server::game_log_fixed": "false",
        "server::game_log_compression": 0,
        "server::game_log_dir": "./",
        "server::text_log_fixed": "false",
        "server::text_log_dir": "./",
    }


def server_options(given: Sequence[str], *, real_time: bool, cup: bool) -> list[str]:
    """The match's settings, followed by the user's, which win."""
    options = [f"server::synch_mode={str(not real_time).lower()}", "server::game_over_wait=20"]
    if not cup:
        options += LEAGUE
    return options + [_checked(option) for option in given]


def _checked(option: str) -> str:
    parts = _OPTION.fullmatch(option)
    if parts is None:
        raise RegistaError(f"--option {option}: expected server::key=value or player::key=value")
    key, value = parts.groups()
    if key in _reserved_options(Ports(0, 0, 0)):
        raise RegistaError(f"--option {option}: the match runner sets {key} itself")
    if key == "server::game_log_version" and value not in ("4", "5", "6"):
        raise RegistaError(f"--option {option}: the match runner reads versions 4, 5 and 6")
    return f"include={Path(value).resolve(strict=True)}" if key == "include" else option


def _are_free(ports: Ports) -> bool:
    try:
        for port in ports:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                probe.bind((HOST, port))
    except OSError:
        return False
    return True


def free_ports() -> Ports:
    """Three in a row, as teams assume, below the range that systems hand out to clients."""
    firsts = range(20000, 32000, 40)
    for first in random.sample(firsts, len(firsts)):
        if _are_free(ports := Ports(first, first + 1, first + 2)):
            return ports
    raise RegistaError("no free UDP ports between 20000 and 32000")


class _Tail:
    """Reads the whole lines that a file has gained."""

    def __init__(self, path: Path) -> None:
        self.path, self.offset = path, 0

    def read(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                file.seek(self.offset)
                text = file.read()
        except FileNotFoundError:
            return b""
        text = text[: text.rfind(b"\n") + 1]
        self.offset += len(text)
        return text


class Server:
    """A running server. `poll` brings the attributes up to date; pairs are left first."""

    def __init__(self, name: str, family: Family, ports: Ports, folder: Path) -> None:
        self.name, self.family, self.ports, self.folder = name, family, ports, folder
        self.names: list[str] = []
        self.players = [0, 0]
        self.coaches = [0, 0]
        self.cycle = 0
        self.score = (0, 0)
        self.late_cycles = 0  # in synch mode: cycles that it stepped without some agent's answer
        self.finished = False
        self._output = _Tail(family.output)
        self._log = _Tail(folder / "incomplete.rcg")

    def poll(self) -> None:
        said = self._output.read().decode(errors="replace")
        for player_of, coach_of in _JOINED.findall(said):
            name = player_of or coach_of
            if name not in self.names:
                self.names.append(name)
            (self.players if player_of else self.coaches)[self.names.index(name)] += 1
        self.late_cycles += said.count("missed a cycle")
        self.finished |= "Game Over" in said
        logged = self._log.read()
        if cycle := _CYCLE.match(logged, max(logged.rfind(b"(show "), 0)):
            self.cycle = int(cycle[1])
        if score := _SCORE.match(logged, max(logged.rfind(b"(team "), 0)):
            self.score = int(score[1]), int(score[2])

    def game_log(self) -> Path:
        return next(self.folder.glob("*.rcg"))

    def await_start(self) -> None:
        """The log is opened just after the ports."""
        deadline = time.monotonic() + START_SECONDS
        while not any(self.folder.glob("*.rcg")):
            if not self.family.members() or time.monotonic() > deadline:
                raise RegistaError(f"{self.name} did not start: {self.complaint()}")
            time.sleep(0.02)

    def complaint(self) -> str:
        """Why it stopped. Its last line may only be the end of its help, or its farewell."""
        said = self.family.output.read_text(encoding="utf-8", errors="replace")
        if found := re.search(r".+(?=\s+Usage: )|.+Exiting.*", said):
            return f"it said {found[0].strip()!r} (see {self.family.output})"
        return self.family.last_words()


@contextmanager
def running_server(
    program: Program, options: Sequence[str], folder: Path, ports: Ports | None = None
) -> Iterator[Server]:
    """Start the server with its logs in `folder`, and with a home of its own for its settings."""
    real = isinstance(program, str)
    name, command = ("rcssserver", [str(program)]) if real else ("regista serve", list(program))
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="regista-"))
        environment = {**os.environ, "HOME": home, "RCSS_CONF_DIR": home}
        family = stack.enter_context(Family(folder / "server.log", environment if real else None))
        with _starting:
            if ports and not _are_free(ports):
                raise RegistaError(
                    f"UDP ports {ports.player} to {ports.coach} are needed, but busy"
                )
            server = Server(name, family, ports or free_ports(), folder)
            reserved = [f"{k}={v}" for k, v in _reserved_options(server.ports).items()]
            family.launch([*command, *options, *reserved], folder)
            server.await_start()
            # Its noise is seeded with the time in whole seconds, which the next must not share.
            if real:
                time.sleep(1.02 - time.time() % 1)
        yield server
