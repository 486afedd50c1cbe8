"""The results of games and of a series. `left` and `right` mean the teams as they were given."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .statistics import TeamStatistics


@dataclass(frozen=True)
class Conduct:
    """How one team ran in a game on rcssserver. A figure is None where it cannot be known."""

    name: str
    cpu_seconds: float | None  # all its processes, start-up included
    peak_pss_mb: float | None
    connect_seconds: float | None  # from its start until eleven players and a coach had joined
    statistics: TeamStatistics
    # Only our own teams report these.
    decision_ms_p999: float | None = None
    failed_decisions: int | None = None
    server_warnings: int | None = None
    unreadable_messages: int | None = None


@dataclass(frozen=True)
class Game:
    left: int
    right: int
    seed: int
    swapped: bool  # the team given as `left` played at the right end
    penalties: tuple[int, int] | None = None
    # On rcssserver only.
    log: str | None = None
    late_cycles: int | None = None
    left_team: Conduct | None = None
    right_team: Conduct | None = None


@dataclass(frozen=True)
class Series:
    """Wins and the goal difference are the first team's. A shoot-out decides a win."""

    teams: tuple[str, str]
    games: list[Game]
    wins: int
    draws: int
    losses: int
    goal_difference: float
    interval: tuple[float, float] | None  # 95%, from two games on
    seconds: float
    folder: str | None


def summarise_series(
    teams: tuple[str, str], games: Sequence[Game], seconds: float, folder: str | None
) -> Series:
    differences = [game.left - game.right for game in games]
    outcomes = [_outcome(game) for game in games]
    wins, draws, losses = (outcomes.count(outcome) for outcome in (1, 0, -1))
    mean, interval = float(np.mean(differences)), mean_interval(differences)
    return Series(teams, list(games), wins, draws, losses, mean, interval, seconds, folder)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% confidence interval for the mean."""
    if len(values) < 2:
        return None
    from scipy.special import stdtrit  # slow to import, and a single game has no need of it

    margin = stdtrit(len(values) - 1, 0.975) * np.std(values, ddof=1) / math.sqrt(len(values))
    return float(np.mean(values) - margin), float(np.mean(values) + margin)


def _outcome(game: Game) -> int:
    left, right = game.penalties or (0, 0)
    return int(np.sign(game.left - game.right or left - right))
