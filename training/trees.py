"""Learns the on-ball trees from the planner's recorded decisions.

In the first round the planner plays. In later ones the trees play and the planner judges the
situations that they reach, so that they also learn to recover from their own mistakes.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from ..agents.on_ball.duels import ATTRIBUTES, TREES, VERDICTS
from ..agents.team import Team
from ..config.team import TeamFile
from ..learning.c45.fit import fit_tree
from ..learning.c45.tree import Node
from ..learning.hierarchy import pack, save_hierarchy
from .demonstrations import Demonstrations, demonstrate, duel_rows, regrets

HELD_OUT = 5  # one match in so many
MIN_CASES = 150.0  # weight that a branch needs, which keeps the trees a few hundred nodes large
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
    return fit_tree(rows, labels, len(VERDICTS), weights=weights / weights.mean(), min_cases=MIN_CASES).nodes


def _with_chooser(file: TeamFile, chooser: str) -> TeamFile:
    return replace(file, on_ball=replace(file.on_ball, chooser=chooser))


def train_trees(
    file: TeamFile,
    out: Path,
    *,
    rounds: int,
    matches: int,
    seed: int,
    jobs: int,
    on_match: Callable[[], None] = lambda: None,
) -> TreeReport:
    """Play `matches` a round, and save the trees to `out` after each round."""
    team = Team(_with_chooser(file, "planner"))
    lessons: list[Demonstrations] = []
    with ThreadPoolExecutor(jobs) as pool:
        for first in range(seed, seed + rounds * matches, matches):
            for lesson in pool.map(partial(demonstrate, team), range(first, first + matches)):
                lessons.append(lesson)
                on_match()
            held_out = lessons[1::HELD_OUT]
            training = [lesson for i, lesson in enumerate(lessons) if i % HELD_OUT != 1]
            trees = list(pool.map(partial(_fit, training), range(len(TREES))))
            notes = {"teacher": "planner", "matches": len(training), "seed": seed}
            save_hierarchy(out, dict(zip(TREES, trees, strict=True)), ATTRIBUTES, notes)
            team = Team(replace(file, on_ball=replace(file.on_ball, chooser="trees", model=str(out))))
    losses = np.concatenate([regrets(lesson, pack(trees)) for lesson in held_out])
    sizes = {name: len(nodes) for name, nodes in zip(TREES, trees, strict=True)}
    return TreeReport(sum(map(len, training)), len(losses), sizes, *map(float, losses.mean(axis=0)))
