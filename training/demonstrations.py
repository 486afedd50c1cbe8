"""The planner's verdicts on the shortlists of a match, and the duels that they amount to."""

import numpy as np

from ..agents.mind import Playbook
from ..agents.on_ball.duels import ATTRIBUTES, ROOT, describe_duel, judge_duels
from ..agents.on_ball.options import KINDS, Option, Shortlist
from ..agents.on_ball.planner import look_ahead
from ..agents.on_ball.prospects import survey
from ..agents.team import Team
from ..learning.hierarchy import Hierarchy
from ..matches.builtin import BuiltinMatch, Match, play_cycles
from ..soccer.compiled import compiled, compiled_allocating
from ..soccer.records import Floats, new_rows

Demonstrations = list[Shortlist]  # a numpy array, with the planner's values filled in

MAX_DECISIONS = 5000  # in a match; about 1,800 are usual
_WIDTH = len(ATTRIBUTES)


@compiled
def _watch(match: Match, playbook: Playbook, seen: Demonstrations) -> int:
    count = 0
    while play_cycles(match, playbook, playbook, 1):
        for mind in match.minds:
            if mind.shortlist.fresh and mind.shortlist.count > 1 and count < len(seen):
                seen[count] = mind.shortlist
                survey(mind.world, playbook.tactics, seen[count])
                look_ahead(mind.world, playbook.tactics, seen[count])
                count += 1
    return count


def demonstrate(team: Team, seed: int) -> Demonstrations:
    """The team plays itself, and the planner values every option that a holder had."""
    seen = new_rows(Shortlist, MAX_DECISIONS)
    return seen[: _watch(BuiltinMatch(team, team, seed).state, team.playbook, seen)].copy()


@compiled
def _is_best_of_kind(shortlist: Shortlist, option: Option) -> bool:
    for i in range(shortlist.count):
        other = shortlist.options[i]
        if other.kind == option.kind and other.value > option.value:
            return False
    return True


@compiled
def _meet_in(shortlist: Shortlist, tree: int, challenger: int, incumbent: int) -> bool:
    """Whether that tree can be asked about this pair, this way round."""
    new, old = shortlist.options[challenger], shortlist.options[incumbent]
    if tree != ROOT:
        return new.kind == old.kind == tree and challenger > incumbent
    first = shortlist.options[0].kind
    later = (new.kind - first) % KINDS > (old.kind - first) % KINDS
    return later and _is_best_of_kind(shortlist, new) and _is_best_of_kind(shortlist, old)


@compiled_allocating
def duel_rows(lesson: Demonstrations, tree: int) -> tuple[Floats, Floats]:
    """One tree's rows, and for each how much better the planner found the challenger."""
    pairs = [
        (n, challenger, incumbent)
        for n in range(len(lesson))
        for challenger in range(lesson[n].count)
        for incumbent in range(lesson[n].count)
        if _meet_in(lesson[n], tree, challenger, incumbent)
    ]
    rows, gaps = np.empty((len(pairs), _WIDTH)), np.empty(len(pairs))
    for row, (n, challenger, incumbent) in enumerate(pairs):
        options = lesson[n].options
        describe_duel(options[challenger], options[incumbent], rows[row])
        gaps[row] = options[challenger].value - options[incumbent].value
    return rows, gaps


@compiled_allocating
def regrets(lesson: Demonstrations, trees: Hierarchy) -> Floats:
    """For each decision, the value given up by the trees, by the top score, and by chance."""
    losses = np.empty((len(lesson), 3))
    for n in range(len(lesson)):
        options = lesson[n].options
        values = np.array([options[i].value for i in range(lesson[n].count)])
        scores = np.array([options[i].score for i in range(lesson[n].count)])
        losses[n, 0] = values.max() - values[judge_duels(lesson[n], trees)]
        losses[n, 1] = values.max() - values[scores.argmax()]
        losses[n, 2] = values.max() - values.mean()
    return losses
