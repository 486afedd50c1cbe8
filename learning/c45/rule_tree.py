"""From a tree to condition-action rules, and from any ordered rules back to a tree.

A rule's conditions are a box: `low < value <= high` for each attribute. The discrete value v is
the stretch from v - 1 to v.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...soccer.errors import RegistaError
from ...soccer.records import Floats, Ints, new_rows
from .predict import verdicts
from .tree import Node, Tree

MAX_GROWTH = 200_000  # nodes beyond the rules' own number
_NO_WEIGHT = 1e-9  # an unknown value must be able to pass a test that no training case reached

Bounds = dict[int, tuple[float, float]]  # low and high, by attribute
ANY = (-math.inf, math.inf)


class Rule(NamedTuple):
    bounds: Bounds
    label: int
    weight: float


class _Test(NamedTuple):
    at: int
    first_child: int
    attribute: int
    threshold: float


class GapError(Exception):
    """No rule covers these values."""

    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds


def narrowed(bounds: Bounds, attribute: int, low: float, high: float) -> Bounds:
    old_low, old_high = bounds.get(attribute, ANY)
    return bounds | {attribute: (max(low, old_low), min(high, old_high))}


def _stretches(discrete_values: int, threshold: float) -> list[tuple[float, float]]:
    if discrete_values:
        return [(value - 1.0, float(value)) for value in range(discrete_values)]
    return [(-math.inf, threshold), (threshold, math.inf)]


def rules_of(tree: Tree) -> Iterator[Rule]:
    """One for each leaf, with only the tightest of its path's conditions. No two overlap."""
    labels = verdicts(tree)
    waiting: list[tuple[int, Bounds]] = [(0, {})]
    while waiting:
        at, bounds = waiting.pop()
        node = tree.nodes[at]
        if not node.branches:
            yield Rule(bounds, int(labels[at]), float(node.weight))
            continue
        stretches = _stretches(node.branches * node.discrete, float(node.threshold))
        for branch, stretch in reversed(list(enumerate(stretches))):
            waiting.append(
                (node.first_child + branch, narrowed(bounds, int(node.attribute), *stretch))
            )


def _corners(boxes: Sequence[Bounds], attribute_count: int) -> tuple[Floats, Floats]:
    corners = np.tile(ANY, (len(boxes), attribute_count, 1))
    for at, bounds in enumerate(boxes):
        for attribute, stretch in bounds.items():
            corners[at, attribute] = stretch
    return corners[..., 0], corners[..., 1]


def _cleanest_test(
    low: Floats, high: Floats, untested: Floats, attributes: Iterable[int], value_counts: list[int]
) -> tuple[int, float]:
    """The attribute and threshold that copy the fewest rules into more than one branch.

    `untested` holds the bounds that are still to be tested, and NaN for the others. The first of
    `attributes` wins a tie, which gives printed rules their own tree back.
    """
    tests = []
    for attribute in attributes:
        cuts = untested[..., attribute][~np.isnan(untested[..., attribute])]
        if not len(cuts):
            continue
        lows, highs = np.sort(low[:, attribute]), np.sort(high[:, attribute])
        if count := value_counts[attribute]:
            tests.append((np.isinf(lows).sum() * (count - 1), attribute, 0.0))
            continue
        left, only_left = np.searchsorted(lows, cuts), np.searchsorted(highs, cuts, "right")
        copies, smaller = left - only_left, np.minimum(only_left, len(low) - left)
        best = np.lexsort((-smaller, copies))[0]
        tests.append((copies[best], attribute, float(cuts[best])))
    return min(tests, key=lambda test: test[0])[1:]


def _weighed(nodes: Any, deciding: Ints, rules: Sequence[Rule], class_count: int) -> Floats:
    """Fill in the weights and classes. A rule's weight is shared evenly among its leaves."""
    counts, pieces = np.zeros((len(nodes), class_count)), np.bincount(deciding[deciding >= 0])
    for at in reversed(range(len(nodes))):
        if (index := deciding[at]) >= 0:
            counts[at, rules[index].label] = max(rules[index].weight, _NO_WEIGHT) / pieces[index]
        else:
            first = nodes[at].first_child
            counts[at] = counts[first : first + nodes[at].branches].sum(axis=0)
    nodes["weight"], nodes["label"] = counts.sum(axis=1), counts.argmax(axis=1)
    return counts


def _nodes(size: int, tests: list[_Test], value_counts: list[int]) -> list[Node]:
    nodes = new_rows(Node, size)
    for at, first_child, attribute, threshold in tests:
        node, values = nodes[at], value_counts[attribute]
        node.branches, node.first_child = values or 2, first_child
        node.attribute, node.discrete, node.threshold = attribute, values > 0, threshold
    return nodes


def tree_of(rules: Sequence[Rule], value_counts: list[int], class_count: int) -> tuple[Tree, Ints]:
    """The tree that answers as the first rule that applies; and by node, that rule or -1."""
    lows, highs = _corners([rule.bounds for rule in rules], len(value_counts))
    waiting: deque[tuple[Bounds, Ints]] = deque([({}, np.flatnonzero((lows < highs).all(axis=1)))])
    tests, deciding = [], []
    while waiting:
        region, live = waiting.popleft()  # with the rules that reach into it
        if not len(live):
            raise GapError(region)
        (floor, ceiling), low, high = _corners([region], len(value_counts)), lows[live], highs[live]
        untested = np.where([low > floor, high < ceiling], [low, high], np.nan)
        covering = np.asarray(np.isnan(untested).all(axis=(0, 2)))
        deciding.append(live[0] if covering[0] else -1)
        if covering[0]:
            continue
        end = int(covering.argmax()) if covering.any() else len(live)  # it hides the later ones
        order = dict.fromkeys([*rules[live[0]].bounds, *range(len(value_counts))])
        attribute, cut = _cleanest_test(
            low[:end], high[:end], untested[:, :end], order, value_counts
        )
        tests.append(_Test(len(deciding) - 1, len(deciding) + len(waiting), attribute, cut))
        if tests[-1].first_child > MAX_GROWTH + 2 * len(rules):
            raise RegistaError("these rules overlap in too many ways to be made into a tree")
        for start, stop in _stretches(value_counts[attribute], cut):
            inside = (low[: end + 1, attribute] < stop) & (high[: end + 1, attribute] > start)
            waiting.append((narrowed(region, attribute, start, stop), live[: end + 1][inside]))
    nodes, by_node = _nodes(len(deciding), tests, value_counts), np.array(deciding)
    return Tree(nodes, _weighed(nodes, by_node, rules, class_count), len(value_counts)), by_node
