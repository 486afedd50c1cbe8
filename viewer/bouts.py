"""A bout is one trial or one match, on either server, as a live show runs it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from ..agents.insight import Thinker
from ..learning.observations import Observations
from ..matches.drills.practice import Trial
from ..matches.drills.remote import TEAM_NAMES, RemoteTrial
from ..matches.monitor import Camera, Scene
from ..matches.seated import RemoteMatch, SeatedMatch
from ..soccer.errors import RegistaError
from ..soccer.geometry import Vec
from ..soccer.pitch import TEAM_SIZE


@dataclass(frozen=True)
class Word:
    """What a person tells a role. Without a verb, the role goes back to the program."""

    role: str
    verb: str | None
    point: Vec | None = None


class Bout(ABC):
    records: list[object]  # its whole state, if it is played in process

    @abstractmethod
    def step(self) -> bool:
        """Play a cycle, and say whether there is another."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def tell(self, word: Word) -> None: ...

    @abstractmethod
    def thinker(self, player: int) -> Thinker:
        """As its latest decision left it."""

    @abstractmethod
    def order(self, role: str) -> tuple[int, Vec | None]:
        """The verb that a role is still carrying out, and its point."""

    @abstractmethod
    def harvest(self, abandoned: bool) -> list[Observations]:
        """The episodes that have ended since the last call."""


class DrillBout(Bout):
    def __init__(self, trial: Trial) -> None:
        self.trial, self._camera = trial, Camera(trial.pitch.game, TEAM_NAMES)
        self.records = [trial.pitch, *trial.actors.values()]
        self._unharvested = False

    def step(self) -> bool:
        going = self.trial.advance(1)
        self._unharvested = not going
        return going

    def scene(self) -> Scene:
        remote = self.trial.scene if isinstance(self.trial, RemoteTrial) else None
        return (remote or self._camera.scene())._replace(time=int(self.trial.pitch.cycle))

    def tell(self, word: Word) -> None:
        if word.verb is None:
            self.trial.hand_back(word.role)
        else:
            self.trial.command(word.role, word.verb, word.point)

    def thinker(self, player: int) -> Thinker:
        practice = self.trial.practice
        for name, actor in self.trial.actors.items():
            if actor.index == player:
                own = "brain" if practice.drill.players[name].behaviour == "team" else "script"
                driver = "person" if actor.by_person else "trees" if actor.by_trees else own
                return Thinker(actor.mind, practice.team, driver, practice.plans.trees, actor.role)
        raise RegistaError("that player is not in this drill")

    def order(self, role: str) -> tuple[int, Vec | None]:
        order = self.trial.actors[role].order
        return order.verb, order.point if order.pointed else None

    def harvest(self, abandoned: bool) -> list[Observations]:
        ended, self._unharvested = self._unharvested, False
        return [self.trial.observations()] if ended else []


class MatchBout(Bout):
    def __init__(self, match: SeatedMatch | RemoteMatch) -> None:
        self.match, self._seats = match, match.seats
        self.records = [*match.seats.seats.values()]
        if isinstance(match, SeatedMatch):
            self.records.append(match.state)

    def step(self) -> bool:
        return self.match.step()

    def scene(self) -> Scene:
        return self.match.scene()

    def tell(self, word: Word) -> None:
        if word.verb is None:
            self._seats.hand_back(word.role)
        else:
            self._seats.command(word.role, word.verb, word.point)

    def thinker(self, player: int) -> Thinker:
        if player >= len(self.match.minds):
            raise RegistaError("the other team thinks in processes of its own")
        mind, team = self.match.minds[player], self.match.teams[player // TEAM_SIZE]
        seat = self._seats.seats.get(str(player + 1))
        if seat is None or not seat.acted:
            return Thinker(mind, team)
        driver = "person" if seat.by_person else "trees"
        return Thinker(mind, team, driver, self._seats.trees, seat.role)

    def order(self, role: str) -> tuple[int, Vec | None]:
        order = self._seats.seats[role].order
        return order.verb, order.point if order.pointed else None

    def harvest(self, abandoned: bool) -> list[Observations]:
        if abandoned:
            self._seats.end_spell("stoppage")
        spells, self._seats.spells = self._seats.spells, []
        return spells
