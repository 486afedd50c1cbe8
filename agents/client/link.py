"""One client's socket: joining a server, then datagrams both ways."""

import re
import select
import socket
import struct
import time
from contextlib import suppress
from types import TracebackType
from typing import Self

from ...protocol.scanner import DATAGRAM_LIMIT
from ...soccer.errors import RegistaError
from .transcript import RECEIVED, SENT, TranscriptWriter

JOIN_SECONDS = 30.0
SILENCE_SECONDS = 8  # the server is taken to be gone; it speaks at least every 1.25 s
RETRY_SECONDS = 1.0
VERSIONS = (19, 18)

_OLDEST_VERSION = 7  # any server takes this one
_REPLY = re.compile(rb"\(init [\w ]+\)|\(error (\w+)\)")
_BAD_VERSION = "illegal_client_version"
_FULL_OR_BAD_VERSION = "no_more_player_or_goalie_or_illegal_client_version"
_REFUSALS = {
    _BAD_VERSION: "it speaks neither protocol 19 nor 18; use rcssserver 18 or later",
    _FULL_OR_BAD_VERSION: "the team already has eleven players, or already has its goalie",
    "illegal_teamname": "it does not accept that team name",
    "illegal_teamname_or_too_long_teamname": "it does not accept that team name",
    "conflict_with_fixed_teamname": "it keeps that team name for itself; choose another",
    "no_more_team": "two other teams are already there",
    "no_such_team": "no player of that team has joined",
    "already_have_coach": "the team already has a coach",
    "already_have_offline_coach": "it already has a trainer",
    "connected_offline_coach_without_coach_mode": "it needs server::coach_w_referee=true",
}


class ServerGoneError(RegistaError):
    pass


class Link:
    """Says `(bye)` on leaving its `with` block, however that comes about."""

    def __init__(self, host: str, port: int, transcript: TranscriptWriter | None = None) -> None:
        self.where = f"{host}:{port}"
        try:
            self._address = socket.getaddrinfo(host, port, socket.AF_INET)[0][4]
        except (OSError, UnicodeError) as error:
            raise RegistaError(f"cannot find the host {host!r}: {error}") from error
        self._transcript = transcript
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._joined = False

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        with self._socket, suppress(ServerGoneError):
            if self._joined:
                self.say("(bye)")

    def join(self, who: str, greeting: str, wait: float) -> bytes:
        """Give the server's reply to `greeting`, in which `{version}` is filled in."""
        deadline = time.monotonic() + wait
        for version in VERSIONS:
            reply, refusal = self._greet(greeting.format(version=version), deadline)
            if not refusal:
                return reply
            if _BAD_VERSION not in refusal:
                break
        # A player's refusal does not tell a full team from an old server, but this does.
        if refusal == _FULL_OR_BAD_VERSION:
            refusal = self._greet(greeting.format(version=_OLDEST_VERSION), deadline)[1]
        reason = _REFUSALS.get(refusal or _BAD_VERSION, refusal)
        raise RegistaError(f"the server at {self.where} refused {who}: {reason}")

    def _greet(self, greeting: str, deadline: float) -> tuple[bytes, str]:
        """The reply, and the error in it if it is one."""
        while True:
            self._socket.sendto(greeting.encode() + b"\0", self._address)
            retry = time.monotonic() + RETRY_SECONDS
            reply, refusal = self._await_reply(greeting, retry)
            # A coach may have been started before its players.
            if reply and (refusal != "no_such_team" or retry > deadline):
                return reply, refusal
            if retry > deadline:
                raise RegistaError(f"no server answered at {self.where}; is rcssserver running?")
            time.sleep(max(retry - time.monotonic(), 0.0))

    def _await_reply(self, greeting: str, deadline: float) -> tuple[bytes, str]:
        while self.ready(deadline - time.monotonic()):
            datagram, sender = self._socket.recvfrom(DATAGRAM_LIMIT)
            if match := _REPLY.match(datagram):
                if not match[1]:
                    self._settle(sender)
                    self._record(SENT, greeting.encode())
                    self._record(RECEIVED, datagram)
                return datagram, (match[1] or b"").decode()
        return b"", ""

    def _settle(self, address: tuple[str, int]) -> None:
        """From now on only the port that answered is heard."""
        self._socket.connect(address)
        self._joined = True
        # With `settimeout`, Python would poll before every receive.
        limit = struct.pack("ll", SILENCE_SECONDS, 0)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, limit)

    def _record(self, direction: bytes, datagram: bytes | memoryview) -> None:
        if self._transcript:
            self._transcript.add(direction, bytes(datagram))

    def ready(self, seconds: float) -> bool:
        """Whether a datagram is waiting, or arrives within that time."""
        return bool(select.select([self._socket], [], [], max(seconds, 0.0))[0])

    def receive(self, buffer: memoryview) -> int:
        """Wait for a datagram, and give its size."""
        try:
            size = self._socket.recv_into(buffer)
        except OSError as error:
            raise ServerGoneError(f"the server at {self.where} has gone") from error
        if self._transcript:
            self._record(RECEIVED, buffer[:size])
        return size

    def send(self, datagram: bytes | memoryview) -> None:
        """The datagram must end in its NUL."""
        try:
            self._socket.send(datagram)
        except OSError as error:
            raise ServerGoneError(f"the server at {self.where} has gone") from error
        if self._transcript:
            self._record(SENT, datagram)

    def say(self, text: str) -> None:
        self.send(text.encode() + b"\0")
