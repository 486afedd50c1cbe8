"""Did my change help? Two teams meet the same opponents, with the same seeds and the same ends."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import NormalDist

import numpy as np

from ..soccer.errors import RegistaError
from ..soccer.files import write_text
from .averages import estimate
from .entrants import read_entrant
from .folders import fresh_folder
from .results import Series
from .series import Progress, Tie
from .settings import MatchSettings

GAMES = 100
FEWEST_GAMES = 10  # goals are too lumpy for an interval over fewer to settle anything
POWER = 0.8  # the chance that the matches still needed will resolve a difference of this size


@dataclass(frozen=True)
class Comparison:
    """The difference is B's goal difference a game less A's, so it is positive if B is better."""

    teams: tuple[str, str]
    against: list[str]
    difference: float
    interval: tuple[float, float]  # 95%
    better: str | None  # "A" or "B", once it is resolved
    matches: int  # played, by both teams together
    # These two are None if there is no difference to resolve.
    matches_needed: int | None  # on top of those
    games_needed: int | None  # the --games of a run that has them all
    series: list[tuple[Series, Series]]  # A's and B's, for each opponent
    seconds: float
    folder: str | None


def compare_teams(
    a: str,
    b: str,
    against: Sequence[str] = ("regista",),
    settings: MatchSettings | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """`settings.games` is for each team and opponent. Its left overrides are A's, its right B's."""
    settings, progress = settings or MatchSettings(games=GAMES), progress or Progress()
    opponents = [str(against)] if isinstance(against, str | Path) else list(map(str, against))
    if settings.games < 2 or not opponents:
        raise RegistaError("a comparison needs an opponent, and --games of at least 2")
    for team in (a, b, *opponents):  # a mistyped name should not wait for the others to compile
        read_entrant(str(team), ())
    ties = [
        [
            Tie(team, opponent, _settings_with(settings, overrides), progress)
            for team, overrides in ((a, settings.left_overrides), (b, settings.right_overrides))
        ]
        for opponent in opponents
    ]
    folder = fresh_folder(settings.out) if settings.out else None
    series = [
        (first.play(_part(folder, "A", number)), second.play(_part(folder, "B", number)))
        for number, (first, second) in enumerate(ties, start=1)
    ]
    comparison = judge((str(a), str(b)), opponents, series, folder)
    if folder:
        text = json.dumps(asdict(comparison), indent=2)
        write_text(folder / "comparison.json", text)
    return comparison


def _settings_with(settings: MatchSettings, overrides: Sequence[str]) -> MatchSettings:
    """The opponents stay as they are."""
    changes = [*settings.overrides, *overrides]
    return replace(settings, overrides=(), left_overrides=changes, right_overrides=())


def _part(folder: Path | None, team: str, opponent: int) -> Path | None:
    return folder / f"{team}-against-{opponent}" if folder else None


def judge(
    teams: tuple[str, str],
    against: list[str],
    series: list[tuple[Series, Series]],
    folder: Path | None = None,
) -> Comparison:
    """A seed is one sample, whatever the number of opponents, since its games share their luck."""
    margins = np.array([[[g.left - g.right for g in s.games] for s in pair] for pair in series])
    gains = (margins[:, 1] - margins[:, 0]).mean(axis=0).tolist()
    gain = estimate(gains)
    low, high = gain.interval or (-math.inf, math.inf)
    resolved = len(gains) >= FEWEST_GAMES and not low <= 0 <= high
    needed = len(gains) if resolved else _games_to_resolve(gains)
    return Comparison(
        teams,
        against,
        gain.mean,
        (low, high),
        better=("B" if gain.mean > 0 else "A") if resolved else None,
        matches=margins.size,
        matches_needed=None if needed is None else (needed - len(gains)) * 2 * len(series),
        games_needed=needed,
        series=series,
        seconds=round(sum(played.seconds for pair in series for played in pair), 3),
        folder=str(folder) if folder else None,
    )


def _games_to_resolve(gains: list[float]) -> int | None:
    """Supposing that the mean and the spread so far are the true ones."""
    mean, spread = abs(np.mean(gains)), np.std(gains, ddof=1)
    if mean < 1e-9:
        return None
    errors = NormalDist().inv_cdf(0.975) + NormalDist().inv_cdf(POWER)
    return max(math.ceil((errors * spread / mean) ** 2), FEWEST_GAMES, len(gains) + 1)
