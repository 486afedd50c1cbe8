"""Choosing a node's test by gain ratio, as release 8 does.

The information in a set of weight W with class weights n is W log W - sum(n log n) bits. A case
that crosses a cut changes one term on each side, so a cut costs the same for any number of classes.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...soccer.compiled import compiled
from ...soccer.records import Floats, Int32s, Ints
from .cases import TIE, Case
from .tree import Node

MIN_GAP = 1e-5  # between the values on either side of a cut
SLACK = 0.001
MAX_SIDE = 25.0  # the most weight ever demanded on each side of a cut


class Candidate:
    """An attribute's best test at the node in hand."""

    usable: bool
    gain: float
    split_information: float
    cut: float


class Search(NamedTuple):
    """The training set, and room to work in."""

    rows: Floats
    value_counts: Ints
    averaged: NDArray[np.bool_]  # the attributes that count toward the average gain
    min_cases: float
    n_log_n: Floats  # of the first whole numbers
    counts: Floats  # by class: at least three rows, and one more than any attribute has values
    candidates: list[Candidate]
    in_order: list[Case]  # room for a node's cases, sorted by one attribute


@compiled
def _n_log_n(n: float, table: Floats) -> float:
    whole = int(n)
    if whole == n and np.uint64(whole) < np.uint64(len(table)):
        return table[np.uint64(whole)]
    return n * math.log2(n) if n > 0.0 else 0.0


@compiled
def _weight_and_information(counts: Floats, table: Floats) -> tuple[float, float]:
    weight = terms = 0.0
    for count in counts:
        weight += count
        terms += _n_log_n(count, table)
    return weight, _n_log_n(weight, table) - terms


@compiled
def _rate_discrete(search: Search, attribute: int, cases: list[Case], total: float) -> None:
    """An attribute tested higher up has one value left here, so it is never usable again."""
    values, counts, table = search.value_counts[attribute], search.counts, search.n_log_n
    for value in range(values + 1):
        for label in range(counts.shape[1]):
            counts[value, label] = 0.0
    for case in cases:
        found = search.rows[case.row, attribute]
        if not math.isnan(found):
            counts[int(found), case.label] += case.weight
            counts[values, case.label] += case.weight
    known, gain = _weight_and_information(counts[values], table)
    split = _n_log_n(total, table) - _n_log_n(total - known, table)
    large_branches = 0
    for value in range(values):
        weight, information = _weight_and_information(counts[value], table)
        gain -= information
        split -= _n_log_n(weight, table)
        large_branches += weight >= search.min_cases - TIE
    candidate = search.candidates[attribute]
    candidate.usable = large_branches >= 2
    candidate.gain, candidate.split_information = gain / total, split / total


@compiled
def _best_cut(
    search: Search, cases: list[Case], values: Floats, known: float
) -> tuple[int, int, float, float]:
    """The number of cuts allowed; then, of the best, the last case and the weight below it, and
    the information left. `search.counts[0]` holds the known cases' classes, and is used up.
    """
    counts, table = search.counts, search.n_log_n
    above, below, terms, all_terms = counts[0], counts[1], counts[2], 0.0
    for each in range(len(above)):
        below[each], terms[each] = 0.0, _n_log_n(above[each], table)
        all_terms += terms[each]
    side = 0.1 * known / len(above)
    side = (search.min_cases if side <= search.min_cases else min(side, MAX_SIDE)) - TIE
    cuts, best, best_low, least, low, after_cut = 0, 0, 0.0, math.inf, 0.0, False
    for i in range(len(values) - 1):
        case, following = cases[i], cases[i + 1]
        label = np.uint32(case.label)  # unsigned indices need no test for wrapping around
        low += case.weight
        below[label] += case.weight
        above[label] -= case.weight
        allowed = values[i] + MIN_GAP < values[i + 1] and side <= low <= known - side
        cuts += allowed
        # Information is concave along a run of one class, so the best cut is at one of its ends.
        within_run = following.label == label and (
            not allowed
            or (
                after_cut
                and i + 2 < len(values)
                and values[i + 1] + MIN_GAP < values[i + 2]
                and low + following.weight <= known - side
            )
        )
        after_cut = allowed
        if within_run:
            continue
        term = _n_log_n(below[label], table) + _n_log_n(above[label], table)
        all_terms += term - terms[label]
        terms[label] = term
        if allowed:
            left = _n_log_n(low, table) + _n_log_n(known - low, table) - all_terms
            if left < least - TIE * known:
                best, best_low, least = i, low, left
    return cuts, best, best_low, least


@compiled
def _rate_continuous(
    search: Search,
    attribute: int,
    cases: list[Case],
    order: Int32s,
    values: Floats,
    classes: Floats,
    total: float,
) -> None:
    counts, table, size = search.counts[0], search.n_log_n, len(values)
    for label in range(len(counts)):
        counts[label] = classes[label]
    in_order = search.in_order
    for i, case in enumerate(order):  # in a loop of its own, many cache misses overlap
        in_order[i] = cases[np.uint32(case)]
    while size and math.isnan(values[size - 1]):  # unknown values sort last
        size -= 1
        counts[in_order[size].label] -= in_order[size].weight
    known, information = _weight_and_information(counts, table)
    cuts, last, low, left = _best_cut(search, in_order, values[:size], known)
    candidate = search.candidates[attribute]
    # Release 8 charges the bits that it takes to say which cut was chosen.
    candidate.gain = (information - left - math.log2(cuts)) / total if cuts else 0.0
    candidate.usable = candidate.gain > TIE
    if candidate.usable:
        parts = _n_log_n(low, table) + _n_log_n(known - low, table) + _n_log_n(total - known, table)
        candidate.split_information = (_n_log_n(total, table) - parts) / total
        middle = values[last] / 2 + values[last + 1] / 2
        candidate.cut = middle if middle < values[last + 1] else values[last]


@compiled
def _take_best_ratio(search: Search, node: Node) -> None:
    gains, count = 0.0, 0
    for attribute, candidate in enumerate(search.candidates):
        if candidate.usable and search.averaged[attribute]:
            gains += candidate.gain
            count += 1
    if not count:
        return
    best = -SLACK
    for attribute, candidate in enumerate(search.candidates):
        worthy = candidate.gain >= gains / count - SLACK and candidate.split_information > SLACK
        if candidate.usable and worthy:
            ratio = candidate.gain / candidate.split_information
            if ratio > best + TIE:
                best, values = ratio, search.value_counts[attribute]
                node.attribute, node.threshold = attribute, candidate.cut
                node.discrete, node.branches = values > 0, values if values else 2


@compiled
def choose_test(
    search: Search,
    node: Node,
    cases: list[Case],
    classes: Floats,
    order: Int32s,
    values: Floats,
    start: int,
) -> None:
    """Turn the leaf into the best test, if any will do. Its threshold is the middle of the cut.

    From column `start`, `order` and `values` list the cases sorted by each continuous attribute.
    """
    lane, end = 0, start + len(cases)
    for attribute in range(len(search.value_counts)):
        if search.value_counts[attribute]:
            _rate_discrete(search, attribute, cases, node.weight)
        else:
            by_value, ascending = order[lane][start:end], values[lane][start:end]
            _rate_continuous(search, attribute, cases, by_value, ascending, classes, node.weight)
            lane += 1
    _take_best_ratio(search, node)
