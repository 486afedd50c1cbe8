"""A decision tree as a flat array of nodes, and decisions with it. Nothing here fits one."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from ...soccer.compiled import compiled
from ...soccer.errors import RegistaError
from ...soccer.records import Floats, layout


class Node:
    """A test or a leaf. Indices count from the tree's root, so trees can share an array."""

    branches: int  # none at a leaf
    first_child: int  # the other children follow it
    attribute: int
    discrete: bool  # a branch for each value; otherwise `<= threshold` and then `>`
    threshold: float
    label: int  # the majority class
    weight: float  # of the training cases that came here
    errors: float  # at a leaf: among those cases, or once pruned the pessimistic estimate


NODE = layout(Node)


class Tree(NamedTuple):
    nodes: list[Node]  # a numpy array, root first
    distributions: Floats  # training weight by node and class
    attribute_count: int


@compiled
def branch_for(node: Node, value: float) -> int:
    """The branch that a value takes; `node.branches` if it is unknown or not declared."""
    if node.discrete:
        return int(value) if 0.0 <= value < node.branches else node.branches
    return node.branches if np.isnan(value) else int(value > node.threshold)


@compiled
def descend(nodes: list[Node], root: int, row: Floats) -> int:
    """The index in `nodes` of the row's leaf, or of the first test whose value is unknown."""
    at = root
    while nodes[at].branches:
        node = nodes[at]
        branch = branch_for(node, row[node.attribute])
        if branch == node.branches:
            break
        at = root + node.first_child + branch
    return at


@compiled
def classify(nodes: list[Node], root: int, row: Floats) -> int:
    """The class of a row with no unknown values, by the tree that starts at `nodes[root]`."""
    return nodes[descend(nodes, root, row)].label


def check_nodes(nodes: object, attribute_count: int, class_count: int) -> list[Node]:
    """Refuse one tree's nodes unless `classify` is safe on them; give them back as `Node`s."""
    array = np.asarray(nodes)
    if array.ndim != 1 or not len(array) or array.dtype.fields != NODE.fields:
        raise RegistaError("not a decision tree: expected a row of one or more nodes")
    branches, first, attribute = array["branches"], array["first_child"], array["attribute"]
    tests = branches != 0
    faults = {
        "has a class out of range": (array["label"] < 0) | (array["label"] >= class_count),
        "tests an attribute out of range": tests
        & ((attribute < 0) | (attribute >= attribute_count)),
        "has a wrong number of branches": (branches < 0)
        | tests & ~array["discrete"] & (branches != 2),
        "has a threshold that is not finite": ~np.isfinite(array["threshold"]),
        "leads back up the tree": tests & (first <= np.arange(len(array))),
        "leads beyond the last node": tests & (first > len(array) - branches),
    }
    for fault, found in faults.items():
        if found.any():
            raise RegistaError(f"node {found.argmax()} of the decision tree {fault}")
    return cast(list[Node], array.view(NODE))


ValueNames = Sequence[Sequence[str]]  # by attribute; empty for a continuous one


def condition(node: Node, branch: int, value_names: ValueNames | None) -> str:
    """What a branch asks of the attribute, such as "<= 2.5" or "= sunny"."""
    if node.discrete:
        return f"= {value_names[node.attribute][branch] if value_names else branch}"
    return f"{'>' if branch else '<='} {node.threshold:g}"


def explain(
    nodes: list[Node],
    root: int,
    row: Floats,
    attribute_names: Sequence[str],
    value_names: ValueNames | None = None,
) -> list[str]:
    """The tests on the way to `classify`'s answer, such as "humidity 85 > 75"."""
    steps: list[str] = []
    node = nodes[root]
    while node.branches:
        name, value = attribute_names[node.attribute], float(row[node.attribute])
        branch = branch_for(node, value)
        if branch == node.branches:
            return [*steps, f"{name} is unknown"]
        subject = name if node.discrete else f"{name} {value:g}"
        steps.append(f"{subject} {condition(node, branch, value_names)}")
        node = nodes[root + node.first_child + branch]
    return steps
