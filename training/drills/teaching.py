"""Trees for a drill's roles: from demonstrations, and by iterated training (Ross, Gordon and
Bagnell's DAgger), in which the trees play while the demonstrator labels the states they reach.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ...agents.paper.vocabulary import ATTRIBUTES, CLASSES, PAPER
from ...agents.team import Team
from ...learning.class_trees import ClassTrees, fit_trees, save_trees
from ...learning.cleansing import consistent_rows
from ...learning.observations import Observations, join, load_observations, save_observations
from ...matches.drills.drill_file import Drill
from ...matches.drills.practice import INCONSISTENCY, DrillReport, Practice, Trial
from ...soccer.errors import RegistaError

SUCCESS = "success"
PATIENCE = 200  # trials in a row without one, after which a demonstrator is given up on
# A run's trial seeds come in ranges that never meet, so that trees are judged on fresh trials.
SEEDS_A_RUN, DEMONSTRATING, PRACTISING, JUDGING = 3_000_000, 0, 1_000_000, 2_000_000


@dataclass(frozen=True)
class Method:
    hierarchy: bool = True
    cleansed: bool = False

    def __str__(self) -> str:
        return ("hierarchy" if self.hierarchy else "single tree") + ", cleansed" * self.cleansed

    def fit(self, data: Observations) -> ClassTrees:
        if self.cleansed:
            data = data.where(consistent_rows(data.rows, data.labels, CLASSES))
        classes = CLASSES if self.hierarchy else CLASSES.flat()
        return fit_trees(data.rows, data.labels, classes, weights=data.weights)

    def fit_roles(self, data: Observations) -> dict[str, ClassTrees]:
        return {role: self.fit(own) for role in data.roles if len(own := data.of_role(role))}


@dataclass(frozen=True)
class Round:
    rows: dict[str, int]
    nodes: dict[str, int]
    saved: bool
    result: DrillReport


def trial_seeds(run: int, purpose: int, count: int = PRACTISING) -> range:
    return range(run * SEEDS_A_RUN + purpose, run * SEEDS_A_RUN + purpose + count)


def successes(practice: Practice, run: int) -> Iterator[Observations]:
    """As in the paper, only the trials that succeed are kept."""
    failures = 0
    for trial in map(practice.play, trial_seeds(run, DEMONSTRATING)):
        failures = 0 if trial.outcome == SUCCESS else failures + 1
        if not failures:
            yield trial.observations()
        elif failures == PATIENCE:
            raise RegistaError(
                f"{practice.drill.name}: the scripts reached no outcome named {SUCCESS!r} "
                f"in {PATIENCE} trials"
            )


def demonstrate(practice: Practice, count: int, run: int) -> Observations:
    return join(list(islice(successes(practice, run), count)))


def load_demonstrations(folder: Path, drill: Drill) -> Observations:
    """The successful trials in a folder."""
    data = load_observations(folder, PAPER).with_outcome(SUCCESS)
    if not len(data):
        raise RegistaError(f"{folder}: no trial has the outcome {SUCCESS!r}")
    if strangers := [role for role in data.roles if role not in drill.roles]:
        raise RegistaError(f"{folder}: {drill.name} has no scripted player named {strangers[0]}")
    return data


def record_trial(trial: Trial, folder: Path) -> Trial:
    """Save its observations under a name that no earlier recording has."""
    names = (
        f"trial-{trial.seed:04}{f'-{copy}' if copy > 1 else ''}.npz" for copy in range(1, 9999)
    )
    path = next(folder / name for name in names if not (folder / name).exists())
    save_observations(path, trial.observations())
    return trial


def save_paper_trees(path: Path, trees: Mapping[str, ClassTrees], data: Observations) -> None:
    notes = {"vocabulary": PAPER.name, "attributes": ATTRIBUTES, "sources": data.sources()}
    save_trees(path, trees, notes | {"episodes": len(data.episodes)})


def train_drill(
    drill: Drill,
    team: Team,
    out: Path,
    *,
    demonstrations: int | Observations = 20,
    rounds: int = 0,
    trials: int = 100,
    test_trials: int = 200,
    method: Method = Method(),
    inconsistency: float = INCONSISTENCY,
    seed: int = 0,
    on_round: Callable[[], None] = lambda: None,
) -> Sequence[Round]:
    """Fit to the demonstrations, then add `trials` a round.

    `out` holds the latest trees that did not do clearly worse than earlier ones in their round's
    trials. The results come from other trials, on which no choice depends.
    """
    data = demonstrations
    if isinstance(data, int):
        data = demonstrate(Practice(drill, team, None, inconsistency), data, seed)
    seeds, history, record = iter(trial_seeds(seed, PRACTISING)), [], 0
    for _ in range(rounds + 1):
        trees = method.fit_roles(data)
        practice = Practice(drill, team, trees, inconsistency)
        labelled = join([practice.play(trial).observations() for trial in islice(seeds, trials)])
        wins = len(labelled.with_outcome(SUCCESS).episodes)
        record = max(record, wins)
        if saved := wins >= record - math.sqrt(trials):  # about two standard errors
            save_paper_trees(out, trees, data)
        rows = {role: len(data.of_role(role)) for role in trees}
        nodes = {role: model.size for role, model in trees.items()}
        result = practice.run(trial_seeds(seed, JUDGING, test_trials))
        history.append(Round(rows, nodes, saved, result))
        data = join([data, labelled])
        on_round()
    return history
