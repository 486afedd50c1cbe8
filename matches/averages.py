"""Means over many games, with their 95% intervals."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from ..protocol.log_files import find_game_logs
from .statistics import LogSummary, TeamStatistics, summarise_log


@dataclass(frozen=True)
class Estimate:
    mean: float
    interval: tuple[float, float] | None  # 95%, from two games on
    games: int

    @property
    def margin(self) -> float:
        return self.interval[1] - self.mean if self.interval else 0.0

    def __format__(self, style: str) -> str:
        """Such as `+0.25 ± 0.10`."""
        margin = f" ± {self.margin:{style.lstrip('+')}}" if self.interval else ""
        return format(self.mean, style) + margin


Averages = dict[str, Estimate]  # by the names in TeamStatistics, where any game has the figure


@dataclass(frozen=True)
class LogSurvey:
    games: dict[str, LogSummary]  # by path
    teams: dict[str, Averages]  # by name
    overall: Averages  # of a team in a game, whichever team it is


def estimate(values: Sequence[float]) -> Estimate:
    """The mean, and Student's confidence interval for it."""
    mean, count = float(np.mean(values)), len(values)
    if count < 2:
        return Estimate(mean, None, count)
    from scipy.special import stdtrit  # slow to import, and a single game has no need of it

    margin = float(stdtrit(count - 1, 0.975) * np.std(values, ddof=1) / math.sqrt(count))
    return Estimate(mean, (mean - margin, mean + margin), count)


def average(games: Sequence[Sequence[TeamStatistics]]) -> Averages:
    """The teams of one game make one sample between them, as each shapes the other's figures."""
    averages = {}
    for name in (field.name for field in fields(TeamStatistics)):
        known = ([v for team in game if (v := getattr(team, name)) is not None] for game in games)
        if samples := [sum(values) / len(values) for values in known if values]:
            averages[name] = estimate(samples)
    return averages


def summarise_logs(*paths: Path | str) -> LogSurvey:
    """Summarise game logs and folders of them. An absent team counts toward no mean."""
    games = {str(path): summarise_log(path) for path in find_game_logs(paths)}
    by_team, overall = defaultdict(list), []
    for game in games.values():
        overall.append([game.statistics[side] for side in fielded(game)])
        for side in fielded(game):
            by_team[game.teams[side]].append([game.statistics[side]])
    return LogSurvey(games, {name: average(by_team[name]) for name in by_team}, average(overall))


def fielded(game: LogSummary) -> list[int]:
    """The sides that a team turned up for. A log calls an absent one null, and so may a team."""
    teams = enumerate(zip(game.teams, game.statistics, strict=True))
    return [side for side, (name, team) in teams if (name, team.final_stamina) != ("null", None)]
