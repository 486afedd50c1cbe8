"""How nearly a team does what the logged players did, in their very situations."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...agents.on_ball.options import Kind
from ...agents.team import Team
from ...soccer.records import Points
from .footage import Footage
from .movement import replay_situation, tackled
from .on_ball import kind_counts, played, predicted
from .positions import RUNNING
from .replay import copies_of_tactics
from .shortlists import study_choices
from .situations import in_a_duel, near_their_ball, outfield, under_threat

TOWARD = 20.0  # degrees from the ball within which a run is a press

Figure = float | None  # None where the logs have no case


@dataclass(frozen=True)
class Agreement:
    """docs/imitation.md defines each figure."""

    same_kind: Figure
    same_option: Figure
    on_shortlist: Figure
    position_error: Figure
    goalie_error: Figure
    same_pressing: Figure


@dataclass(frozen=True)
class Style:
    kinds: dict[str, Figure]  # each one's share of the decisions on the ball
    pressing: Figure
    tackling: Figure
    dash_power: Figure


def _share(part: float, whole: int) -> Figure:
    return float(part / whole) if whole else None


def _mean(values: np.ndarray) -> Figure:
    return _share(values.sum(), values.size)


def _median(values: np.ndarray) -> Figure:
    return float(np.median(values)) if values.size else None


def _presses(pos: Points, target: Points, ball: Points) -> np.ndarray:
    aside = np.abs(np.angle((target - pos) * (ball - pos).conjugate(), deg=True))
    return (np.abs(target - pos) > RUNNING) & (aside < TOWARD)


def _style(
    counts: np.ndarray, presses: np.ndarray, tackles: np.ndarray, powers: np.ndarray
) -> Style:
    kinds = {kind.name.lower(): _share(counts[kind], counts.sum()) for kind in Kind}
    return Style(kinds, _mean(presses), _mean(tackles), _mean(powers[powers > 0]))


def compare_with_logs(
    team: Team, footage: Sequence[Footage], pool: Executor
) -> tuple[Agreement, Style, Style]:
    """The agreement, the logged team's style, and this team's in the same situations."""
    tactics = copies_of_tactics(team, 1)
    field, goal, near, duel = (
        replay_situation(team, footage, situation, tactics, pool)
        for situation in (outfield, under_threat, near_their_ball, in_a_duel)
    )
    pressed = _presses(near.pos, near.later, near.ball)
    presses = _presses(near.pos, near.deeds["target"], near.ball)
    sides = list(pool.map(partial(study_choices, team), footage))
    theirs = [played(side) for side in sides]
    ours = [predicted(side, team.playbook.trees) for side in sides]
    their_option, their_kind = np.hstack(theirs)
    our_option, our_kind = np.hstack(ours)
    matched, count = np.hstack([side.matched for side in sides]), sum(s.logged for s in sides)
    agreement = Agreement(
        same_kind=_share((their_kind == our_kind).sum(), count),
        same_option=_share((matched & (their_option == our_option)).sum(), count),
        on_shortlist=_share(matched.sum(), count),
        position_error=_median(np.abs(field.deeds["target"] - field.later)),
        goalie_error=_median(np.abs(goal.deeds["target"] - goal.later)),
        same_pressing=_mean(pressed == presses),
    )
    return (
        agreement,
        _style(kind_counts(theirs), pressed, tackled(duel, duel.act), field.power),
        _style(kind_counts(ours), presses, tackled(duel, duel.deeds["act"]), field.deeds["power"]),
    )
