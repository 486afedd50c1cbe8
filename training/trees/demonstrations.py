"""The planner's verdicts on the shortlists of a match, and the duels that they amount to."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...agents.mind import Playbook
from ...agents.on_ball.duels import ATTRIBUTES, ROOT, TREES, describe_duel, judge_duels
from ...agents.on_ball.options import KINDS, Option, Shortlist
from ...agents.on_ball.planner import look_ahead
from ...agents.team import Team
from ...learning.hierarchy import Hierarchy
from ...learning.observations import Episode, Observations, observe
from ...matches.builtin import BuiltinMatch, Match, play_cycles
from ...soccer.compiled import compiled, compiled_allocating
from ...soccer.records import Floats, Ints, new_rows
from .choices import Cause, count_choice
from .duels import DUELS, ROLES

Demonstrations = list[Shortlist]  # a numpy array, with the teacher's values filled in

MAX_DECISIONS = 5000  # in a match; about 1,800 are usual
LARGEST_GAP = 0.05  # goals; a larger gap makes a row no heavier
_WIDTH = len(ATTRIBUTES)


class Lesson(NamedTuple):
    """The decisions of one match."""

    shortlists: Demonstrations
    roles: Ints  # the holder's, for each
    cycles: Ints
    causes: Ints  # how often each `Cause` settled a cycle on the ball


@compiled
def _copy_options(source: Shortlist, target: Shortlist) -> None:
    """And none of the scratch space, which would only swell a checkpoint."""
    target.count, target.chosen = source.count, source.chosen
    for i in range(source.count):
        target.options[i] = source.options[i]


@compiled
def _watch(match: Match, playbook: Playbook, lesson: Lesson) -> int:
    seen, count = lesson.shortlists, 0
    while play_cycles(match, playbook, playbook, 1):
        for mind in match.minds:
            count_choice(mind, lesson.causes)
            if mind.shortlist.fresh and mind.shortlist.count > 1 and count < len(seen):
                look_ahead(mind.world, playbook, mind.shortlist)
                _copy_options(mind.shortlist, seen[count])
                lesson.roles[count] = playbook.formation.roles[mind.world.me.number - 1]
                lesson.cycles[count] = match.game.time
                count += 1
    return count


def demonstrate(team: Team, seed: int) -> Lesson:
    """The team plays itself, and the planner values every option that a holder had."""
    seen, causes = new_rows(Shortlist, MAX_DECISIONS), np.zeros(len(Cause), np.int64)
    roles, cycles = np.zeros((2, MAX_DECISIONS), np.int64)
    match = BuiltinMatch(team, team, seed).state
    count = _watch(match, team.playbook, Lesson(seen, roles, cycles, causes))
    return Lesson(seen[:count].copy(), roles[:count], cycles[:count], causes)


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
def _duels(lesson: Demonstrations, tree: int) -> tuple[Floats, Floats, Ints]:
    """One tree's rows; for each, the challenger's lead in value, and the decision's index."""
    pairs = [
        (n, challenger, incumbent)
        for n in range(len(lesson))
        for challenger in range(lesson[n].count)
        for incumbent in range(lesson[n].count)
        if _meet_in(lesson[n], tree, challenger, incumbent)
    ]
    rows, gaps = np.empty((len(pairs), _WIDTH)), np.empty(len(pairs))
    decisions = np.empty(len(pairs), np.int64)
    for row, (n, challenger, incumbent) in enumerate(pairs):
        options = lesson[n].options
        describe_duel(options[challenger], options[incumbent], rows[row])
        gaps[row], decisions[row] = options[challenger].value - options[incumbent].value, n
    return rows, gaps, decisions


def observe_duels(
    episode: Episode, shortlists: Demonstrations, roles: ArrayLike, cycles: ArrayLike
) -> Observations:
    """One match's duels, won by the higher `value`. Each shortlist has a `Role` and a cycle."""
    duels = [_duels(shortlists, tree) for tree in range(len(TREES))]
    rows, gaps, decisions = (np.concatenate(column) for column in zip(*duels, strict=True))
    return observe(
        DUELS,
        episode,
        rows,
        gaps > 0.0,
        roles=np.array(ROLES)[np.asarray(roles, np.int64)[decisions]],
        cycles=np.asarray(cycles)[decisions],
        weights=np.minimum(np.abs(gaps), LARGEST_GAP) + 1e-6,
    )


@compiled_allocating
def regrets(lesson: Demonstrations, roles: Ints, trees: Hierarchy) -> Floats:
    """For each decision, the value given up by the trees, by the top score, and by chance."""
    losses = np.empty((len(lesson), 3))
    for n in range(len(lesson)):
        options = lesson[n].options
        values = np.array([options[i].value for i in range(lesson[n].count)])
        scores = np.array([options[i].score for i in range(lesson[n].count)])
        losses[n, 0] = values.max() - values[judge_duels(lesson[n], trees, roles[n])]
        losses[n, 1] = values.max() - values[scores.argmax()]
        losses[n, 2] = values.max() - values.mean()
    return losses
