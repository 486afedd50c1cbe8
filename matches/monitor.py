"""What a monitor sees, one scene a cycle: from a server, a growing log or a game in process."""

import re
import select
import socket
import time
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ..protocol.scanner import DATAGRAM_LIMIT
from ..protocol.show_line import BALL, COLUMNS, scan_show
from ..simulator.show import MONITOR_MODE_NAMES, Show
from ..simulator.state import Game
from ..soccer.errors import RegistaError
from ..soccer.records import Floats

SILENCE_SECONDS = 3.0  # after which the server is greeted again

_MODE_NUMBER = re.compile(rb"\(show \d+ \(pm (\d\d?)\)")
_MODE_NAME = re.compile(rb"\(playmode \d+ (\w+)\)")
_TEAMS = re.compile(
    rb"\((?:tm|team \d+) (\S+) (\S+) (\d{1,6}) (\d{1,6})(?: (\d{1,6}) \d+ (\d{1,6}) \d+)?\)"
)


class Scene(NamedTuple):
    """Pairs are left first. `rows` has the rows and columns of `protocol.show_line`."""

    time: int
    mode: str
    teams: tuple[str, str]
    goals: tuple[int, int]
    penalties: tuple[int, int]
    rows: Floats


class SceneReader:
    """For a monitor's messages, and for the lines of a text log."""

    def __init__(self) -> None:
        self._scene = Scene(0, "before_kick_off", ("null", "null"), (0, 0), (0, 0), np.zeros(0))

    def read(self, line: bytes) -> Scene | None:
        scene = self._scene
        if named := _MODE_NAME.match(line):
            scene = scene._replace(mode=named[1].decode())
        if (number := _MODE_NUMBER.match(line)) and 0 < int(number[1]) <= len(MONITOR_MODE_NAMES):
            scene = scene._replace(mode=MONITOR_MODE_NAMES[int(number[1]) - 1])
        if teams := _TEAMS.search(line, endpos=200):
            left, right = (name.decode(errors="replace") for name in teams.group(1, 2))
            a, b, c, d = map(int, teams.groups(b"0")[2:])
            scene = scene._replace(teams=(left, right), goals=(a, b), penalties=(c, d))
        self._scene, rows = scene, np.zeros((BALL + 1, COLUMNS))
        cycle = scan_show(np.frombuffer(line, np.uint8), rows) if line.startswith(b"(show ") else -1
        return scene._replace(time=cycle, rows=rows) if cycle >= 0 else None


class Camera:
    def __init__(self, game: Game, teams: tuple[str, str]) -> None:
        self._show, self._teams, self._reader = Show(game), teams, SceneReader()

    def scene(self) -> Scene:
        scene = self._reader.read(self._show.for_monitor(self._teams))
        assert scene is not None
        return scene


class Monitor:
    """A connection that only looks on. It waits for a server that starts late, or starts again."""

    def __init__(self, host: str, port: int) -> None:
        self.where = f"{host}:{port}"
        try:
            self._door = socket.getaddrinfo(host, port, socket.AF_INET)[0][4]
        except (OSError, UnicodeError) as error:
            raise RegistaError(f"cannot find the host {host!r}: {error}") from error
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        self._reader = SceneReader()
        self._server: tuple[str, int] | None = None  # it answers from a port of its own
        self._greet()

    @property
    def connected(self) -> bool:
        return self._server is not None

    def scenes(self) -> list[Scene]:
        """Those that have arrived since the last call."""
        scenes = []
        while select.select([self._socket], [], [], 0.0)[0]:
            datagram, sender = self._socket.recvfrom(DATAGRAM_LIMIT)
            if sender == self._server or (not self._server and sender[0] == self._door[0]):
                self._server, self._heard = sender, time.monotonic()
                scenes.append(self._reader.read(datagram.rstrip(b"\0")))
        if time.monotonic() - self._heard > SILENCE_SECONDS:
            self._leave()
            self._greet()
        return [scene for scene in scenes if scene]

    def close(self) -> None:
        self._leave()
        self._socket.close()

    def _greet(self) -> None:
        self._heard = time.monotonic()
        with suppress(OSError):
            self._socket.sendto(b"(dispinit version 5)\0", self._door)

    def _leave(self) -> None:
        if self._server:
            with suppress(OSError):
                self._socket.sendto(b"(dispbye)\0", self._server)
        self._server = None
