"""The outfield shirts of a team in a match, each open to a person or to learned trees."""

from collections.abc import Mapping, Sequence

from ..agents.mind import Mind
from ..agents.paper.seat import Seat, set_order, take_over
from ..agents.paper.vocabulary import PAPER
from ..agents.team import Team
from ..learning.class_trees import ClassTrees, pack_trees
from ..learning.hierarchy import Hierarchy
from ..learning.observations import Episode, Observations, observe
from ..soccer.errors import RegistaError
from ..soccer.geometry import Vec
from ..soccer.modes import Mode
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import new
from ..soccer.spelling import unknown_key_message

SHIRTS = [str(number) for number in range(2, TEAM_SIZE + 1)]  # the paper's labels cannot catch


class Seats:
    """A role is a shirt number. A person's spell of open play is an episode, put in `spells`."""

    def __init__(
        self, team: Team, minds: Sequence[Mind], seed: int, trees: Mapping[str, ClassTrees]
    ) -> None:
        self._team, self._seed = team, seed
        self._minds = {shirt: minds[int(shirt) - 1] for shirt in SHIRTS}
        self.seats = {shirt: new(Seat) for shirt in SHIRTS}
        learned = {shirt: trees[shirt] for shirt in SHIRTS if shirt in trees}
        self.trees = pack_trees(*learned.values()) if learned else new(Hierarchy)
        for role, shirt in enumerate(learned):
            self.seats[shirt].by_trees, self.seats[shirt].role = True, role
        self.spells: list[Observations] = []
        self._noted: list[tuple[list[float], int, str, int]] = []  # row, label, role and cycle
        take_over(new(Seat), minds[0], team.playbook, self.trees)  # compiles it before the match

    def _seat(self, role: str) -> Seat:
        if role not in self.seats:
            raise RegistaError(unknown_key_message(role, self.seats, "role"))
        return self.seats[role]

    def command(self, role: str, verb: str, point: Vec | None = None) -> None:
        seat = self._seat(role)
        set_order(seat.order, verb, point)
        seat.by_person = True

    def hand_back(self, role: str) -> None:
        seat = self._seat(role)
        seat.by_person = seat.acted = False
        if not any(seat.by_person for seat in self.seats.values()):
            self.end_spell("handed-back")

    def take_over(self) -> None:
        """Once a cycle, after the brains have decided."""
        for shirt, seat in self.seats.items():
            if seat.by_person or seat.by_trees:
                mind = self._minds[shirt]
                take_over(seat, mind, self._team.playbook, self.trees)
                if seat.acted and seat.by_person:
                    self._noted.append((seat.row.tolist(), seat.label, shirt, mind.world.time))
        if self._noted and (world := self._minds[self._noted[-1][2]].world).mode != Mode.PLAY_ON:
            scored = "success" if world.our_mode else "conceded"
            self.end_spell(scored if world.mode == Mode.GOAL else "stoppage")

    def end_spell(self, outcome: str) -> None:
        if self._noted:
            rows, labels, roles, cycles = zip(*self._noted, strict=True)
            name = f"match {self._seed}, cycle {cycles[0]}"
            episode = Episode(name, "person", outcome, notes={"seed": self._seed})
            self.spells.append(observe(PAPER, episode, rows, labels, roles=roles, cycles=cycles))
            self._noted = []
