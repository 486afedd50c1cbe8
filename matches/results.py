"""The results of games and of a series. `left` and `right` mean the teams as they were given."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from .averages import Averages, average, estimate
from .statistics import TeamStatistics


@dataclass(frozen=True)
class Conduct:
    """How one team ran in a game over UDP. A figure is None where it cannot be known."""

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
    log: str | None = None  # where the game log is kept
    # Over UDP only.
    late_cycles: int | None = None
    left_team: Conduct | None = None
    right_team: Conduct | None = None
    _: KW_ONLY
    statistics: tuple[TeamStatistics, ...] = ()  # `left`'s, then `right`'s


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
    averages: tuple[Averages, Averages]  # of each team's statistics
    seconds: float
    folder: str | None


def summarise_series(
    teams: tuple[str, str], games: Sequence[Game], seconds: float, folder: str | None
) -> Series:
    margin = estimate([game.left - game.right for game in games])
    outcomes = [_outcome(game) for game in games]
    wins, draws, losses = (outcomes.count(outcome) for outcome in (1, 0, -1))
    left, right = (average([game.statistics[i : i + 1] for game in games]) for i in (0, 1))
    return Series(
        teams,
        list(games),
        wins,
        draws,
        losses,
        margin.mean,
        margin.interval,
        (left, right),
        seconds,
        folder,
    )


def _outcome(game: Game) -> int:
    left, right = game.penalties or (0, 0)
    return int(np.sign(game.left - game.right or left - right))
