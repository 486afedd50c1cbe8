"""The experiment of Thawonmas, Hirayama and Takeda: its Figure 4 and its Table 3."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

import numpy as np

from ...agents.team import Team
from ...learning.class_trees import predict_labels
from ...learning.observations import Observations
from ...matches.averages import Estimate, estimate
from ...matches.drills.drill_file import Drill
from ...matches.drills.practice import INCONSISTENCY, Practice
from ...soccer.errors import RegistaError
from .teaching import JUDGING, SUCCESS, Method, demonstrate, trial_seeds

SIZES = (5, 10, 15, 20)
METHODS = tuple(
    Method(hierarchy, cleansed) for cleansed in (False, True) for hierarchy in (True, False)
)

Split = Literal["episode", "row"]
SPLITS: tuple[Split, ...] = ("episode", "row")
Samples = defaultdict[tuple, list[float]]  # a value for each seed


@dataclass(frozen=True)
class Recognition:
    """A point of Figure 4. A split by row is leaky: a row's neighbours are in the other fold."""

    role: str
    demonstrations: int
    method: str
    split: Split
    leaky: bool
    rows: float
    percent: Estimate


@dataclass(frozen=True)
class Performance:
    """A column of Table 3: trials with each outcome, out of `Experiment.trials`."""

    demonstrations: int
    method: str
    outcomes: dict[str, Estimate]


@dataclass(frozen=True)
class Experiment:
    drill: str
    demonstrator: str
    seeds: int
    trials: int
    recognition: list[Recognition]
    performance: list[Performance]
    # Seed by seed and over all sizes, so these intervals are tighter than those above.
    differences: dict[str, dict[str, Estimate]]


def _folds(data: Observations, split: Split, seed: int) -> tuple[Observations, Observations]:
    if split == "episode":
        return data.of_episodes(np.unique(data.episode)).split(0.5, seed)
    order = np.random.default_rng(seed).permutation(len(data))
    return data.where(order[::2]), data.where(order[1::2])


def recognition(data: Observations, method: Method, split: Split, seed: int) -> float:
    """The percentage of unseen rows given their exact label, by two-fold validation."""
    first, second = _folds(data, split, seed)
    pairs = ((first, second), (second, first))
    hits = [predict_labels(method.fit(known), new.rows) == new.labels for known, new in pairs]
    return 100.0 * float(np.mean([fold.mean() for fold in hits]))


def _nested_sets(
    pool: Observations, sizes: Sequence[int], seed: int
) -> Iterator[tuple[int, Observations]]:
    """Demonstrations accumulate, as in the paper."""
    order = np.random.default_rng(seed).permutation(len(pool.episodes))
    return ((size, pool.of_episodes(order[:size])) for size in sizes)


def _describe_source(given: Observations | None, inconsistency: float) -> str:
    if given is None:
        return f"a program with inconsistency {inconsistency:g}, not a person"
    words = {"person": "a person", "program": "a program", "planner": "the planner"}
    makers = (
        f"{role} by " + " and ".join(words.get(one, "match logs") for one in own.sources())
        for role in given.roles
        if len(own := given.of_role(role))
    )
    return f"{len(given.episodes)} recorded trials, {', '.join(makers)}"


def _differences(percent: Samples, trials: Samples, best: str) -> dict[str, dict[str, Estimate]]:
    """The hierarchy's lead over the single tree, and what cleansing adds to the hierarchy."""
    hierarchy, single, cleansed, _ = METHODS
    measures: defaultdict[str, defaultdict[Method, list]] = defaultdict(lambda: defaultdict(list))
    for (role, _, method, split), values in percent.items():
        measures[f"{role} by {split}, points"][method].append(values)
    for (_, method, outcome), values in trials.items():
        if outcome == best:
            measures[f"{best}, trials"][method].append(values)
    pairs = {
        "hierarchy - single tree": (hierarchy, single),
        "cleansed - raw": (cleansed, hierarchy),
    }
    return {
        measure: {
            name: estimate(np.subtract(found[one], found[other]).mean(axis=0).tolist())
            for name, (one, other) in pairs.items()
        }
        for measure, found in measures.items()
    }


def run_experiment(
    drill: Drill,
    team: Team,
    *,
    demonstrations: Observations | None = None,
    inconsistency: float = INCONSISTENCY,
    sizes: Sequence[int] = SIZES,
    seeds: int = 20,
    trials: int = 20,
    first_seed: int = 0,
    on_seed: Callable[[], None] = lambda: None,
) -> Experiment:
    """Each seed has fresh demonstrations, or else its own draw from those given."""
    if demonstrations is not None:
        count, least = len(demonstrations.episodes), min(sizes)
        if not (sizes := [size for size in sizes if size <= count]):
            raise RegistaError(f"the experiment needs {least} successful trials, not {count}")
    demonstrator = Practice(drill, team, None, inconsistency)
    rows: Samples = defaultdict(list)
    percent: Samples = defaultdict(list)
    ends: Samples = defaultdict(list)
    for seed in range(first_seed, first_seed + seeds):
        pool = demonstrations or demonstrate(demonstrator, max(sizes), seed)
        for size, data in _nested_sets(pool, sizes, seed):
            _recognise(data, seed, rows, percent)
            for method in METHODS:
                practice = Practice(drill, team, method.fit_roles(data), inconsistency)
                report = practice.run(trial_seeds(seed, JUDGING, trials))
                for outcome, share in report.outcomes.items():
                    ends[size, method, outcome].append(share.trials)
        on_seed()
    points = [
        Recognition(
            role, size, str(how), split, split == "row", fmean(rows[role, size]), estimate(v)
        )
        for (role, size, how, split), v in percent.items()
    ]
    columns = [
        Performance(size, str(how), {o: estimate(ends[size, how, o]) for o in drill.outcome_names})
        for how in METHODS
        for size in sizes
    ]
    source = _describe_source(demonstrations, inconsistency)
    differences = _differences(percent, ends, SUCCESS)
    return Experiment(drill.name, source, seeds, trials, points, columns, differences)


def _recognise(data: Observations, seed: int, rows: Samples, percent: Samples) -> None:
    size = len(data.episodes)
    for role in data.roles:
        own = data.of_role(role)
        if len(np.unique(own.episode)) < 2:
            raise RegistaError(f"{role} has rows in fewer than 2 of {size} demonstrations")
        rows[role, size].append(len(own))
        for method in METHODS:
            for split in SPLITS:
                percent[role, size, method, split].append(recognition(own, method, split, seed))
