"""A seeded UDP relay that mistreats datagrams, and a server whose cycles the test plays itself."""

import heapq
import json
import random
import selectors
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count

import psutil
import pytest

from regista.agents.client.coach import compile_coach
from regista.agents.client.player import compile_player
from regista.agents.recordings.playback import Playback
from regista.agents.recordings.why import rerun_decision
from regista.agents.team import Team
from regista.config.team_file import load_team_file
from regista.simulator.udp.network import Door
from regista.simulator.udp.reception import Reception
from regista.simulator.udp.server import LOOPBACK, Server
from regista.soccer.params import default_rules
from regista.soccer.percepts import Percept
from regista.soccer.records import new

SLICE_SECONDS = 0.01
LONGEST_CYCLE_SECONDS = 2.0  # well short of the silence after which an agent leaves


def wants_a_core(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return False


class Relay:
    """Stands in for some ports of a server on loopback, and for the line of each client.

    `mistreat(datagram)` gives the (delay, datagram) pairs to deliver in a datagram's place.
    """

    def __init__(self, ports, seed=0, loss=0.0, duplicates=0.0, jitter=0.0):
        self.dice, self.loss, self.duplicates, self.jitter = (
            random.Random(seed),
            loss,
            duplicates,
            jitter,
        )
        self.doomed = []  # the next datagram that starts with each of these is lost
        self.stalled_until, self.running = 0.0, True
        self.clients = {}  # the socket that speaks for each to the server
        self._selector, self._queue, self._order = selectors.DefaultSelector(), [], count()
        self._doors = {port: self._open(self._from_client, port) for port in ports}
        self._lines = {}  # by client and the server's port
        self.ports = [door.getsockname()[1] for door in self._doors.values()]
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def close(self):
        self.running = False
        self._thread.join()
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()
        self._selector.close()

    def mistreat(self, datagram):
        if doom := next(filter(datagram.startswith, self.doomed), None):
            self.doomed.remove(doom)
            return []
        copies = (self.dice.random() >= self.loss) * (1 + (self.dice.random() < self.duplicates))
        return [(self.dice.uniform(0.0, self.jitter), datagram) for _ in range(copies)]

    def _open(self, handler, about):
        end = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        end.bind((LOOPBACK, 0))
        end.setblocking(False)
        self._selector.register(end, selectors.EVENT_READ, (handler, about))
        return end

    def _from_client(self, port, datagram, client):
        if client not in self.clients:
            self.clients[client] = self._open(self._from_server, client)
        self._pass_on(datagram, self.clients[client], (LOOPBACK, port))

    def _from_server(self, client, datagram, sender):
        port = sender[1]
        if port not in self._doors and (client, port) not in self._lines:
            self._lines[client, port] = self._open(self._from_client, port)
            self._lines[client, port].connect(client)
        self._pass_on(datagram, self._doors.get(port) or self._lines[client, port], client)

    def _pass_on(self, datagram, end, address):
        now = max(time.monotonic(), self.stalled_until)
        for delay, copy in self.mistreat(datagram):
            heapq.heappush(self._queue, (now + delay, next(self._order), end, copy, address))

    def _hang_up(self, line):
        """The client has gone, which the server learns when our own port closes."""
        with suppress(KeyError):
            end = self.clients.pop(line.getpeername())
            self._selector.unregister(end)
            end.close()

    def _run(self):
        while self.running:
            wait = self._queue[0][0] - time.monotonic() if self._queue else 0.05
            for key, _ in self._selector.select(min(max(wait, 0.0), 0.05)):
                handler, about = key.data
                self._attempt(key.fileobj, lambda e, h=handler, a=about: h(a, *e.recvfrom(65536)))
            while self._queue and self._queue[0][0] <= time.monotonic():
                *_, end, datagram, address = heapq.heappop(self._queue)
                self._attempt(end, lambda e, d=datagram, a=address: e.sendto(d, a))

    def _attempt(self, end, action):
        try:
            action(end)
        except ConnectionRefusedError:
            self._hang_up(end)
        except OSError:
            pass  # closed meanwhile


class Pitch:
    """The server of `regista serve` behind a relay. Time passes only while the test plays."""

    def __init__(self, stack, folder, options, faults):
        plain = ["port=0", "coach_port=0", "olcoach_port=0", "game_logging=false"]
        plain += [f"text_log_dir={folder}", "nr_extra_halfs=0", "penalty_shoot_outs=false"]
        self.pool = stack.enter_context(ThreadPoolExecutor(12))
        self.server = stack.enter_context(Server([f"server::{o}" for o in (*plain, *options)], 1))
        self.stadium, self.game = self.server.stadium, self.server.stadium.game
        self.relay = Relay([self.server.ports.player, self.server.ports.coach], **faults)
        self.port, self.coach_port = self.relay.ports
        self._stack, self._processes = stack, []
        stack.callback(self.relay.close)
        stack.callback(self.blow_final_whistle)

    def cycle(self):
        server, synch_mode = self.server, bool(self.game.rules.server.synch_mode)
        server.send_senses(think=synch_mode)
        if not synch_mode or not self.stadium.thinking:
            self._wait_out_the_cycle()
        while synch_mode and self.stadium.thinking:
            server.listen(0.001)
        server.step()

    def _wait_out_the_cycle(self):
        """The clock stops while the team waits for a core, so a busy machine costs no cycles."""
        slices = round(self.game.rules.server.simulator_step / 1000 / SLICE_SECONDS)
        deadline = time.monotonic() + LONGEST_CYCLE_SECONDS
        while slices and time.monotonic() < deadline:
            self.server.listen(SLICE_SECONDS)
            slices -= not any(map(wants_a_core, self._processes))

    def until(self, condition, cycles):
        for _ in range(cycles):
            if condition():
                return
            self.cycle()
        pytest.fail(f"not within {cycles} cycles")

    def open_door(self, port):
        """Take players at another port too."""
        Door(self.stadium.board, port, Reception(self.stadium).greet_player)

    def start(self, run, team, **options):
        """An agent in a thread."""
        return self.pool.submit(run, team, LOOPBACK, options.pop("port", self.port), **options)

    def field_team(self, *options):
        """`regista team` in a process of its own; returns once the coach has given out types."""
        address = ["-h", LOOPBACK, "-p", str(self.port), "-P", str(self.coach_port)]
        command = [sys.executable, "-P", "-m", "regista.cli", "team", "--json", *address, *options]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        self._processes = [psutil.Process(process.pid)]
        typed = self.game.players["type_chosen"][:11]
        self.until(lambda: typed.all() or process.poll() is not None, 1000)
        assert process.poll() is None, process.communicate()[1]
        self._processes += self._processes[0].children()
        return process

    def blow_final_whistle(self):
        for client in self.stadium.team_members():
            for copy in range(8):  # one will get through
                client.say(f"(hear {self.game.time + copy} referee time_over)")
        self.server.listen(0.2)

    def result(self, process):
        self.blow_final_whistle()
        output, errors = process.communicate(timeout=60)
        return json.loads(output), errors


@pytest.fixture(scope="session")
def team():
    team = Team(load_team_file("regista"))
    compile_player(team)
    compile_coach(team)
    return team


def decision_times(transcript):
    """Which cycles have a decision, and how many, differs from one real-time run to the next."""
    playback = Playback(transcript, new(Percept), default_rules())
    return [int(playback.inbox.percept.body.time) for _ in filter(None, playback.decisions())]


@pytest.fixture
def rerun_before():
    """Makes a left player's last recorded decision before some cycle again."""

    def rerun(record, player, cycle):
        times = decision_times(record / f"left-{player}.transcript.gz")
        last = max(each for each in times if each < cycle)
        return rerun_decision(record, player, last, stopped=times.count(last) - 1)

    return rerun


@pytest.fixture
def open_pitch(team, tmp_path):
    with ExitStack() as stack:
        yield lambda *options, **faults: Pitch(stack, tmp_path / "logs", options, faults)
