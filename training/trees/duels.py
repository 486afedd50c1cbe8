"""Fits the match team's hierarchy to observed duels, whoever judged them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...agents.on_ball.duels import ATTRIBUTES, ROOT, TREES, VERDICTS
from ...formations.formation import Role
from ...learning.c45.fit import fit_tree
from ...learning.c45.tree import Node, classify
from ...learning.hierarchy import Hierarchy, pack_named, save_hierarchy
from ...learning.model_file import Notes
from ...learning.observations import Observations, Vocabulary
from ...soccer.compiled import compiled_allocating
from ...soccer.errors import RegistaError
from ...soccer.records import Floats, Ints

DUELS = Vocabulary("match", ATTRIBUTES, VERDICTS)
ROLES = tuple(role.name.lower() for role in Role)

MIN_CASES = 60.0  # weight that a branch needs, which keeps the trees a few hundred nodes large
OWN_TREE_ROWS = 2000  # a role with fewer duels of a kind uses the shared tree


@dataclass(frozen=True)
class DuelTrees:
    hierarchy: Hierarchy
    sizes: dict[str, int]  # nodes; `pass` is shared, and `striker.pass` is a role's own


def _judges(data: Observations) -> Ints:
    """Each row's tree: that of the options' kind, or the root if they are of two kinds."""
    if data.vocabulary != DUELS:
        raise RegistaError(f"the {data.vocabulary.name!r} observations are not the team's duels")
    new, old = (data.rows[:, ATTRIBUTES.index(f"{who}_kind")] for who in reversed(VERDICTS))
    if not np.isin([new, old], range(ROOT)).all():
        raise RegistaError(f"the kinds of a duel's options must be whole numbers below {ROOT}")
    return np.where(new == old, new, ROOT).astype(np.int64)


def _fit(data: Observations, min_cases: float) -> list[Node]:
    if not len(data):  # this kind never had two options: keep the incumbent
        return fit_tree(np.zeros((1, len(ATTRIBUTES))), [0], len(VERDICTS)).nodes
    weights = data.weights / data.weights.mean()
    return fit_tree(
        data.rows, data.labels, len(VERDICTS), weights=weights, min_cases=min_cases
    ).nodes


def learn_duels(
    data: Observations,
    out: Path,
    notes: Notes | None = None,
    *,
    per_role: bool = False,
    min_cases: float = MIN_CASES,
) -> DuelTrees:
    """Fit to all of `data`, and save a file that a team can name as `on_ball.model`."""
    judges, roles = _judges(data), ROLES if per_role else ()
    if not len(data):
        raise RegistaError("there are no duels to learn from")
    if per_role and (unknown := [role for role in data.roles if role not in ROLES]):
        raise RegistaError(f"trees per role need the roles {', '.join(ROLES)}, not {unknown[0]!r}")
    trees = {}
    for index, name in enumerate(TREES):
        duels = data.where(judges == index)
        trees[name] = _fit(duels, min_cases)
        for role in roles:
            if len(own := duels.of_role(role)) >= OWN_TREE_ROWS:
                trees[f"{role}.{name}"] = _fit(own, min_cases)
    hierarchy = pack_named(trees, TREES, roles)  # first, since it refuses trees that are too large
    save_hierarchy(out, trees, ATTRIBUTES, notes or {}, roles)
    return DuelTrees(hierarchy, {name: len(nodes) for name, nodes in trees.items()})


@compiled_allocating
def _verdicts(trees: Hierarchy, roots: Ints, rows: Floats) -> Ints:
    return np.array([classify(trees.nodes, roots[i], rows[i]) for i in range(len(rows))])


def agreement(trees: Hierarchy, data: Observations) -> float:
    """The share of the duels, by weight, that the trees judge as they were observed."""
    by_role = np.array(
        [
            trees.role_roots[ROLES.index(role)] if role in ROLES else trees.roots
            for role in data.roles
        ]
    )
    verdicts = _verdicts(trees, by_role[data.role, _judges(data)], data.rows)
    return float(np.average(verdicts == data.labels, weights=data.weights))
