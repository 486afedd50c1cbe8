"""One game of a series, in which the teams may have changed ends."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from .entrants import Entrant
from .results import Game
from .statistics import LogSummary

Item = TypeVar("Item")


class Fixture(NamedTuple):
    """Pairs are in the order that the teams were given."""

    entrants: tuple[Entrant, Entrant]
    names: tuple[str, str]
    seed: int
    swapped: bool
    folder: Path

    def reorder(self, pair: Sequence[Item]) -> tuple[Item, Item]:
        """From the order in which the teams were given to that of their ends, or back."""
        return (pair[1], pair[0]) if self.swapped else (pair[0], pair[1])

    def result(self, summary: LogSummary, log: Path | None) -> Game:
        return Game(
            *self.reorder(summary.score),
            self.seed,
            self.swapped,
            self.reorder(summary.penalties) if summary.penalties else None,
            str(log) if log else None,
            statistics=self.reorder(summary.statistics),
        )
