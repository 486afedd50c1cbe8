"""Rounds of self-play, on all cores or a cluster, with results in the order of their seeds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ..matches.workers import Workers, check_ray
from ..soccer.code_cache import reachable_digest
from ..soccer.errors import RegistaError

Shared = TypeVar("Shared")
Result = TypeVar("Result")

HELD_OUT = 5  # one match in so many is kept from training, to measure on


@dataclass(frozen=True)
class Schedule:
    rounds: int
    matches: int  # a round
    seed: int = 0
    jobs: int | None = None
    on_match: Callable[[], None] = lambda: None
    ray: str | None = None  # a cluster's address

    def check(self, fewest_matches: int = 1) -> None:
        check_ray(self.ray)
        if self.rounds < 1 or self.matches < fewest_matches:
            raise RegistaError(
                f"training needs a generation or round, with {fewest_matches} or more matches"
            )
        if self.seed < 0 or (self.jobs is not None and self.jobs < 1):
            raise RegistaError("the seed must be at least 0, and the jobs at least 1")

    def count_played(self, matches: int) -> None:
        """Those that a checkpoint holds."""
        for _ in range(matches):
            self.on_match()

    def seeds(self, number: int) -> range:
        """Of one round's matches; rounds count from 0."""
        first = self.seed + number * self.matches
        return range(first, first + self.matches)

    def play(
        self, number: int, shared: Shared, match: Callable[[Shared, int], Result], done: int = 0
    ) -> Iterator[Result]:
        """`match(shared, seed)` for a round's matches, but for the first `done`. See `Workers`."""
        self.count_played(done)
        workers = Workers(self.jobs, self.ray)
        with closing(workers.map(match, shared, self.seeds(number)[done:])) as results:
            for result in results:
                self.on_match()
                yield result

    def notes(self, number: int) -> dict[str, int]:
        """What a model saved after that round says of its making."""
        return {"matches": (number + 1) * self.matches, "seed": self.seed}

    def settings(self, trainer: str) -> dict[str, Any]:
        """For a checkpoint of the trainer in that source file. Who plays changes nothing."""
        plan = {"rounds": self.rounds, "matches": self.matches, "seed": self.seed}
        return plan | code_settings(trainer)


def code_settings(trainer: str) -> dict[str, str]:
    return {"Regista's code": reachable_digest(Path(trainer))}


def split(matches: Sequence[Result]) -> tuple[list[Result], list[Result]]:
    """Into those to learn from and those to measure on. Rows of one match are too alike to part."""
    return [m for i, m in enumerate(matches) if i % HELD_OUT != 1], list(matches[1::HELD_OUT])
