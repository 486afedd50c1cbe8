"""Pessimistic pruning: a subtree gives way to a leaf, or to its own heaviest branch."""

import math
from typing import NamedTuple

import numpy as np

from ...soccer.compiled import compiled, compiled_allocating
from ...soccer.records import Floats
from .cases import TIE, Case, branch_cases, divide, make_majority, tally
from .tree import Node, branch_for

MARGIN = 0.1  # estimated errors that a simpler tree may cost

# C4.5 interpolates in this table of the normal distribution, so 25% gives 0.6925 and not 0.6745.
_CONFIDENCES = (0.0, 0.001, 0.005, 0.01, 0.05, 0.10, 0.20, 0.40, 1.0)
_DEVIATIONS = (4.0, 3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0.0)


def deviation_for(confidence: float) -> float:
    return float(np.interp(confidence, _CONFIDENCES, _DEVIATIONS))


class Pruning(NamedTuple):
    nodes: list[Node]
    distributions: Floats  # by node and class
    added: Floats  # likewise, for the length of a trial; otherwise zero
    rows: Floats
    has_unknowns: bool
    confidence: float
    deviation: float


@compiled
def _wilson_extra(weight: float, errors: float, z: float) -> float:
    seen = errors + 0.5
    if seen >= weight:
        return 0.67 * (weight - errors)
    spread = z * math.sqrt(seen * (1.0 - seen / weight) + z * z / 4)
    return weight * (seen + z * z / 2 + spread) / (weight + z * z) - errors


@compiled
def estimated_errors(weight: float, errors: float, confidence: float, deviation: float) -> float:
    """The upper confidence limit on the errors of a leaf that has cases."""
    if errors >= 0.9999:
        return errors + _wilson_extra(weight, errors, deviation)
    flawless = weight * (1.0 - confidence ** (1.0 / weight))
    if errors < 1e-6:
        return errors + flawless
    return errors + flawless + errors * (_wilson_extra(weight, 1.0, deviation) - flawless)


@compiled
def _estimate_as_leaf(pruning: Pruning, counts: Floats) -> float:
    weight = most = 0.0
    for count in counts:
        weight, most = weight + count, max(most, count)
    return estimated_errors(weight, weight - most, pruning.confidence, pruning.deviation)


@compiled_allocating
def _estimate_afresh(pruning: Pruning, top: int, all_cases: list[Case]) -> float:
    """The errors of the subtree at `top` if it had these cases."""
    counts = np.zeros(pruning.distributions.shape[1], np.float64)
    errors, waiting = 0.0, [(top, all_cases, 0)]
    while waiting:
        at, cases, _ = waiting.pop()
        node = pruning.nodes[at]
        if node.branches:
            division = divide(node, pruning.rows, cases)
            for branch in range(node.branches):
                part = branch_cases(division, branch)
                if len(part):
                    waiting.append((node.first_child + branch, part, 0))
        else:
            tally(cases, counts)
            errors += _estimate_as_leaf(pruning, counts)
    return errors


@compiled_allocating
def _estimate_with_others(pruning: Pruning, node: Node, top: int, cases: list[Case]) -> float:
    """The same for a child of `node`, much faster, when no value is unknown.

    The child's own cases then stay in their leaves, and only its siblings' need sending down.
    """
    nodes, rows, added = pruning.nodes, pruning.rows, pruning.added
    leaves, reached = np.empty(len(cases), np.int32), 0
    for case in cases:
        if node.first_child + branch_for(node, rows[case.row, node.attribute]) != top:
            at = top
            while nodes[at].branches:
                at = nodes[at].first_child + branch_for(
                    nodes[at], rows[case.row, nodes[at].attribute]
                )
            added[at, case.label] += case.weight
            leaves[reached] = at
            reached += 1
    errors = nodes[top].errors
    for leaf in leaves[:reached]:
        errors += _settle_added(pruning, leaf)
    return errors


@compiled
def _settle_added(pruning: Pruning, leaf: int) -> float:
    """How the leaf's estimate would change with what was added to it, which is then cleared."""
    added, counts = pruning.added[leaf], pruning.distributions[leaf]
    new = weight = most = 0.0
    for label in range(len(added)):
        count = counts[label] + added[label]
        new, weight, most = new + added[label], weight + count, max(most, count)
        added[label] = 0.0
    if new == 0.0:
        return 0.0
    estimate = estimated_errors(weight, weight - most, pruning.confidence, pruning.deviation)
    return estimate - pruning.nodes[leaf].errors


@compiled
def heaviest_child(nodes: list[Node], node: Node) -> int:
    """The last wins a tie."""
    heaviest = node.first_child
    for child in range(node.first_child, node.first_child + node.branches):
        if nodes[child].weight >= nodes[heaviest].weight * (1.0 - TIE):
            heaviest = child
    return heaviest


@compiled_allocating
def _simplify(pruning: Pruning, at: int, cases: list[Case]) -> bool:
    """Judge a test whose branches are pruned. True if a branch was raised into its place."""
    nodes = pruning.nodes
    node, heaviest = nodes[at], heaviest_child(nodes, nodes[at])
    as_leaf, as_is = _estimate_as_leaf(pruning, pruning.distributions[at]), 0.0
    for child in range(node.first_child, node.first_child + node.branches):
        as_is += nodes[child].errors
    if not nodes[heaviest].branches:
        raised = as_leaf
    elif pruning.has_unknowns:
        raised = _estimate_afresh(pruning, heaviest, cases)
    else:
        raised = _estimate_with_others(pruning, node, heaviest, cases)
    if as_leaf <= min(as_is, raised) + MARGIN:
        node.branches, node.errors = 0, as_leaf
    elif raised <= as_is + MARGIN:
        nodes[at] = nodes[heaviest]
        return True
    else:
        node.errors = as_is
    return False


_DOWN, _UP = 0, 1


@compiled_allocating
def review(pruning: Pruning, all_cases: list[Case], prune: bool) -> None:
    """Send the cases down the tree to count them at each node, and prune on the way back up."""
    waiting = [(0, all_cases, _DOWN)]
    while waiting:
        at, cases, way = waiting.pop()
        node, counts = pruning.nodes[at], pruning.distributions[at]
        if way == _UP:
            if _simplify(pruning, at, cases):
                waiting.append((at, cases, _DOWN))
            continue
        tally(cases, counts)
        make_majority(node, counts)
        if node.branches:
            if prune:
                waiting.append((at, cases, _UP))
            division = divide(node, pruning.rows, cases)
            for branch in range(node.branches):
                part = branch_cases(division, branch)
                if len(part):
                    waiting.append((node.first_child + branch, part, _DOWN))
        elif prune:
            node.errors = _estimate_as_leaf(pruning, counts)
