"""The server's sockets: three doors to knock on, and a line of its own for each client."""

import selectors
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress

from ...protocol.scanner import DATAGRAM_LIMIT
from ...soccer.errors import RegistaError

Address = tuple[str, int]


class Switchboard:
    """Each socket is read once a round, so that a flood on one cannot starve the others."""

    def __init__(self, host: str) -> None:
        self._host = host
        self._selector = selectors.DefaultSelector()

    def open(self, port: int, on_readable: Callable[[], None]) -> socket.socket:
        opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            opened.bind((self._host, port))
        except (OSError, TypeError) as error:
            opened.close()
            reason = getattr(error, "strerror", error)
            raise RegistaError(f"cannot listen on {self._host}:{port}: {reason}") from None
        opened.setblocking(False)
        self._selector.register(opened, selectors.EVENT_READ, on_readable)
        return opened

    def hang_up(self, line: socket.socket) -> None:
        self._selector.unregister(line)
        line.close()

    def serve(self, seconds: float) -> None:
        """Sleep until something arrives or the time is up, and handle it."""
        for key, _ in self._selector.select(seconds):
            key.data()

    def close(self) -> None:
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()  # type: ignore[union-attr]
        self._selector.close()


def text_of(datagram: bytes) -> str:
    return datagram.partition(b"\0")[0].decode("latin-1")


class Door:
    """A port for `init`. `greet` admits the sender, or gives the error to answer with."""

    def __init__(
        self, board: Switchboard, port: int, greet: Callable[[str, Address], str | None]
    ) -> None:
        self._greet = greet
        self._socket = board.open(port, self._answer)
        self.port: int = self._socket.getsockname()[1]

    def _answer(self) -> None:
        try:
            datagram, sender = self._socket.recvfrom(DATAGRAM_LIMIT)
        except OSError:
            return
        if datagram and (error := self._greet(text_of(datagram).removesuffix("\n"), sender)):
            with suppress(OSError):
                self._socket.sendto(f"(error {error})\0".encode(), sender)


class Client:
    """Hears nobody but the address that was admitted."""

    def __init__(self, board: Switchboard, address: Address) -> None:
        self.address = address
        self.connected = True
        self._board = board
        self._socket = board.open(0, self._read)
        self._unreachable = False
        try:
            self._socket.connect(address)
        except OSError:
            self._unreachable = True

    def handle(self, datagram: bytes) -> None:
        raise NotImplementedError

    def hang_up(self) -> None:
        if self.connected:
            self.connected = False
            self._board.hang_up(self._socket)

    def leave(self) -> None:
        """Hang up, and give up its place."""
        self.hang_up()

    def leave_if_unreachable(self) -> None:
        if self._unreachable:
            self.leave()

    def send(self, datagram: bytes | memoryview) -> None:
        """The datagram must end in its NUL."""
        try:
            self._socket.send(datagram)
        except ConnectionError:
            self._unreachable = True
        except OSError:
            pass  # lost, as any datagram may be

    def say(self, message: str) -> None:
        self.send(message.encode(errors="replace") + b"\0")

    def say_all(self, messages: Iterable[str]) -> None:
        for message in messages:
            self.say(message)

    def _read(self) -> None:
        try:
            datagram = self._socket.recv(DATAGRAM_LIMIT)
        except BlockingIOError:
            return
        except OSError:
            self.leave()
            return
        if datagram:
            self.handle(datagram)
