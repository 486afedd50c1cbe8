"""Turns logged choices into duels, and fits the trees to them."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from ...agents.on_ball.duels import ATTRIBUTES, judge_duels
from ...agents.on_ball.options import KINDS, Shortlist
from ...learning.hierarchy import Hierarchy
from ...learning.observations import Episode, Observations, join
from ...soccer.compiled import compiled
from ...soccer.records import Floats, Ints, new
from ..trees.demonstrations import LARGEST_GAP, observe_duels
from ..trees.duels import DuelTrees, learn_duels
from .shortlists import Decisions

TIE_BREAK = 1e-4  # too small a gap in value to make a duel
BALANCING_ROUNDS = 3
BALANCING_STEP = 1.2  # above 1, as a weight moves only the borderline leaves
MIN_CASES = 40.0
_KINDS = [ATTRIBUTES.index(f"{who}_kind") for who in ("challenger", "incumbent")]


class Picks(NamedTuple):
    """For each decision: the index of an option, and its kind."""

    option: Ints
    kind: Ints


@compiled
def _pick(shortlists: list[Shortlist], roles: Ints, trees: Hierarchy, picks: Ints) -> None:
    for n in range(len(shortlists)):
        picks[n] = judge_duels(shortlists[n], trees, roles[n])


@compiled
def _mark_winners(
    shortlists: list[Shortlist], trees: Hierarchy, alike: Shortlist, marks: Floats
) -> None:
    """Mark the option that each kind's tree prefers."""
    for n in range(len(shortlists)):
        options = shortlists[n].options
        for kind in range(KINDS):
            alike.count = 0
            for i in range(shortlists[n].count):
                if options[i].kind == kind:
                    alike.options[alike.count] = options[i]
                    alike.options[alike.count].value = i
                    alike.count += 1
            if alike.count:
                marks[n, int(alike.options[judge_duels(alike, trees, 0)].value)] = 1.0


def _picks(decisions: Decisions, option: Ints) -> Picks:
    return Picks(option, decisions.shortlists["options"]["kind"][np.arange(len(option)), option])


def played(decisions: Decisions) -> Picks:
    return _picks(decisions, decisions.shortlists["chosen"])


def predicted(decisions: Decisions, trees: Hierarchy) -> Picks:
    option = np.zeros(len(decisions.shortlists), np.int64)
    _pick(cast(list[Shortlist], decisions.shortlists), decisions.roles, trees, option)
    return _picks(decisions, option)


def _duels(decisions: Decisions, values: Floats, between_kinds: bool) -> Observations:
    """Only those that the log settles: it says nothing of two options passed over."""
    shortlists = decisions.shortlists
    shortlists["options"]["value"] = values
    episode = Episode(decisions.name, "logs")
    duels = observe_duels(
        episode, cast(list[Shortlist], shortlists), decisions.roles, decisions.times
    )
    challenger, incumbent = duels.rows[:, _KINDS].T
    duels = duels.where(
        (duels.weights >= LARGEST_GAP) & ((challenger != incumbent) == between_kinds)
    )
    return replace(duels, weights=np.ones(len(duels)))


def duels_within_kinds(decisions: Decisions) -> Observations:
    """The option played beats the others of its kind."""
    values = np.zeros(decisions.shortlists["options"].shape)
    values[np.arange(len(values)), decisions.shortlists["chosen"]] = decisions.matched
    return _duels(decisions, values, between_kinds=False)


def duels_between_kinds(decisions: Decisions, trees: Hierarchy | None = None) -> Observations:
    """The kind played beats the others. Each kind fields the option that its tree prefers, or else
    its top score; fielding the option played would give the answer away."""
    options = decisions.shortlists["options"]
    ranks = options["score"]
    if trees is not None:
        ranks = np.zeros(options.shape)
        _mark_winners(cast(list[Shortlist], decisions.shortlists), trees, new(Shortlist), ranks)
    values = (options["kind"] == played(decisions).kind[:, None]) + TIE_BREAK * ranks
    return _duels(decisions, values, between_kinds=True)


def kind_counts(picks: Sequence[Picks]) -> Ints:
    return np.bincount(np.concatenate([side.kind for side in picks]), minlength=KINDS)


def fit_trees(matches: Sequence[Decisions], out: Path, pool: Executor) -> DuelTrees | None:
    """None if the logs show no choice. A tree names the commonest class, which would starve the
    rarer kinds, so their duels are weighted until each kind is chosen as often as in the logs."""
    within = join(list(pool.map(duels_within_kinds, matches)))
    if not len(within):
        return None
    notes = {"matches": len(matches), "teacher": "logs"}
    trees = learn_duels(within, out, notes, min_cases=MIN_CASES)
    between = join(list(pool.map(partial(duels_between_kinds, trees=trees.hierarchy), matches)))
    challenger, incumbent = between.rows[:, _KINDS].astype(int).T
    winner, weights = np.where(between.labels, challenger, incumbent), np.ones(KINDS)
    wanted = kind_counts([played(match) for match in matches])
    for _ in range(BALANCING_ROUNDS):
        duels = join([within, replace(between, weights=weights[winner])])
        trees = learn_duels(duels, out, notes, min_cases=MIN_CASES)
        got = kind_counts([predicted(match, trees.hierarchy) for match in matches])
        weights *= ((wanted + 5) / (got + 5)) ** BALANCING_STEP
    return trees
