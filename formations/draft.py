"""A formation as it is written down, before mirroring and triangles, and the edits to one."""

from dataclasses import dataclass, replace

from ..soccer.errors import RegistaError
from ..soccer.geometry import Vec
from .formation import Formation, Phase, Role, positions
from .samples import FALLBACKS, Sample, build_formation, millimetres


@dataclass(frozen=True)
class Draft:
    """Each edit gives a new draft, which `build` checks."""

    roles: list[Role]
    phases: dict[Phase, list[Sample]]
    partners: list[int] | None = None  # whose place each player takes in the mirror

    def build(self) -> Formation:
        phases = {phase: self._with_images(given) for phase, given in self.phases.items()}
        return build_formation(self.roles, phases)

    def _with_images(self, samples: list[Sample]) -> list[Sample]:
        if not self.partners:
            return samples
        given = {millimetres(sample.ball) for sample in samples}
        return samples + [
            Sample(ball.conjugate(), [players[other].conjugate() for other in self.partners], where)
            for ball, players, where in samples
            if millimetres(ball.conjugate()) not in given
        ]

    def samples(self, phase: Phase) -> list[Sample]:
        """The phase's own, or else those that it falls back on."""
        if phase in self.phases:
            return self.phases[phase]
        return self.samples(FALLBACKS[phase]) if phase in FALLBACKS else [self._blend(phase, 0j)]

    def _blend(self, phase: Phase, ball: Vec) -> Sample:
        homes = positions(self.build(), phase, ball)
        rounded = [Vec(round(home.real, 2), round(home.imag, 2)) for home in homes]
        return Sample(ball, rounded, phase.name.lower())

    def _find(self, phase: Phase, ball: Vec) -> tuple[int, bool] | None:
        """The index of the sample for this ball, and whether it is used through the mirror."""
        balls = [millimetres(sample.ball) for sample in self.samples(phase)]
        if millimetres(ball) in balls:
            return balls.index(millimetres(ball)), False
        if self.partners and millimetres(ball.conjugate()) in balls:
            return balls.index(millimetres(ball.conjugate())), True
        return None

    def _with_samples(self, phase: Phase, samples: list[Sample]) -> "Draft":
        return replace(self, phases=self.phases | {phase: samples})

    def move_player(self, phase: Phase, ball: Vec, number: int, place: Vec) -> "Draft":
        """A ball position that has no sample gets one."""
        samples, shirt = list(self.samples(phase)), number - 1
        index, mirrored = self._find(phase, ball) or (len(samples), False)
        if index == len(samples):
            samples.append(self._blend(phase, ball))
        if mirrored and self.partners:
            shirt, place = self.partners[shirt], place.conjugate()
        players = [place if i == shirt else old for i, old in enumerate(samples[index].players)]
        samples[index] = Sample(samples[index].ball, players, phase.name.lower())
        return self._with_samples(phase, samples)

    def remove_sample(self, phase: Phase, ball: Vec) -> "Draft":
        """A phase that loses its last sample falls back on another."""
        if not (found := self._find(phase, ball)):
            raise RegistaError("there is no sample for this position of the ball")
        if rest := [one for i, one in enumerate(self.samples(phase)) if i != found[0]]:
            return self._with_samples(phase, rest)
        if phase == Phase.ATTACK:
            raise RegistaError("the attack needs at least one sample")
        return replace(
            self, phases={one: kept for one, kept in self.phases.items() if one != phase}
        )

    def give_role(self, number: int, role: Role) -> "Draft":
        roles = [role if shirt == number else old for shirt, old in enumerate(self.roles, 1)]
        if roles.count(Role.GOALIE) != 1:
            raise RegistaError(f"a team needs one goalie, not {roles.count(Role.GOALIE)}")
        return replace(self, roles=roles)
