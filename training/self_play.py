"""Rounds of self-play on all cores, with results in the order of their seeds."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from ..agents.team import Team
from ..config.team import TeamFile

Result = TypeVar("Result")

HELD_OUT = 5  # one match in so many is kept from training, to measure on


@dataclass(frozen=True)
class Schedule:
    rounds: int
    matches: int  # a round
    seed: int = 0
    jobs: int | None = None
    on_match: Callable[[], None] = lambda: None

    def play(
        self, number: int, team: Team, match: Callable[[Team, int], Result]
    ) -> Iterator[Result]:
        """The matches of one round; rounds count from 0."""
        first = self.seed + number * self.matches
        pool = ThreadPoolExecutor(self.jobs or os.cpu_count())
        try:
            for result in pool.map(
                lambda seed: match(team, seed), range(first, first + self.matches)
            ):
                self.on_match()
                yield result
        finally:
            pool.shutdown(cancel_futures=True)

    def notes(self, number: int) -> dict[str, int]:
        """What a model saved after that round says of its making."""
        return {"matches": (number + 1) * self.matches, "seed": self.seed}


def split(matches: Sequence[Result]) -> tuple[list[Result], list[Result]]:
    """Into those to learn from and those to measure on. Rows of one match are too alike to part."""
    return [m for i, m in enumerate(matches) if i % HELD_OUT != 1], list(matches[1::HELD_OUT])


def team_choosing_by(file: TeamFile, chooser: str, **models: str) -> Team:
    return Team(replace(file, on_ball=replace(file.on_ball, chooser=chooser, **models)))
