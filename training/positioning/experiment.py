"""The comparison that the AMMQL paper never made: each learner on the same budget, and then
against a new opponent, to test its claim that the adaptive mediator recovers sooner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ...agents.team import Team
from ...config.team import TeamFile
from ...matches.averages import Estimate, estimate
from ...matches.rules import finite_rules
from ...matches.workers import Workers
from ...soccer.errors import RegistaError
from .generations import Apprentice, Generation, placed_by
from .practice import Camp, practise

# Another shape, which marks tightly and far from home, so that other places are free.
NEW_OPPONENT = ("formation=4-4-2", "tactics.marking_radius=18", "tactics.marking_gap=0.6")
STAGES = 4  # points on the curve against each opponent
SEED_SPAN = 100_000  # match seeds set aside for each of the experiment's


class Entrant(NamedTuple):
    learner: str
    preset: str

    def __str__(self) -> str:
        return self.learner if self.learner == "formation" else f"{self.learner}, {self.preset}"


def entrants(preset: str) -> list[Entrant]:
    """The learners that AMMQL is compared with play under `preset`."""
    rivals = [Entrant(learner, preset) for learner in ("formation", "monolithic", "mql", "amql")]
    return rivals + [Entrant("ammql", name) for name in ("as-printed", "paper", "match")]


@dataclass(frozen=True)
class Budget:
    generations: int = 20  # against each opponent
    matches: int = 2  # a generation
    tests: int = 40  # fresh matches before the change, without exploring
    options: Sequence[str] = ()  # the server's

    def __post_init__(self) -> None:
        if self.generations < 1 or self.matches < 1 or self.tests < 0:
            raise RegistaError("a budget needs a generation, a match in it, and 0 tests or more")
        if 2 * self.generations * self.matches + self.tests > SEED_SPAN:
            raise RegistaError(f"a budget may have {SEED_SPAN:,} matches at most")
        finite_rules(self.options, cup=False)


@dataclass(frozen=True)
class Trial:
    """One entrant with one seed."""

    history: list[Generation]
    tests: list[int]


@dataclass(frozen=True)
class Outcome:
    """Intervals are over seeds. Goal differences are a match."""

    entrant: str
    goal_difference: Estimate | None  # in the tests
    cpu_seconds: Estimate  # of training against the first opponent
    table_size: Estimate  # values held after that
    curve: list[Estimate]  # in training: STAGES before the change, and as many after it
    surprise: list[float]  # by generation


@dataclass(frozen=True)
class PositioningExperiment:
    seeds: int
    budget: Budget
    outcomes: list[Outcome]


@dataclass(frozen=True)
class _Field:
    teams: dict[Entrant, tuple[Team, Team]]  # as it trains, and as it is tested
    opponents: tuple[Team, Team]
    budget: Budget


def _trial(field: _Field, entry: tuple[Entrant, int]) -> Trial:
    (exploring, greedy), budget = field.teams[entry[0]], field.budget
    apprentice, tests = Apprentice(exploring, entry[1]), list[int]()
    seeds = iter(range(entry[1] * SEED_SPAN, (entry[1] + 1) * SEED_SPAN))
    for opponent in field.opponents:
        for _ in range(budget.generations):
            camp = Camp(apprentice.team, [opponent], options=budget.options)
            apprentice.learn([practise(camp, next(seeds)) for _ in range(budget.matches)])
        if opponent is field.opponents[0]:
            camp = Camp(greedy.with_model(apprentice.trained), [opponent], options=budget.options)
            tests = [practise(camp, next(seeds)).margin or 0 for _ in range(budget.tests)]
    return Trial(apprentice.history, tests)


def _outcome(entrant: Entrant, trials: Sequence[Trial], budget: Budget) -> Outcome:
    change = budget.generations
    margins = np.array([[g.margins for g in trial.history] for trial in trials])
    stages = [
        stage
        for half in np.split(margins, 2, axis=1)
        for stage in np.array_split(half, min(STAGES, change), axis=1)
    ]
    return Outcome(
        str(entrant),
        estimate([float(np.mean(trial.tests)) for trial in trials]) if budget.tests else None,
        estimate([sum(g.cpu_seconds for g in trial.history[:change]) for trial in trials]),
        estimate([trial.history[change - 1].table_size for trial in trials]),
        [estimate(stage.mean(axis=(1, 2)).tolist()) for stage in stages],
        np.mean([[g.surprise for g in trial.history] for trial in trials], axis=0).tolist(),
    )


def _teams(file: TeamFile, entrant: Entrant) -> tuple[Team, Team]:
    file = placed_by(file, entrant.learner, preset=entrant.preset)
    greedy = replace(file.off_ball, settings=file.off_ball.settings | {"exploration": 0.0})
    return Team(file), Team(replace(file, off_ball=greedy))


def run_positioning_experiment(
    file: TeamFile,
    new_opponent: TeamFile,
    budget: Budget,
    seeds: Sequence[int],
    workers: Workers | None = None,
    on_trial: Callable[[], None] = lambda: None,
) -> PositioningExperiment:
    """The first opponent is the same team on formation positions alone."""
    teams = {entrant: _teams(file, entrant) for entrant in entrants(file.off_ball.preset)}
    opponents = Team(placed_by(file, "formation")), Team(new_opponent)
    field = _Field(teams, opponents, budget)
    practise(Camp(opponents[0], [None], options=["server::half_time=1"]), 0)  # compiles, untimed
    entries = list(product(teams, seeds))
    trials: dict[Entrant, list[Trial]] = {entrant: [] for entrant in teams}
    results = (workers or Workers()).map(_trial, field, entries)
    for (entrant, _), trial in zip(entries, results, strict=True):
        trials[entrant].append(trial)
        on_trial()
    outcomes = [_outcome(entrant, trials[entrant], budget) for entrant in teams]
    return PositioningExperiment(len(seeds), budget, outcomes)
