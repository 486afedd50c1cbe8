"""The server's life: open the ports, play cycle after cycle, and file the logs."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, Self

from ...soccer.errors import RegistaError
from ..state import Reply
from .network import Door
from .player import COMPLAINTS, THINK
from .reception import Reception
from .settings import read_setup
from .stadium import Stadium

LOOPBACK = "127.0.0.1"
# In synch mode:
THINK_SECONDS = 1.25
MOST_MISSED_CYCLES = 20
GATHERING_SECONDS = 0.05  # a cycle's least length before the match, so that teams can join
IDLE_SECONDS = 0.01  # and its length when nobody is there to wait for


class Ports(NamedTuple):
    player: int
    trainer: int
    coach: int


class Server:
    """`with Server(options) as server: server.run()`. A port of 0 is any free one."""

    def __init__(
        self,
        options: Iterable[str] = (),
        seed: int | None = None,
        host: str = LOOPBACK,
        tell: Callable[[str], None] = lambda _: None,
    ) -> None:
        setup = read_setup(options)
        seed = setup.seed if seed is None else seed
        self.seed = time.time_ns() % 2**31 if seed is None else seed
        self.stadium = Stadium(setup, self.seed, host, tell)
        self.logs: list[Path] = []  # once it has closed
        self._stopping = False
        self._missed_cycles = 0

    def __enter__(self) -> Self:
        stadium, settings, reception = self.stadium, self.stadium.settings, Reception(self.stadium)
        try:
            self.ports = Ports(
                Door(stadium.board, settings.port, reception.greet_player).port,
                Door(stadium.board, settings.coach_port, reception.greet_trainer).port,
                Door(stadium.board, settings.olcoach_port, reception.greet_coach).port,
            )
            stadium.logbook.open()
        except BaseException:
            stadium.board.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stadium.board.close()
        self.logs = self.stadium.logbook.close()

    def run(self) -> None:
        """Until the match is over in `auto_mode`, or until `stop`."""
        game = self.stadium.game
        server, due = game.rules.server, time.monotonic()
        synch_mode = bool(server.synch_mode)
        period = server.simulator_step * server.slow_down_factor / 1e3
        while not (game.closed or self._stopping):
            self.send_senses(think=synch_mode)
            if synch_mode:
                self._await_answers()
            else:
                # After a hold-up the clients still get half a cycle.
                due = max(due + period, time.monotonic() + period / 2.0)
                self.listen(due - time.monotonic())
            self.step()

    def stop(self) -> None:
        """From any thread, or from a signal handler."""
        self._stopping = True

    def listen(self, seconds: float) -> None:
        """Handle what arrives in that time."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0.0:
            self.stadium.board.serve(left)

    def send_senses(self, think: bool) -> None:
        stadium = self.stadium
        watchers = [observer for observer in stadium.observers() if observer.watching]
        for player in stadium.players.values():
            player.send_senses()
            if think:
                player.send(THINK)
        overview = stadium.outgoing[: stadium.do.overview(False) if watchers else 0]
        for watcher in watchers:
            watcher.send(overview)
            if think:
                watcher.send(THINK)
        stadium.thinking = {*stadium.players.values(), *watchers}
        for client in stadium.clients():
            client.leave_if_unreachable()

    def step(self) -> None:
        stadium = self.stadium
        if stadium.do.obey_queues():
            for index, player in stadium.players.items():
                if reply := Reply(stadium.desk.replies[index]):
                    player.say(COMPLAINTS[reply])
        for coach in stadium.coaches.values():
            coach.deliver_advice()
        stadium.do.advance()
        stadium.relay_calls()
        stadium.logbook.frame()
        for monitor in stadium.monitors:
            monitor.show()

    def _await_answers(self) -> None:
        stadium, start = self.stadium, time.monotonic()
        least = GATHERING_SECONDS if stadium.game.time == 0 else 0.0
        if not stadium.thinking:
            least = max(least, IDLE_SECONDS)
        while stadium.thinking and (left := start + THINK_SECONDS - time.monotonic()) > 0.0:
            stadium.board.serve(left)
        self._note_missed_cycle(bool(stadium.thinking))
        self.listen(start + least - time.monotonic())

    def _note_missed_cycle(self, missed: bool) -> None:
        cycle = self.stadium.game.time if missed else 0
        self._missed_cycles = self._missed_cycles + 1 if cycle > 0 else 0
        if cycle > 0:
            self.stadium.tell(f"Someone missed a cycle at {cycle}")
        if self._missed_cycles > MOST_MISSED_CYCLES:
            raise RegistaError("Waiting too long for clients! Exiting")


def rehearse(options: Iterable[str]) -> None:
    """Check the options and compile everything, with no port opened and no file written."""
    Server(options).stadium.board.close()
