"""Class trees with names for their attributes: printed, explained, saved and loaded."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..soccer.errors import RegistaError
from ..soccer.records import Floats
from ..soccer.spelling import unknown_key_message
from .c45.data_files import Names
from .c45.predict import class_shares, predict
from .c45.printing import format_tree
from .c45.tree import descend, explain
from .class_trees import ClassTrees, load_trees, predict_labels, save_trees


class NamedTrees(NamedTuple):
    model: ClassTrees
    names: Names
    rule_lines: Sequence[Mapping[int, int]] = ()  # by tree and leaf, if read from rules


class Step(NamedTuple):
    """One tree's part in a decision."""

    path: list[str]
    chosen: str

    def __str__(self) -> str:
        return f"{self.chosen}: {', '.join(self.path) or 'always'}"


def named(
    model: ClassTrees, attributes: Sequence[str], values: Sequence[Sequence[str]] | None = None
) -> NamedTrees:
    """`values` names each discrete attribute's values; without it they go by number."""
    if values is None:
        nodes = np.concatenate([np.asarray(tree.nodes) for tree in model.trees])
        counts = {node["attribute"]: node["branches"] for node in nodes[nodes["discrete"]]}
        values = [[*map(str, range(counts.get(at, 0)))] for at in range(len(attributes))]
    if not len(attributes) == len(values) == model.trees[0].attribute_count:
        raise RegistaError(f"expected names for {model.trees[0].attribute_count} attributes")
    classes = [*map(str, model.taxonomy.labels)]
    return NamedTrees(model, Names(classes, [*attributes], [[*each] for each in values], []))


def predict_names(trees: NamedTrees, rows: ArrayLike) -> list[str]:
    return [trees.names.classes[label] for label in predict_labels(trees.model, rows)]


def format_trees(trees: NamedTrees) -> str:
    model, names, parts = trees.model, trees.names, []
    for choice, tree in zip(model.taxonomy.choices, model.trees, strict=True):
        if choice.parent is not None:
            parts.append(f"== {choice.parent} ==")
        parts.append(format_tree(tree, names.attributes, [*map(str, choice.classes)], names.values))
    return "\n\n".join(parts)


def _step(trees: NamedTrees, at: int, row: Floats) -> tuple[Step, int]:
    tree, classes = trees.model.trees[at], trees.model.taxonomy.choices[at].classes
    (chosen,), end = predict(tree, [row]), descend(tree.nodes, 0, row)
    path = explain(tree.nodes, 0, row, trees.names.attributes, trees.names.values)
    if tree.nodes[end].branches:
        path.append(f"the branches below give it {class_shares(tree, [row])[0, chosen]:.0%}")
    elif trees.rule_lines:
        path.append(f"the rule on line {trees.rule_lines[at][end]}")
    return Step(path, str(classes[chosen])), chosen


def explain_decision(trees: NamedTrees, row: ArrayLike) -> list[Step]:
    """The path through each tree that is asked. The last step names the label."""
    steps: list[Step] = []
    at, values = 0, np.ascontiguousarray(row, np.float64)
    while at or not steps:
        step, chosen = _step(trees, at, values)
        steps.append(step)
        at = trees.model.taxonomy.choices[at].below[chosen]
    return steps


def save_named(path: Path, trees: NamedTrees) -> None:
    _, attributes, values, ignored = trees.names
    notes = {"attributes": attributes, "values": values, "ignored": ignored}
    save_trees(path, {"all": trees.model}, notes)


def load_named(path: Path, role: str | None = None) -> NamedTrees:
    roles, notes = load_trees(path)
    if role is None and len(roles) != 1:
        raise RegistaError(f"{path}: choose a --role from {', '.join(roles)}")
    if role is not None and role not in roles:
        raise RegistaError(f"{path}: {unknown_key_message(role, roles, 'role')}")
    model = roles[next(iter(roles)) if role is None else role]
    numbered = [f"column{at + 1}" for at in range(model.trees[0].attribute_count)]
    trees = named(model, notes.get("attributes", numbered), notes.get("values"))
    trees.names.ignored.extend(notes.get("ignored", ()))
    return trees
