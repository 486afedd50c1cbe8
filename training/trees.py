"""Learns the on-ball trees from the planner's recorded decisions.

In the first round the planner plays. In later ones the trees play and the planner judges the
situations that they reach, so that they also learn to recover from their own mistakes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..agents.on_ball.duels import ATTRIBUTES, TREES, VERDICTS
from ..config.team import TeamFile
from ..learning.c45.fit import fit_tree
from ..learning.c45.tree import Node
from ..learning.hierarchy import pack, save_hierarchy
from .demonstrations import Demonstrations, demonstrate, duel_rows, regrets
from .self_play import Schedule, split, team_choosing_by

MIN_CASES = 60.0  # weight that a branch needs, which keeps the trees a few hundred nodes large
LARGEST_GAP = 0.05  # goals; a larger gap makes a row no heavier


@dataclass(frozen=True)
class TreeReport:
    """Regrets are goals lost for each decision, by the planner's values, on held-out matches."""

    decisions: int
    held_out_decisions: int
    sizes: dict[str, int]
    regret: float
    top_score_regret: float
    random_regret: float


def _fit(lessons: Sequence[Demonstrations], tree: int) -> list[Node]:
    duels = [duel_rows(lesson, tree) for lesson in lessons]
    rows, gaps = (np.concatenate(column) for column in zip(*duels, strict=True))
    if not len(rows):  # this kind never had two options: keep the incumbent
        rows, gaps = np.zeros((1, len(ATTRIBUTES))), np.full(1, -1.0)
    weights = np.minimum(np.abs(gaps), LARGEST_GAP) + 1e-6
    labels = (gaps > 0.0).astype(np.int64)
    return fit_tree(
        rows, labels, len(VERDICTS), weights=weights / weights.mean(), min_cases=MIN_CASES
    ).nodes


def train_trees(file: TeamFile, out: Path, schedule: Schedule) -> TreeReport:
    """The trees are saved to `out` after each round."""
    team = team_choosing_by(file, "planner")
    lessons: list[Demonstrations] = []
    for number in range(schedule.rounds):
        lessons += schedule.play(number, team, demonstrate)
        training, held_out = split(lessons)
        trees = [_fit(training, tree) for tree in range(len(TREES))]
        notes = schedule.notes(number) | {"teacher": "planner"}
        save_hierarchy(out, dict(zip(TREES, trees, strict=True)), ATTRIBUTES, notes)
        team = team_choosing_by(file, "trees", model=str(out))
    losses = np.concatenate([regrets(lesson, pack(trees)) for lesson in held_out])
    sizes = {name: len(nodes) for name, nodes in zip(TREES, trees, strict=True)}
    return TreeReport(sum(map(len, training)), len(losses), sizes, *map(float, losses.mean(axis=0)))
