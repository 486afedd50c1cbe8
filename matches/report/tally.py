"""A figure of one game, and its value over several with the games as the samples."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ...soccer.records import Floats
from ..averages import Estimate, estimate


@dataclass(frozen=True)
class Tally:
    """The figure is `total / cases`. For a plain count, the one case is the game."""

    total: int
    cases: int = 1


Tallies = dict[str, Tally]  # by the figure's name


@dataclass(frozen=True)
class Pooled(Estimate):
    total: int
    cases: int


def tally(cases: Iterable[int]) -> Tally:
    """Of successes and failures, or of any whole numbers that are to be averaged."""
    values = list(cases)
    return Tally(int(sum(values)), len(values))


def pool(games: Sequence[Tally]) -> Pooled | None:
    """All cases weigh alike. None if there is none."""
    games = [game for game in games if game.cases]
    if not games:
        return None
    total, cases = sum(game.total for game in games), sum(game.cases for game in games)
    return Pooled(total / cases, _interval(_samples(games)), len(games), total, cases)


def gap(ours: Sequence[Tally], theirs: Sequence[Tally]) -> Estimate | None:
    """The difference of two teams' pooled figures, paired by game."""
    pairs = [pair for pair in zip(ours, theirs, strict=True) if pair[0].cases or pair[1].cases]
    fewest = min(sum(game.cases > 0 for game in games) for games in (ours, theirs))
    if not fewest:
        return None
    ours, theirs = zip(*pairs, strict=True)
    gaps = _samples(ours) - _samples(theirs)
    return Estimate(float(gaps.mean()), _interval(gaps) if fewest > 1 else None, len(gaps))


def _interval(samples: Floats) -> tuple[float, float] | None:
    """None if the games all agree: three shots of three are no proof of ± 0%."""
    return estimate(samples.tolist()).interval if np.ptp(samples) > 1e-9 else None


def _samples(games: Sequence[Tally]) -> Floats:
    """A value for each game, whose mean and spread are the ratio's by the delta method."""
    totals, cases = np.array([(game.total, game.cases) for game in games], float).T
    ratio = totals.sum() / cases.sum()
    return ratio + (totals - ratio * cases) / cases.mean()
