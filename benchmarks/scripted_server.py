"""Drives an rcssserver in lockstep: six players, a coach, a trainer and a monitor."""

import os
import re
import select
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from regista.matches.rcssserver import HOST, Ports, find_rcssserver, free_ports
from regista.soccer.errors import RegistaError

PLAYERS = ("l1", "l2", "l3", "r1", "r2", "r3")  # the right team's goalie wears 3
GOALIES = ("l1", "r3")
PATIENCE = 1.0  # seconds; after 1.25 the server steps without us
_STATE = re.compile(r"\(\([lr] [123]\) \d+ (\w+)")


class Session:
    """`lines` is the transcript: `who > sent`, `who < received`, and `step` between cycles."""

    def __init__(self, ports: Ports, stack: ExitStack) -> None:
        self.lines: list[str] = []
        self.latest: dict[tuple[str, str], str] = {}  # by receiver and first word
        self._ports, self._stack = ports, stack
        self._sockets: dict[str, socket.socket] = {}
        self._addresses: dict[str, tuple[str, int]] = {}

    def join(self) -> None:
        self._connect("trainer", self._ports.trainer, "(init (version 19))", tries=50)
        for who in PLAYERS:
            goalie = " (goalie)" if who in GOALIES else ""
            self._connect(who, self._ports.player, f"(init {who[0].upper()} (version 19){goalie})")
        self._connect("coach", self._ports.coach, "(init L (version 19))")
        self._connect("monitor", self._ports.player, "(dispinit version 5)")
        for who in PLAYERS:
            self._post(who, "(change_view narrow)(done)")  # puts everyone's sights in step
        time.sleep(0.4)
        self._drain()
        self.lines = [line for line in self.lines if line.startswith("l1 < (player_type")]

    def send(self, who: str, text: str, last: bool = False) -> None:
        """Wait for an answer, so that the server takes commands in the transcript's order.

        There is none for a monitor, nor for the `last` command of a player who is sent off.
        """
        self.lines.append(f"{who} > {text}")
        if who == "monitor" or last:
            self._post(who, text)
            time.sleep(0.1)
            if last:
                self.hang_up(who)
        elif who in PLAYERS:
            self._post(who, text + "(score)")
            self._await(who, "(score")
        else:
            self._post(who, text)
            self._await(who, "(ok", "(warning", "(error")

    def step(self, cycles: int = 1) -> None:
        for _ in range(cycles):
            self.lines.append("step")
            for who in PLAYERS:
                self._post(who, "(done)")
            for who in PLAYERS:
                if who in self._sockets:
                    self._await(who, "(think")
            self._drain()

    def hang_up(self, who: str) -> None:
        """Stop waiting for a player who has left the pitch."""
        del self._sockets[who]

    def _connect(self, who: str, port: int, greeting: str, tries: int = 1) -> None:
        link = self._stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        link.bind((HOST, 0))
        self._sockets[who], self._addresses[who] = link, (HOST, port)
        for _ in range(tries):
            self._post(who, greeting)
            if select.select([link], [], [], PATIENCE)[0]:
                self._receive(who)
                return
        raise RegistaError(f"rcssserver does not answer the {who}")

    def _post(self, who: str, text: str) -> None:
        if who in self._sockets:
            self._sockets[who].sendto(text.encode() + b"\0", self._addresses[who])

    def _await(self, who: str, *openings: str) -> None:
        while select.select([self._sockets[who]], [], [], PATIENCE)[0]:
            if self._receive(who).startswith(openings):
                return
        raise RegistaError(f"rcssserver sent {who} no {openings[0]}) in time")

    def _drain(self) -> None:
        for who, link in self._sockets.items():
            while select.select([link], [], [], 0)[0]:
                self._receive(who)

    def _receive(self, who: str) -> str:
        data, self._addresses[who] = self._sockets[who].recvfrom(8192)
        text = data.rstrip(b"\0\n").decode()
        kind = text[1:].split(" ")[0].rstrip(")")
        self.latest[who, kind] = text
        if kind == "show":
            self.lines.append(f"{who} < (states {' '.join(_STATE.findall(text))})")
        elif _is_kept(who, kind, text):
            self.lines.append(f"{who} < {text}")
        return text


def _is_kept(who: str, kind: str, text: str) -> bool:
    """One copy is enough of what everyone is told."""
    if kind in ("fullstate", "player_type", "change_player_type") or " referee " in text:
        return who == "l1"
    return kind in ("warning", "error") or (who in PLAYERS and kind not in ("think", "score", "ok"))


@contextmanager
def scripted_server(settings: dict[str, object]) -> Iterator[Session]:
    ports = free_ports()
    options = {
        "server::port": ports.player,
        "server::coach_port": ports.trainer,
        "server::olcoach_port": ports.coach,
        "server::synch_mode": "true",
        "server::game_logging": "false",
        "server::text_logging": "false",
    } | settings
    words = [find_rcssserver(None), *(f"{key}={value}" for key, value in options.items())]
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())  # no server.conf of the user's
        quiet, environment = subprocess.DEVNULL, os.environ | {"HOME": home}
        server = subprocess.Popen(words, cwd=home, env=environment, stdout=quiet, stderr=quiet)
        stack.enter_context(server)
        stack.callback(server.kill)
        session = Session(ports, stack)
        session.join()
        yield session
