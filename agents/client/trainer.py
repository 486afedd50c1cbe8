"""A trainer, who sets up scenes on a server that runs with `server::coach_w_referee=true`."""

from types import TracebackType
from typing import Self

from ...config.team_file import check_team_name
from ...protocol import coaching
from ...protocol.inbox import CoachInbox
from ...protocol.senses import Kind
from ...soccer.errors import RegistaError
from ...soccer.geometry import Vec
from ...soccer.modes import Mode, Side
from ...soccer.params import default_rules
from ...soccer.percepts import CoachPercept, Snapshot
from ...soccer.records import new
from .agent import DONE
from .link import JOIN_SECONDS, Link


class Trainer:
    """Use it in a `with` block. Positions are in the server's frame.

    Each method returns once the server has agreed, and raises RegistaError if it refuses.
    """

    def __init__(
        self, host: str = "localhost", port: int = 6001, wait: float = JOIN_SECONDS
    ) -> None:
        self.percept, self.rules = new(CoachPercept), default_rules()
        self._inbox = CoachInbox(self.percept, self.rules)
        self._link, self._wait = Link(host, port), wait
        self._watching = self._owes_done = False

    def __enter__(self) -> Self:
        try:
            self._inbox.feed(
                self._link.join("the trainer", "(init (version {version}))", self._wait)
            )
            self.order("(ear on)")
        except BaseException:
            self.__exit__(None, None, None)
            raise
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._link.__exit__(kind, error, trace)

    def _receive(self) -> int:
        kind = self._inbox.read(self._link.receive(self._inbox.buffer))
        self._owes_done |= kind == Kind.THINK
        return kind

    def order(self, text: str) -> None:
        """Send any command that the server answers with `(ok ...)`."""
        self._link.say(text)
        while True:
            if self._receive() == Kind.NOTICE:
                match self._inbox.notice:
                    case ["ok", *_]:
                        return
                    case ["error" | "warning", *words]:
                        raise RegistaError(f"the server refused {text}: {' '.join(words)}")

    def team_names(self) -> dict[Side, str]:
        self.order("(team_names)")
        self._inbox.name_team(self._inbox.team_names.get(Side.LEFT, ""))
        return self._inbox.team_names

    def look(self) -> Snapshot:
        """The record is reused, so copy what must last."""
        self.team_names()
        self._link.say("(look)")
        while self._receive() != Kind.SNAPSHOT or self._inbox.buffer[:3] != b"(ok":
            pass
        return self.percept.snapshot

    def next_cycle(self) -> Snapshot:
        """Wait for the next cycle. From the first call on, a server in synch mode waits for us."""
        if not self._watching:
            self._watching = True
            self.team_names()
            self.order("(eye on)")
        if self._owes_done:
            self._owes_done = False
            self._link.send(DONE)
        last = Kind.THINK if self.rules.server.synch_mode else Kind.SNAPSHOT
        while self._receive() != last:
            pass
        return self.percept.snapshot

    def start(self) -> None:
        self.order("(start)")

    def recover(self) -> None:
        self.order("(recover)")

    def change_mode(self, mode: Mode, side: Side = Side.NEITHER) -> None:
        self.order(coaching.change_mode(mode, side))

    def move_ball(self, pos: Vec, vel: Vec = 0j) -> None:
        self.order(coaching.move_ball(pos, vel))

    def move_player(self, team: str, number: int, pos: Vec, body: float, vel: Vec = 0j) -> None:
        check_team_name(team)
        self.order(coaching.move_player(team, number, pos, body, vel))

    def change_player_type(self, team: str, number: int, kind: int) -> None:
        check_team_name(team)
        self.order(coaching.change_player_type(team, number, kind))
