"""Fits how a team presses, marks, tackles, runs and keeps goal.

Our brain replays logged moments under several values of one setting, and the value under which it
does most nearly what the logged player did is kept.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

import numpy as np

from ...agents.team import Team
from ...soccer.commands import Act
from ...soccer.records import Floats
from .footage import LATER, Footage
from .replay import copies_of_tactics, try_tactics
from .situations import (
    Situation,
    defending,
    duel_near_goal,
    duel_upfield,
    facing_a_shot,
    goalies_ball,
    in_goal,
    near_their_ball,
    outfield,
    under_threat,
)

SPELLS = 5000  # for a setting, from all the matches together
FEWEST_CASES = 30
SWEEPS = 2
FAR_OFF = 6.0  # metres; a place that is further off is simply another place
RUN = 0.65 * LATER  # metres, allowing for a turn and a slow start


class Replayed(NamedTuple):
    """What logged players did, as columns, and what we would have: a column for each trial."""

    first: np.ndarray  # whether the case starts a spell
    ball: np.ndarray
    pos: np.ndarray
    later: np.ndarray
    act: np.ndarray
    power: np.ndarray
    deeds: np.ndarray


# Errors: a figure for each trial.


def wrong_way(seen: Replayed) -> Floats:
    """How far the logged player ended from where a run at our target would have taken it."""
    way = seen.deeds["target"] - seen.pos
    run = way * RUN / np.abs(way).clip(RUN)
    return np.abs(seen.pos + run - seen.later).mean(axis=0)


def wrong_place(seen: Replayed) -> Floats:
    return np.minimum(np.abs(seen.deeds["target"] - seen.later), FAR_OFF).mean(axis=0)


def wrong_power(seen: Replayed) -> Floats:
    both = (seen.act == Act.DASH) & (seen.deeds["act"] == Act.DASH)
    return (both * (seen.deeds["power"] - seen.power) ** 2).sum(axis=0) / both.sum(axis=0).clip(1)


def wrong_rest(seen: Replayed) -> Floats:
    return ((seen.deeds["act"] == Act.DASH) != (seen.act == Act.DASH)).mean(axis=0)


def tackled(seen: Replayed, acts: np.ndarray) -> np.ndarray:
    """By duel and not by cycle, since a player who has tackled gets no second chance."""
    return np.logical_or.reduceat(acts == Act.TACKLE, np.flatnonzero(seen.first), axis=0)


def wrong_tackle_rate(seen: Replayed) -> Floats:
    return np.abs(tackled(seen, seen.deeds["act"]).mean(axis=0) - tackled(seen, seen.act).mean())


class Fit(NamedTuple):
    setting: str
    values: Sequence[float]
    situation: Situation
    error: Callable[[Replayed], Floats]


_ODDS = (0.1, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1)
_SHARES = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
FITS = (
    Fit("marking_radius", (0, 2, 4, 6, 8, 11, 15, 20), defending, wrong_place),
    Fit("marking_gap", (0.5, 0.8, 1.2, 1.8, 2.5, 3.5, 5), defending, wrong_place),
    Fit("block_range", (0, 2, 4, 6, 9, 12, 999), near_their_ball, wrong_way),
    Fit("chase_deficit", (-2, -1, 0, 1, 2, 3, 4, 6, 10), near_their_ball, wrong_way),
    Fit("swarm_range", (0, 2, 3, 4, 5, 6, 8, 11), near_their_ball, wrong_way),
    Fit("press_range", (0, 2, 4, 6, 8, 11, 15), near_their_ball, wrong_way),
    Fit("dribbler_speed", (0.3, 0.5, 0.7, 0.9), near_their_ball, wrong_way),
    Fit("zone_loyalty", (0, 0.15, 0.4, 1), near_their_ball, wrong_way),
    Fit("tackle_odds", _ODDS, duel_upfield, wrong_tackle_rate),
    Fit("desperate_tackle_odds", _ODDS, duel_near_goal, wrong_tackle_rate),
    Fit("cruise_floor", range(0, 8001, 600), outfield, wrong_power),
    Fit("cruise_effort", _SHARES, outfield, wrong_power),
    Fit("urgency", (0, 0.25, 0.5, 0.75, 1), defending, wrong_power),
    Fit("sprint_reserve", (0, 150, 300, 600, 1000, 1500, 2500), outfield, wrong_power),
    Fit("settle_distance", (0.3, 0.6, 1, 1.5, 2, 3, 4), outfield, wrong_rest),
    Fit("goalie_depth", (0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 7), under_threat, wrong_place),
    Fit("goalie_sweep", (0, 0.03, 0.06, 0.09, 0.12, 0.18, 0.25), in_goal, wrong_place),
    Fit("goalie_rush_range", (0, 7, 10, 13, 16, 20, 25), under_threat, wrong_place),
    Fit("goalie_formation_share", (0, 0.25, 0.5, 0.75, 1), under_threat, wrong_place),
    Fit("goalie_effort", _SHARES, facing_a_shot, wrong_power),
    Fit("goalie_caution", (-2, -1, 0, 1, 2, 3, 5, 8), goalies_ball, wrong_way),
)


def _replay_side(
    team: Team, situation: Situation, trials: np.ndarray, wanted: float, side: Footage
) -> list[np.ndarray]:
    """About `wanted` spells, each an unbroken run of one player's cycles in the situation."""
    player, at = np.nonzero(situation(side).T)
    frames = side.moments["frame"][at]
    first = (np.diff(player, prepend=-1) != 0) | (np.diff(frames, prepend=0) != 1)
    kept = (np.random.default_rng(0).permutation(first.sum()) < wanted)[first.cumsum() - 1]
    at, player = at[kept], player[kept]
    logged = [side.moments[name][at, player, None] for name in ("pos", "later", "act", "power")]
    deeds = try_tactics(team, side, np.stack([at, player], axis=1), trials)
    return [first[kept], side.moments["focus"][at, None], *logged, deeds]


def replay_situation(
    team: Team, footage: Sequence[Footage], situation: Situation, trials: np.ndarray, pool: Executor
) -> Replayed:
    sides = pool.map(partial(_replay_side, team, situation, trials, SPELLS / len(footage)), footage)
    return Replayed(*map(np.concatenate, zip(*sides, strict=True)))


def fit_movement(team: Team, footage: Sequence[Footage], pool: Executor) -> dict[str, float]:
    """Also sets them in the team's playbook. One that the logs do not decide stays as it is."""
    fitted = {}
    for fit in FITS * SWEEPS:
        trials = copies_of_tactics(team, len(fit.values) + 1)
        trials[fit.setting][1:] = fit.values
        seen = replay_situation(team, footage, fit.situation, trials, pool)
        if len(seen.deeds) >= FEWEST_CASES:
            fitted[fit.setting] = float(trials[fit.setting][fit.error(seen).argmin()])
            setattr(team.playbook.tactics, fit.setting, fitted[fit.setting])
    return fitted
