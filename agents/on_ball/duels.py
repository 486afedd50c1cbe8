"""The trees choose by duels: one tree per kind finds that kind's winner, and the root tree
judges between the winners. The running plan is the first incumbent."""

from ...learning.c45.tree import classify
from ...learning.hierarchy import Hierarchy
from ...soccer.compiled import compiled
from ...soccer.geometry import length
from ...soccer.pitch import THEIR_GOAL
from ...soccer.records import Floats
from ..mind import Mind, Playbook
from .options import KINDS, Kind, Option, Shortlist
from .outlook import foresee

FEATURES = (
    "score",
    "chance",
    "gain",
    "x",
    "width",
    "goal_distance",
    "free_run",
    "cycles",
    "kind",
    "opening",
    "support",
    "outlook",
)
ATTRIBUTES = (
    *(f"challenger_{name}" for name in FEATURES),
    *(f"incumbent_{name}" for name in FEATURES),
    *(f"{name}_difference" for name in FEATURES),
    "score_ratio",
    "gain_ratio",
)
TREES = (*(kind.name.lower() for kind in Kind), "root")
ROOT = KINDS
VERDICTS = ("incumbent", "challenger")
_WIDTH = len(FEATURES)


@compiled
def _describe(option: Option, row: Floats, at: int) -> None:
    row[at], row[at + 1], row[at + 2] = option.score, option.chance, option.gain
    row[at + 3], row[at + 4] = option.target.real, abs(option.target.imag)
    row[at + 5], row[at + 6] = length(THEIR_GOAL - option.target), option.free_run
    row[at + 7], row[at + 8] = option.cycles, option.kind
    row[at + 9], row[at + 10] = option.opening * option.chance, option.support * option.chance
    row[at + 11] = option.outlook


@compiled
def describe_duel(challenger: Option, incumbent: Option, row: Floats) -> None:
    """Fill `row` with the ATTRIBUTES."""
    _describe(challenger, row, 0)
    _describe(incumbent, row, _WIDTH)
    for i in range(_WIDTH):
        row[2 * _WIDTH + i] = row[i] - row[_WIDTH + i]
    scale = abs(challenger.score) + abs(incumbent.score) + 0.01
    row[3 * _WIDTH] = (challenger.score - incumbent.score) / scale
    row[3 * _WIDTH + 1] = challenger.gain / (abs(incumbent.gain) + 1e-3)


@compiled
def _winner(
    shortlist: Shortlist, trees: Hierarchy, root: int, challenger: int, incumbent: int
) -> int:
    if incumbent == shortlist.count:  # nobody yet
        return challenger
    duel = shortlist.duels[shortlist.duel_count]
    duel.root, duel.challenger, duel.incumbent = root, challenger, incumbent
    shortlist.duel_count += 1
    describe_duel(shortlist.options[challenger], shortlist.options[incumbent], shortlist.duel)
    return challenger if classify(trees.nodes, root, shortlist.duel) else incumbent


@compiled
def judge_duels(shortlist: Shortlist, trees: Hierarchy, role: int) -> int:
    """The index of the option that is left standing, for a holder of that role."""
    chosen = nobody = shortlist.count
    shortlist.duel_count = 0
    for turn in range(KINDS):
        # Start from the first option's kind, which is the running plan's if there is one.
        kind, best = (shortlist.options[0].kind + turn) % KINDS, nobody
        for i in range(shortlist.count):
            if shortlist.options[i].kind == kind:
                best = _winner(shortlist, trees, trees.role_roots[role, kind], i, best)
        if best != nobody:
            chosen = _winner(shortlist, trees, trees.role_roots[role, ROOT], best, chosen)
    return chosen


@compiled
def choose_by_trees(mind: Mind, playbook: Playbook) -> None:
    shortlist = mind.shortlist
    foresee(mind.world, playbook.tactics, playbook.outlook.quick, shortlist)
    for i in range(shortlist.count):
        shortlist.options[i].value = shortlist.options[i].outlook  # to explain the choice by
    role = playbook.formation.roles[mind.world.me.number - 1]
    shortlist.chosen = judge_duels(shortlist, playbook.trees, role)
