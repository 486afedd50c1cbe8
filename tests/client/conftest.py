import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from regista.agents.client.coach import compile_coach
from regista.agents.client.player import compile_player
from regista.agents.team import Team
from regista.config.team_file import load_team_file

PARAMETERS = ["(server_param)", "(player_param (player_types 1))", "(player_type (id 0))"]


class Seat:
    """The server's end of one client: a port of its own, as rcssserver gives."""

    def __init__(self, client):
        self.socket = listening_socket()
        self.socket.connect(client)
        self.last = None

    def tell(self, *messages):
        for message in messages:
            self.socket.send(message.encode() + b"\0")

    def hear(self):
        datagram = self.socket.recv(8192)
        while datagram == self.last == b"(eye on)\0":  # asked again, because the test was slow
            datagram = self.socket.recv(8192)
        self.last = datagram
        assert datagram.endswith(b"\0")
        return datagram[:-1].decode()


class ScriptedServer:
    """The test speaks for the server, while the client runs in a thread."""

    def __init__(self, pool):
        self.pool, self.socket, self.seats = pool, listening_socket(), []
        self.address = self.socket.getsockname()

    def start(self, run, team, **options):
        return self.pool.submit(run, team, *self.address, **options)

    def greeting(self):
        datagram, self.client = self.socket.recvfrom(8192)
        return datagram.rstrip(b"\0").decode()

    def refuse(self, error):
        greeting = self.greeting()
        self.socket.sendto(f"(error {error})\0".encode(), self.client)
        return greeting

    def admit(self, *messages):
        self.greeting()
        seat = Seat(self.client)
        self.seats.append(seat)
        seat.tell(*messages[:1], *PARAMETERS * bool(messages), *messages[1:])
        return seat


def listening_socket():
    listener = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    listener.bind(("127.0.0.1", 0))
    listener.settimeout(120)
    return listener


@pytest.fixture
def server():
    with ThreadPoolExecutor() as pool:
        scripted = ScriptedServer(pool)
        yield scripted
        for end in (scripted, *scripted.seats):
            end.socket.close()


@pytest.fixture(scope="session")
def team():
    team = Team(
        load_team_file("teacher", ["name=Us", "vision=gaussian", "off_ball.learner=formation"])
    )
    compile_player(team)
    compile_coach(team)
    return team


@pytest.fixture(scope="session")
def recordings():
    return Path(__file__).parents[1] / "data"
