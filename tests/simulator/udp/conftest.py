"""A server that the test steps by hand, and clients that are no more than sockets."""

import socket
from contextlib import ExitStack

import pytest

from regista.simulator.udp.server import Server


class Caller:
    def __init__(self, server, port):
        self.server, self.address = server, ("127.0.0.1", port)
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.setblocking(False)

    def send(self, datagram):
        self.socket.sendto(datagram, self.address)
        self.server.stadium.board.serve(1.0)

    def say(self, text):
        self.send(text.encode() + b"\0")

    def read(self, opening=""):
        """Everything that has arrived, or those messages that start in a certain way."""
        messages = []
        while True:
            try:
                datagram, self.address = self.socket.recvfrom(8192)
            except BlockingIOError:
                return [message for message in messages if message.startswith(opening)]
            assert datagram.index(0) == len(datagram) - 1
            messages.append(datagram[:-1].decode())

    def ask(self, text):
        self.read()
        self.say(text)
        return self.read()


class Ground:
    def __init__(self, server, stack):
        self.server, self.game, self._stack = server, server.stadium.game, stack

    def caller(self, port):
        caller = Caller(self.server, port)
        self._stack.enter_context(caller.socket)
        return caller

    def _admit(self, port, greeting):
        caller = self.caller(port)
        caller.welcome = caller.ask(greeting)
        return caller

    def player(self, team="A", extra="", version=19):
        return self._admit(self.server.ports.player, f"(init {team} (version {version}){extra})")

    def coach(self, team="A"):
        return self._admit(self.server.ports.coach, f"(init {team} (version 19))")

    def trainer(self):
        return self._admit(self.server.ports.trainer, "(init (version 19))")

    def monitor(self):
        return self._admit(self.server.ports.player, "(dispinit version 5)")

    def cycle(self, count=1):
        for _ in range(count):
            self.server.step()
            self.server.send_senses(think=False)


@pytest.fixture
def open_ground(tmp_path):
    with ExitStack() as stack:

        def open_with(*options, seed=1):
            plain = ["port=0", "coach_port=0", "olcoach_port=0", "coach_w_referee=true"]
            plain += [f"game_log_dir={tmp_path}", f"text_log_dir={tmp_path}"]
            server = Server([f"server::{option}" for option in (*plain, *options)], seed)
            return Ground(stack.enter_context(server), stack)

        yield open_with


@pytest.fixture
def ground(open_ground):
    return open_ground()
