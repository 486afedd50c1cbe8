"""Where bouts come from: a drill or a match, in process or on a server that is started for it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..agents.team import Team
from ..matches.drills.drill_file import Drill
from ..matches.drills.practice import DrillReport, Practice, Trial, index_of
from ..matches.drills.remote import RemoteTrial, TrainingGround
from ..matches.entrants import Entrant
from ..matches.folders import fresh_folder
from ..matches.lockstep import Lockstep
from ..matches.rcssserver import Program
from ..matches.rules import rules_from_options
from ..matches.seated import RemoteMatch, SeatedMatch, Trees
from ..matches.seats import SHIRTS
from ..simulator.clock import end_of_half
from ..soccer.errors import RegistaError
from ..training.drills.teaching import JUDGING, SUCCESS, trial_seeds
from .bouts import Bout, DrillBout, MatchBout

TEST_TRIALS = 50


class Server(NamedTuple):
    program: Program
    logs: Path


class Venue(ABC):
    title: str
    noun: str  # for one bout
    cycles: int  # of a whole bout
    roles: dict[str, int]  # those that a person can take, and their players' indices
    server: Server | None
    ground: Lockstep | None = None  # once the server runs

    @abstractmethod
    def bout(self, seed: int, trees: Trees) -> Bout: ...

    def worth_keeping(self, outcome: str) -> bool:
        return True

    def judge(self, trees: Trees) -> DrillReport | None:
        """How the trees do on their own, if that can be told in a moment."""
        return None

    def after_bout(self) -> None:
        self.close()

    def close(self) -> None:
        ground, self.ground = self.ground, None
        if ground is not None:
            ground.close()


class DrillVenue(Venue):
    noun = "trial"
    ground: TrainingGround | None = None

    def __init__(
        self, drill: Drill, team: Team, server: Server | None, options: Sequence[str]
    ) -> None:
        if not drill.roles:
            raise RegistaError(f"{drill.name} has no role to play: none has `behaviour: script`")
        if options and not server:
            raise RegistaError("--option needs --match or --server rcssserver")
        self.title, self.cycles, self.server = drill.name, drill.time_limit, server
        self.roles = {role: index_of(drill.players[role]) for role in drill.roles}
        self._drill, self._team, self._options = drill, team, options

    def bout(self, seed: int, trees: Trees) -> Bout:
        practice = Practice(self._drill, self._team, trees)
        if not self.server:
            return DrillBout(Trial(practice, seed))
        if self.ground is None:
            practice.play(seed)  # compiles the players while no server waits for them
            folder = fresh_folder(self.server.logs)
            self.ground = TrainingGround(practice, self.server.program, self._options, folder)
        return DrillBout(RemoteTrial(practice, seed, self.ground))

    def after_bout(self) -> None:
        """One server does for all the trials."""

    def worth_keeping(self, outcome: str) -> bool:
        return outcome == SUCCESS or SUCCESS not in self._drill.outcome_names

    def judge(self, trees: Trees) -> DrillReport:
        return Practice(self._drill, self._team, trees).run(trial_seeds(0, JUDGING, TEST_TRIALS))


class MatchVenue(Venue):
    title, noun = "a match", "match"

    def __init__(
        self, team: Team, opponent: Team | Entrant, server: Server | None, options: Sequence[str]
    ) -> None:
        """In process the opponent is a `Team`, and on a server an `Entrant`."""
        self._team, self._opponent, self._options, self.server = team, opponent, options, server
        self._rules = rules_from_options(options, cup=False)
        self.cycles = max(end_of_half(self._rules.server, self._rules.server.nr_normal_halfs), 0)
        self.roles = {shirt: int(shirt) - 1 for shirt in SHIRTS}

    def bout(self, seed: int, trees: Trees) -> Bout:
        team, opponent = self._team, self._opponent
        if isinstance(opponent, Team):
            return MatchBout(SeatedMatch(team, opponent, seed, self._rules, trees))
        assert self.server
        self.close()
        folder = fresh_folder(self.server.logs)
        match = RemoteMatch(team, opponent, seed, trees, self.server.program, self._options, folder)
        self.ground = match.ground
        return MatchBout(match)
