"""Players of this process on a server in synch mode, which steps only when they have answered.

So whoever calls `step` sets the pace, and an order given before it acts in that very cycle.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from ..agents.client.admission import Admission, admit_player
from ..agents.client.agent import DONE
from ..agents.client.link import JOIN_SECONDS, Link
from ..agents.client.player import GAUSSIAN_SEE, PREFERENCES
from ..agents.mind import Mind
from ..agents.team import Team
from ..protocol.command_writer import write_command
from ..protocol.inbox import PlayerInbox
from ..protocol.scanner import Text
from ..protocol.senses import Kind
from ..soccer.params import default_rules
from ..soccer.percepts import Percept
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import new
from .monitor import Monitor, Scene
from .rcssserver import HOST, Ports, Program, running_server, server_options

THINK_SECONDS = 2.0  # longer than the server waits for anybody
# Without a longer nap, rcssserver spends a whole core on waiting for a person.
_OPTIONS = ("server::synch_micro_sleep=2000", "server::kick_off_wait=20")


class _Client:
    def __init__(self, link: Link, team: Team, name: str, goalie: bool) -> None:
        self.link, self.due = link, False
        self.inbox = PlayerInbox(new(Percept), default_rules(), name, goalie)
        self._wants_gaussian = team.file.vision == "gaussian"
        admission = Admission()
        admit_player(link, name, goalie, admission, JOIN_SECONDS)
        self.inbox.feed(admission.welcome)
        link.say(PREFERENCES)

    def listen(self, patience: float) -> None:
        while self.link.ready(0.0 if self.due else patience):
            self.due |= self.link.deliver(self.inbox) == Kind.THINK
        if self._wants_gaussian and self.inbox.percept.two_legs:
            self._wants_gaussian = False
            self.link.say(GAUSSIAN_SEE)

    def brief(self, mind: Mind) -> None:
        percept = self.inbox.percept
        mind.percept, mind.world.rules = percept, self.inbox.rules
        percept.sight.fresh = percept.hearing.fresh = percept.fullstate.fresh = False


class Lockstep(ExitStack):
    """A server of its own, with its logs in `folder`. Players go by their index in a game."""

    def __init__(
        self, program: Program, options: Sequence[str], folder: Path, ports: Ports | None = None
    ) -> None:
        super().__init__()
        self._text = new(Text)
        self.clients: dict[int, _Client] = {}
        options = server_options([*_OPTIONS, *options], real_time=False, cup=False)
        self.server = self.enter_context(running_server(program, options, folder, ports))
        self._monitor = Monitor(HOST, self.server.ports.player)
        self.callback(self._monitor.close)

    def field(self, team: Team, name: str, indices: Collection[int], side: int) -> None:
        """Shirts go by order of arrival, so stand-ins take the unwanted ones and then leave."""
        first = side * TEAM_SIZE
        with ExitStack() as stand_ins:
            for index in range(first, max(indices, default=first) + 1):
                owner = self if index in indices else stand_ins
                link = owner.enter_context(Link(HOST, self.server.ports.player))
                client = _Client(link, team, name, goalie=index == first)
                if index in indices:
                    self.clients[index] = client

    def step(self, minds: Mapping[int, Mind], decide: Callable[[], None]) -> list[Scene]:
        """One cycle, in which `decide` gives the minds their commands. Others stand still."""
        for index, client in self.clients.items():
            client.listen(0.0)
            if index in minds:
                client.brief(minds[index])
        decide()
        for index, client in self.clients.items():
            if client.due:
                client.due = False
                client.link.send(self._datagram(minds[index]) if index in minds else DONE)
        for client in self.clients.values():
            client.listen(THINK_SECONDS)
        return self._monitor.scenes()

    def idle(self) -> list[Scene]:
        """The server gives up on players who keep it waiting."""
        return self.step({}, lambda: None)

    def _datagram(self, mind: Mind) -> bytes:
        return self._text.chars[: write_command(self._text, mind.command, True)].tobytes()
