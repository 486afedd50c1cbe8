"""One client's socket: joining a server, then datagrams both ways."""

import select
import socket
import struct
import time
from collections import deque
from contextlib import suppress
from types import TracebackType
from typing import Any, Self

from ...protocol.inbox import Inbox
from ...protocol.senses import Kind
from ...soccer.errors import RegistaError
from ..recordings.transcript import RECEIVED, SENT, TranscriptWriter
from .greeting import Address, Caller

JOIN_SECONDS = 30.0
SILENCE_SECONDS = 8  # the server is taken to be gone; it speaks at least every 1.25 s

_REMEMBERED = 16  # datagrams; more than a cycle brings


class ServerGoneError(RegistaError):
    pass


def say_bye_for(line: tuple[Address, Address]) -> None:
    """From the port of an agent that has died. rcssserver may never notice by itself."""
    own, servers = line
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as heir, suppress(OSError):
        heir.bind(own)
        for _ in range(3):  # in case one is lost
            heir.sendto(b"(bye)\0", servers)


class Link:
    """Says `(bye)` on leaving its `with` block, however that comes about."""

    def __init__(self, host: str, port: int) -> None:
        self.where = f"{host}:{port}"
        try:
            found: Any = socket.getaddrinfo(host, port, socket.AF_INET)[0][4]
        except (OSError, UnicodeError) as error:
            raise RegistaError(f"cannot find the host {host!r}: {error}") from error
        self._door: Address = found
        self.greeting = ""  # the one that the server accepted
        self.backlog: deque[bytes] = deque()  # received before anything that the socket holds
        self.transcript: TranscriptWriter | None = None
        self.repeat_seconds = 0.0  # within which `deliver` takes the same bytes for a duplicate
        self._recent: deque[tuple[bytes, float]] = deque(maxlen=_REMEMBERED)
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._joined = False

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._hang_up()

    def _hang_up(self) -> None:
        with self._socket, suppress(ServerGoneError):
            if self._joined:
                self._joined = False
                self.say("(bye)")

    def leave(self) -> None:
        """Say goodbye, and be ready to join again from another port."""
        self._hang_up()
        self.backlog.clear()
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)

    def join(self, who: str, greeting: str, wait: float) -> bytes:
        """Give the reply to `greeting`, in which `{version}` is filled in; empty if it was lost.

        From now on only the port that answered is heard.
        """
        try:
            answer = Caller(self._socket, self._door, self.where).call(who, greeting, wait)
            self._socket.connect(answer.line)
        except OSError as error:
            raise RegistaError(f"cannot reach {self.where}: {error.strerror}") from error
        self._joined, self.greeting = True, answer.greeting
        self.backlog.extend(answer.earlier)
        # With `settimeout`, Python would poll before every receive.
        limit = struct.pack("ll", SILENCE_SECONDS, 0)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, limit)
        return answer.reply

    @property
    def ends(self) -> tuple[Address, Address]:
        """Ours and the server's, once joined."""
        return self._socket.getsockname(), self._socket.getpeername()

    def ready(self, seconds: float) -> bool:
        """Whether a datagram is waiting, or arrives within that time."""
        return bool(self.backlog or select.select([self._socket], [], [], max(seconds, 0.0))[0])

    def receive(self, buffer: memoryview) -> int:
        """Wait for a datagram, and give its size."""
        size = self._take(buffer)
        if self.transcript:
            self.transcript.add(RECEIVED, bytes(buffer[:size]))
        return size

    def deliver(self, inbox: Inbox[Any]) -> int:
        """Wait for a datagram, hand it to the inbox unless it is a duplicate, and give its Kind."""
        if not self.repeat_seconds:
            return inbox.read(self.receive(inbox.buffer))
        datagram = bytes(inbox.buffer[: self._take(inbox.buffer)])
        now = time.monotonic()
        if any(datagram == earlier and now < until for earlier, until in self._recent):
            return Kind.IGNORED
        self._recent.append((datagram, now + self.repeat_seconds))
        if self.transcript:
            self.transcript.add(RECEIVED, datagram)
        return inbox.read(len(datagram))

    def _take(self, buffer: memoryview) -> int:
        if self.backlog:
            datagram = self.backlog.popleft()
            buffer[: len(datagram)] = datagram
            return len(datagram)
        try:
            return self._socket.recv_into(buffer)
        except OSError as error:
            raise self.gone() from error

    def send(self, datagram: bytes | memoryview) -> None:
        """The datagram must end in its NUL."""
        try:
            self._socket.send(datagram)
        except ConnectionRefusedError as error:
            raise self.gone() from error
        except OSError:
            pass  # lost, as any datagram may be; if the network stays down, silence ends the match
        if self.transcript:
            self.transcript.add(SENT, bytes(datagram))

    def say(self, text: str) -> None:
        self.send(text.encode() + b"\0")

    def gone(self) -> ServerGoneError:
        return ServerGoneError(f"the server at {self.where} has gone")
