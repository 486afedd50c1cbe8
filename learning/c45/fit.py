"""C4.5, release 8 (Quinlan 1993 and 1996), with its default of no windowing or value grouping."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...soccer.compiled import compiled
from ...soccer.errors import RegistaError
from ...soccer.records import Floats, Int32s, Ints, new_rows
from .cases import CASE
from .grow import grow
from .prune import Pruning, Trial, deviation_for, review
from .splits import Candidate, Search
from .tree import Node, Tree

MANY_VALUES = 0.3  # of the number of cases; such an attribute's gain would inflate the average


class TrainingSet(NamedTuple):
    rows: Floats
    labels: Ints
    weights: Floats
    value_counts: Ints


def _refuse(faulty: np.ndarray, fault: str) -> None:
    if faulty.any():
        raise RegistaError(f"training row {np.argwhere(faulty)[0][0]}: {fault}")


def _check_rows(rows: Floats, value_counts: Ints) -> None:
    if rows.ndim != 2 or value_counts.shape != rows.shape[1:] or (value_counts < 0).any():
        raise RegistaError("expected a table of rows, and a value count of 0 or more per column")
    _refuse(np.isinf(rows), "a value is infinite; write NaN for an unknown one")
    for attribute in np.flatnonzero(value_counts):
        column, count = rows[:, attribute], value_counts[attribute]
        declared = np.isin(column, np.arange(count)) | np.isnan(column)
        _refuse(~declared, f"attribute {attribute} must be a whole number from 0 to {count - 1}")


def check_training_set(
    rows: ArrayLike,
    labels: ArrayLike,
    class_count: int,
    weights: ArrayLike | None,
    value_counts: ArrayLike | None,
) -> TrainingSet:
    table, classes = np.ascontiguousarray(rows, np.float64), np.asarray(labels)
    kinds = np.array(np.zeros(table.shape[1:]) if value_counts is None else value_counts, np.int64)
    _check_rows(table, kinds)
    weighed = np.ones(len(table)) if weights is None else np.asarray(weights, np.float64)
    if classes.shape != (len(table),) or weighed.shape != (len(table),):
        raise RegistaError(f"expected one label and one weight for each of the {len(table)} rows")
    _refuse(~np.isin(classes, np.arange(class_count)), f"the class must be 0 to {class_count - 1}")
    _refuse(~np.isfinite(weighed) | (weighed < 0), "the weight must be finite and not negative")
    if not weighed.any():
        raise RegistaError("there are no training rows with any weight")
    return TrainingSet(table, classes.astype(np.int64), weighed, kinds)


def _cases(labels: Ints, weights: Floats) -> Any:
    kept = np.flatnonzero(weights)
    cases = np.zeros(len(kept), CASE)
    cases["row"], cases["label"], cases["weight"] = kept, labels[kept], weights[kept]
    return cases


def _search(
    rows: Floats, cases: Any, class_count: int, value_counts: Ints, min_cases: float
) -> Search:
    few_values = value_counts < MANY_VALUES * cases["weight"].sum()
    averaged = few_values if few_values.any() else ~few_values
    whole = np.arange(len(cases) + 1.0)
    n_log_n = whole * np.log2(np.maximum(whole, 1.0))
    counts = np.zeros((max(int(value_counts.max(initial=0)) + 1, 3), class_count))
    candidates = new_rows(Candidate, len(value_counts))
    return Search(
        rows, value_counts, averaged, min_cases, n_log_n, counts, candidates, cases.copy()
    )


def _sorted_lanes(rows: Floats, cases: Any, value_counts: Ints) -> tuple[Int32s, Floats]:
    values = np.empty((np.count_nonzero(value_counts == 0), len(cases)))
    order = np.empty(values.shape, np.int32)
    for lane, attribute in enumerate(np.flatnonzero(value_counts == 0)):
        column = rows[:, attribute][cases["row"]] + 0.0  # so that no threshold is -0
        order[lane] = np.argsort(column)
        values[lane] = column.take(order[lane])
    return order, values


def _without_dead_wood(nodes: Any) -> tuple[Any, Ints]:
    """The nodes that the root leads to, level by level and renumbered; and their old indices."""
    levels = [np.zeros(1, np.int64)]
    while len(levels[-1]):
        branches, first = nodes["branches"][levels[-1]], nodes["first_child"][levels[-1]]
        starts = np.cumsum(branches) - branches
        levels.append(np.repeat(first - starts, branches) + np.arange(branches.sum()))
    kept = np.concatenate(levels)
    alive: Any = new_rows(Node, len(kept))
    for name in alive.dtype.names:
        alive[name] = nodes[name][kept]
    alive["first_child"] = 1 + np.cumsum(alive["branches"]) - alive["branches"]
    for name in ("first_child", "attribute", "discrete", "threshold"):
        alive[name][alive["branches"] == 0] = 0
    return alive, kept


@compiled
def _bring_forward(rows: Floats, order: Ints) -> None:
    """`rows[order]` in place, to save a large copy. It uses up `order`, a permutation."""
    for start in range(len(order)):
        at = start
        while order[at] != start:
            source, order[at] = order[at], at
            for column in range(rows.shape[1]):
                rows[at, column], rows[source, column] = rows[source, column], rows[at, column]
            at = source
        order[at] = at


def _snap_thresholds(nodes: Any, ascending: Floats, value_counts: Ints) -> None:
    """Lower each cut to a value that occurs somewhere in the training set."""
    cuts = np.flatnonzero((nodes["branches"] > 0) & ~nodes["discrete"])
    cuts = cuts[np.argsort(nodes["threshold"][cuts])]  # so that the searches stay in the cache
    attributes, middles = nodes["attribute"][cuts], nodes["threshold"][cuts]
    for column, attribute in zip(ascending, np.flatnonzero(value_counts == 0), strict=True):
        own = attributes == attribute
        nodes["threshold"][cuts[own]] = column[np.searchsorted(column, middles[own], "right") - 1]


def _grown(data: TrainingSet, class_count: int, min_cases: float) -> tuple[list[Node], Ints]:
    """The unpruned tree, and the rows that have weight in the order of their leaves."""
    cases, leaf_of = _cases(data.labels, data.weights), np.zeros(len(data.rows), np.int64)
    search = _search(data.rows, cases, class_count, data.value_counts, min_cases)
    order, values = _sorted_lanes(data.rows, cases, data.value_counts)
    nodes = grow(search, new_rows(Node, 1), cases, order, values.copy(), leaf_of)
    _snap_thresholds(nodes, values, data.value_counts)
    return nodes, cases["row"][np.argsort(leaf_of[cases["row"]])]


def _pruning(nodes: list[Node], rows: Floats, class_count: int, confidence: float) -> Pruning:
    counts, sizes = np.zeros((len(nodes), class_count)), np.zeros(len(nodes), np.int64)
    trials, unknowns = new_rows(Trial, len(nodes)), bool(np.isnan(rows).any())
    return Pruning(
        nodes, counts, sizes, trials, rows, unknowns, confidence, deviation_for(confidence)
    )


def fit_tree(
    rows: ArrayLike,
    labels: ArrayLike,
    class_count: int,
    *,
    weights: ArrayLike | None = None,
    value_counts: ArrayLike | None = None,
    min_cases: float = 2.0,
    confidence: float = 0.25,
    prune: bool = True,
) -> Tree:
    """Learn a tree from rows of attribute values, where NaN is unknown.

    `value_counts` is 0 for a continuous attribute and n for one with the values 0 to n - 1.
    A row of weight 3 counts as three rows, so scale weights to a mean of about 1.
    A test needs two branches of `min_cases`. A lower `confidence` prunes harder.
    """
    if not min_cases > 0 or not 0 < confidence <= 1:
        raise RegistaError("min_cases must be above 0, and confidence above 0 and at most 1")
    data = check_training_set(rows, labels, class_count, weights, value_counts)
    nodes, by_leaf = _grown(data, class_count, float(min_cases))
    # Pruning reads a subtree's rows again and again, so they are laid side by side.
    pruning = _pruning(nodes, data.rows.take(by_leaf, axis=0), class_count, float(confidence))
    review(pruning, _cases(data.labels[by_leaf], data.weights[by_leaf]), prune)
    nodes, kept = _without_dead_wood(nodes)
    dead = np.ones(len(pruning.distributions), np.bool_)
    dead[kept] = False
    _bring_forward(pruning.distributions, np.concatenate([kept, np.flatnonzero(dead)]))
    # A slice would keep the pruned nodes' rows alive for as long as the tree.
    pruning.distributions.resize((len(kept), class_count), refcheck=False)
    return Tree(nodes, pruning.distributions, data.rows.shape[1])
