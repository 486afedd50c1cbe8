"""Matches that go a cycle at a time, with `Seats` in the left team: in process, or over UDP."""

import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..agents.brain import think
from ..agents.client.coach import compile_coach, run_coach
from ..agents.client.player import compile_player
from ..agents.team import Team
from ..learning.class_trees import ClassTrees
from ..simulator.film import awaits_kick_off
from ..soccer.compiled import bind
from ..soccer.errors import RegistaError
from ..soccer.params import Rules
from ..soccer.pitch import TEAM_SIZE
from .builtin import BuiltinMatch, decide, resolve
from .entrants import Entrant, Place, distinct_names, required_ports
from .lockstep import Lockstep
from .monitor import Camera, Scene
from .processes import Family
from .rcssserver import HOST, Program
from .seats import Seats

Trees = Mapping[str, ClassTrees]


class SeatedMatch:
    """With empty seats it is the `BuiltinMatch` of its seed. A step is a frame of its log."""

    def __init__(self, left: Team, right: Team, seed: int, rules: Rules, trees: Trees) -> None:
        self.state = state = BuiltinMatch(left, right, seed, rules).state
        self.teams, self.minds = (left, right), state.minds
        self.seats = Seats(left, state.minds, seed, trees)
        self.scene = Camera(state.game, distinct_names(left.file.name, right.file.name)).scene
        self._decide = bind(decide, state, left.playbook, right.playbook)
        self._resolve, self._waiting = bind(resolve, state), bind(awaits_kick_off, state.game)
        self.step()

    def step(self) -> bool:
        while True:
            self._decide()
            self.seats.take_over()
            going: bool = self._resolve()
            if not self._waiting():
                return going


class RemoteMatch:
    """Our eleven run in this process, and the opponent is started as `regista match` starts it."""

    def __init__(
        self,
        team: Team,
        opponent: Entrant,
        seed: int,
        trees: Trees,
        program: Program,
        options: Sequence[str],
        folder: Path,
    ) -> None:
        compile_player(team)
        compile_coach(team)
        self.teams, self.minds = (team,), [team.new_mind(shirt + 1) for shirt in range(TEAM_SIZE)]
        self.seats = Seats(team, self.minds, seed, trees)
        self._thinkers = [bind(think, mind, team.playbook) for mind in self.minds]
        ours, theirs = distinct_names(team.file.name, opponent.name)
        seeded = [f"player::random_seed={seed}", *options]
        self.ground = Lockstep(program, seeded, folder, required_ports([opponent]))
        try:
            ports = self.ground.server.ports
            self._launches = opponent.launches(Place(theirs, ports, folder / theirs, False))
            self._guests = self.ground.enter_context(Family(folder / f"{theirs}.txt"))
            self._launched = 0
            self.ground.field(team, ours, range(TEAM_SIZE), 0)
            coach = partial(_coach, team, ports.coach, ours)
            threading.Thread(target=coach, daemon=True).start()
            self._scenes: list[Scene] = []
            while not self._scenes:
                self._scenes = self.ground.idle()
        except BaseException:
            self.ground.close()
            raise

    def _bring_in_opponent(self) -> None:
        """Not before the first step, because the server kicks off once both teams are there.

        Shirts go by order of arrival, so each launch waits for the one before it to join.
        """
        server = self.ground.server
        server.poll()
        if server.players[1] >= self._launched:
            self._guests.launch(*self._launches[self._launched])
            self._launched += 1

    def _decide(self) -> None:
        for thinker in self._thinkers:
            thinker()
        self.seats.take_over()

    def step(self) -> bool:
        if self._launched < len(self._launches):
            self._bring_in_opponent()
        self._scenes = self.ground.step(dict(enumerate(self.minds)), self._decide) or self._scenes
        if not self.minds[0].world.time and not self._guests.members():
            raise RegistaError(f"the opponent never joined: {self._guests.last_words()}")
        return self.scene().mode != "time_over"

    def scene(self) -> Scene:
        return self._scenes[-1]


def _coach(team: Team, port: int, name: str) -> None:
    with suppress(RegistaError):  # the match was closed before it could join
        run_coach(team, HOST, port, name=name)
