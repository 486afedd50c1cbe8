"""Growing a tree, from the root down.

Each continuous attribute is sorted once, into a lane. A node's cases fill the same stretch of every
lane, and a test deals them out to its branches without upsetting their order. Stretches are stacked
and the last is always worked on first, so it has room to swell when unknown values copy cases.
"""

from typing import Any

import numpy as np

from ...soccer.compiled import compiled, compiled_allocating
from ...soccer.records import Floats, Int32s, Ints
from .cases import TIE, Case, Division, branch_cases, divide, make_majority, tally
from .splits import SLACK, Search, choose_test
from .tree import NODE, Node


@compiled
def _deal(
    division: Division,
    order: Int32s,
    values: Floats,
    places: Int32s,
    taken: Int32s,
    old_values: Floats,
    ends: Ints,
) -> None:
    """Rewrite a lane, from the start of the node's stretch, as its branches' stretches."""
    bounds, branches = division.bounds, len(ends)
    for i in range(len(places)):
        case = np.uint32(order[i])
        places[i], taken[i] = division.place[case], division.branch[case]
        old_values[i] = values[i]
    for branch in range(branches):
        ends[branch] = bounds[branch]
    for i, place in enumerate(places):
        branch, value = taken[i], old_values[i]
        if branch < branches:
            end = np.uint64(ends[np.uint32(branch)])
            order[end], values[end] = place, value
            ends[np.uint32(branch)] += 1
            continue
        for branch in range(branches):
            if bounds[branch + 1] > bounds[branch]:
                order[ends[branch]], values[ends[branch]] = place, value
                ends[branch] += 1


@compiled_allocating
def _deal_lanes(division: Division, order: Int32s, values: Floats, start: int) -> None:
    size = len(division.branch)
    places, old_values = np.empty(size, np.int32), np.empty(size, np.float64)
    taken = np.empty(size, np.int32)
    ends = np.zeros(len(division.bounds) - 1, np.int64)
    for lane in range(len(order)):
        _deal(division, order[lane][start:], values[lane][start:], places, taken, old_values, ends)


@compiled_allocating
def _widened(lanes: Any, width: int) -> Any:
    wider = np.empty((len(lanes), width), lanes.dtype)
    for lane in range(len(lanes)):
        for i in range(lanes.shape[1]):
            wider[lane, i] = lanes[lane, i]
    return wider


@compiled_allocating
def _lengthened(nodes: list[Node], length: int) -> list[Node]:
    longer: Any = np.zeros(length, NODE)
    for i in range(len(nodes)):
        longer[i] = nodes[i]
    return longer


@compiled
def _collapse(nodes: list[Node]) -> None:
    """Undo the tests that put no training case right. Children come after their parent."""
    for at in range(len(nodes) - 1, -1, -1):
        node, errors = nodes[at], 0.0
        for child in range(node.first_child, node.first_child + node.branches):
            errors += nodes[child].errors
        if node.branches and errors < node.errors - SLACK:
            node.errors = errors
        else:
            node.branches = 0


@compiled_allocating
def grow(
    search: Search,
    nodes: list[Node],
    all_cases: list[Case],
    order: Int32s,
    values: Floats,
    leaf_of: Ints,
) -> list[Node]:
    """Grow from the blank root `nodes[0]`. The result includes nodes that no branch leads to.

    `leaf_of` receives a leaf for each row. Leaves that are near in the tree are near in number.
    """
    classes = np.zeros(search.counts.shape[1], np.float64)
    size, waiting = 1, [(0, all_cases, 0)]
    while waiting:
        at, cases, start = waiting.pop()
        node = nodes[at]
        tally(cases, classes)
        make_majority(node, classes)
        if node.errors > 0.0 and node.weight >= 2 * search.min_cases - TIE:
            choose_test(search, node, cases, classes, order, values, start)
        if not node.branches:
            for case in cases:
                leaf_of[case.row] = at
            continue
        node.first_child, branches = size, node.branches
        division = divide(node, search.rows, cases)
        end = start + len(division.cases)
        if end > order.shape[1]:
            order, values = _widened(order, end + end // 2), _widened(values, end + end // 2)
        _deal_lanes(division, order, values, start)
        if size + branches > len(nodes):
            nodes = _lengthened(nodes, 2 * (size + branches))
        for branch in range(branches):
            part = branch_cases(division, branch)
            if len(part):
                waiting.append((size + branch, part, start + division.bounds[branch]))
            else:
                nodes[size + branch].label = nodes[at].label
        size += branches
    _collapse(nodes[:size])
    return nodes[:size]
