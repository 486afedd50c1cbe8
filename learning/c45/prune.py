"""Pessimistic pruning: a subtree gives way to a leaf, or to its own heaviest branch."""

import math
from typing import Any, NamedTuple

import numpy as np

from ...soccer.compiled import compiled, compiled_allocating
from ...soccer.records import Floats, Int32s, Ints
from .cases import CASE, TIE, Case, Division, branch_cases, divide, make_majority, tally
from .tree import Node, branch_for

MARGIN = 0.1  # estimated errors that a simpler tree may cost
BATCH = 256  # cases that descend together

# C4.5 interpolates in this table of the normal distribution, so 25% gives 0.6925 and not 0.6745.
_CONFIDENCES = (0.0, 0.001, 0.005, 0.01, 0.05, 0.10, 0.20, 0.40, 1.0)
_DEVIATIONS = (4.0, 3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0.0)


def deviation_for(confidence: float) -> float:
    return float(np.interp(confidence, _CONFIDENCES, _DEVIATIONS))


class Trial:
    """A leaf, while a branch is tried with cases that are not its own."""

    added: float  # their weight here; zero between trials
    most: float  # the weight of the largest class, with them
    own_most: float  # and without


class Pruning(NamedTuple):
    nodes: list[Node]
    distributions: Floats  # by node and class
    sizes: Ints  # by node: how many cases it had when last reviewed
    trials: list[Trial]  # by node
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


@compiled
def _find_leaves(pruning: Pruning, cases: list[Case], places: Int32s, moving: Int32s) -> None:
    """Move each case from its place down to a leaf.

    They go a level at a time, so the processor waits for many nodes at once and guesses no branch.
    """
    nodes, rows, count = pruning.nodes, pruning.rows, len(cases)
    for i in range(count):
        moving[i] = i
    while count:
        still = 0
        for i in moving[:count]:
            node = nodes[places[i]]
            child = node.first_child + branch_for(node, rows[cases[i].row, node.attribute])
            places[i], moving[still] = child, i
            still += nodes[child].branches > 0
        count = still


@compiled
def _extra_errors(pruning: Pruning, cases: list[Case], leaves: Int32s, before: Floats) -> float:
    """What the leaves' estimates would gain with these cases, which are added and taken back."""
    counts, extra = pruning.distributions, 0.0
    for i, case in enumerate(cases):
        before[i], trial = counts[leaves[i], case.label], pruning.trials[leaves[i]]
        counts[leaves[i], case.label] += case.weight
        trial.added += case.weight
        trial.most = max(trial.most, before[i] + case.weight)
    for i in range(len(cases) - 1, -1, -1):
        counts[leaves[i], cases[i].label] = before[i]
        leaf, trial = pruning.nodes[leaves[i]], pruning.trials[leaves[i]]
        if trial.added:
            weight = leaf.weight + trial.added
            errors = max(weight - trial.most, 0.0)
            extra += estimated_errors(weight, errors, pruning.confidence, pruning.deviation)
            extra -= leaf.errors
            trial.added, trial.most = 0.0, trial.own_most
    return extra


@compiled_allocating
def _estimate_with_others(pruning: Pruning, top: int, others: list[Case]) -> float:
    """The same for a branch that is given its siblings' cases, when no value is unknown.

    Its own cases then stay in their leaves, so only the others need sending down.
    """
    leaves, moving = np.full(len(others), top, np.int32), np.empty(BATCH, np.int32)
    for start in range(0, len(others), BATCH):
        _find_leaves(pruning, others[start : start + BATCH], leaves[start : start + BATCH], moving)
    extra = _extra_errors(pruning, others, leaves, np.empty(len(others), np.float64))
    return pruning.nodes[top].errors + extra


@compiled_allocating
def _other_cases(division: Division, branch: int) -> list[Case]:
    cases, start, end = division.cases, division.bounds[branch], division.bounds[branch + 1]
    if start == 0 or end == len(cases):
        return cases[end:] if start == 0 else cases[:start]
    others: Any = np.empty(len(cases) - (end - start), CASE)
    for i in range(len(others)):
        others[i] = cases[i if i < start else i + end - start]
    return others


@compiled
def heaviest_child(nodes: list[Node], node: Node) -> int:
    """The last wins a tie."""
    heaviest = node.first_child
    for child in range(node.first_child, node.first_child + node.branches):
        if nodes[child].weight >= nodes[heaviest].weight * (1.0 - TIE):
            heaviest = child
    return heaviest


@compiled
def _make_leaf(pruning: Pruning, at: int, estimate: float) -> None:
    node, trial = pruning.nodes[at], pruning.trials[at]
    node.branches, node.errors = 0, estimate
    trial.most = trial.own_most = pruning.distributions[at, node.label]


@compiled_allocating
def _simplify(pruning: Pruning, at: int, cases: list[Case], division: Division) -> bool:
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
        others = _other_cases(division, heaviest - node.first_child)
        raised = _estimate_with_others(pruning, heaviest, others)
    if as_leaf <= min(as_is, raised) + MARGIN:
        _make_leaf(pruning, at, as_leaf)
    elif raised <= as_is + MARGIN:
        nodes[at] = nodes[heaviest]
        return True
    else:
        node.errors = as_is
    return False


@compiled_allocating
def review(pruning: Pruning, all_cases: list[Case], prune: bool) -> None:
    """Send the cases down the tree to count them at each node, and prune on the way back up."""
    waiting = [(0, all_cases)]
    tests: list[tuple[int, list[Case], Division, int]] = []  # the last number: `waiting`'s length
    while waiting or tests:
        if tests and tests[-1][3] == len(waiting):  # all of its branches are done
            at, cases, division, _ = tests.pop()
            if not _simplify(pruning, at, cases, division):
                continue
        else:
            at, cases = waiting.pop()
        node, counts = pruning.nodes[at], pruning.distributions[at]
        pruning.sizes[at] = len(cases)
        tally(cases, counts)
        make_majority(node, counts)
        if node.branches:
            division = divide(node, pruning.rows, cases)
            if prune:
                tests.append((at, cases, division, len(waiting)))
            for branch in range(node.branches):
                child, part = node.first_child + branch, branch_cases(division, branch)
                # Below a raised branch, a subtree that gains no cases would come out the same.
                if len(part) and (pruning.has_unknowns or len(part) != pruning.sizes[child]):
                    waiting.append((child, part))
        elif prune:
            _make_leaf(pruning, at, _estimate_as_leaf(pruning, counts))
