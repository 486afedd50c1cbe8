"""The training cases at a node, and how a test shares them out among its branches."""

from typing import Any, NamedTuple

import numpy as np

from ...soccer.compiled import compiled, compiled_allocating
from ...soccer.records import Floats, Int32s, Ints
from .tree import Node, branch_for

# Sums that agree this closely are equal, so that the order of adding never settles a tie.
TIE = 1e-9


class Case:
    row: int
    label: int
    weight: float  # the row's, or the part of it that unknown values have sent this way


# Packed, unlike other records: the search for cuts reads these in random order.
CASE = np.dtype((np.record, [("row", np.int32), ("label", np.int32), ("weight", np.float64)]))


class Division(NamedTuple):
    cases: list[Case]  # branch after branch
    bounds: Ints  # where each branch starts, and where the last ends
    branch: Int32s  # of each of the parent's cases; one past the last branch if unknown
    place: Int32s  # its index within that branch, or if unknown within every branch that has cases


@compiled
def tally(cases: list[Case], counts: Floats) -> None:
    for label in range(len(counts)):
        counts[label] = 0.0
    for case in cases:
        counts[case.label] += case.weight


@compiled
def make_majority(node: Node, counts: Floats) -> None:
    """Set the node's class, weight and errors as a leaf. A tie keeps its present class."""
    for label in range(len(counts)):
        if counts[label] > counts[node.label] * (1.0 + TIE):
            node.label = label
    node.errors = 0.0
    for label in range(len(counts)):
        if label != node.label:
            node.errors += counts[label]
    node.weight = node.errors + counts[node.label]


@compiled
def _fill(division: Division, cases: list[Case], known: Floats, unknowns: int) -> None:
    """Each branch that has cases starts with its share of the unknown ones."""
    bounds, branches, all_known = division.bounds, len(known), 0.0
    for weight in known:
        all_known += weight
    for i, case in enumerate(cases):
        if division.branch[i] < branches:
            division.place[i] += unknowns
            division.cases[bounds[division.branch[i]] + division.place[i]] = case
            continue
        for branch in range(branches):
            if bounds[branch + 1] > bounds[branch]:
                at = bounds[branch] + division.place[i]
                division.cases[at] = case
                division.cases[at].weight *= known[branch] / all_known


@compiled_allocating
def divide(node: Node, rows: Floats, cases: list[Case]) -> Division:
    branch, place = np.empty(len(cases), np.int32), np.empty(len(cases), np.int32)
    sizes, weights = np.zeros(node.branches + 1, np.int64), np.zeros(node.branches + 1, np.float64)
    for i, case in enumerate(cases):
        taken = branch_for(node, rows[case.row, node.attribute])
        branch[i], place[i] = taken, sizes[taken]
        sizes[taken] += 1
        weights[taken] += case.weight
    unknowns, bounds = sizes[node.branches], np.zeros(node.branches + 1, np.int64)
    for taken in range(node.branches):
        bounds[taken + 1] = bounds[taken] + (sizes[taken] + unknowns if sizes[taken] else 0)
    divided: Any = np.empty(bounds[node.branches], CASE)
    division = Division(divided, bounds, branch, place)
    _fill(division, cases, weights[: node.branches], unknowns)
    return division


@compiled_allocating
def branch_cases(division: Division, branch: int) -> list[Case]:
    return division.cases[division.bounds[branch] : division.bounds[branch + 1]]
