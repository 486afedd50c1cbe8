"""What the positioning experiment spends on each learner, and what it finds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...matches.averages import Estimate, estimate
from ...matches.rules import finite_rules
from ...soccer.errors import RegistaError
from .generations import Generation

STAGES = 4  # points on the curve against each opponent
SEED_SPAN = 100_000  # match seeds set aside for each of the experiment's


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
    """One learner with one seed."""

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


def summarise_trials(entrant: str, trials: Sequence[Trial], budget: Budget) -> Outcome:
    change = budget.generations
    margins = np.array([[g.margins for g in trial.history] for trial in trials])
    stages = [
        stage
        for half in np.split(margins, 2, axis=1)
        for stage in np.array_split(half, min(STAGES, change), axis=1)
    ]
    return Outcome(
        entrant,
        estimate([float(np.mean(trial.tests)) for trial in trials]) if budget.tests else None,
        estimate([sum(g.cpu_seconds for g in trial.history[:change]) for trial in trials]),
        estimate([trial.history[change - 1].table_size for trial in trials]),
        [estimate(stage.mean(axis=(1, 2)).tolist()) for stage in stages],
        np.mean([[g.surprise for g in trial.history] for trial in trials], axis=0).tolist(),
    )
