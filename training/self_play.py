"""Rounds of self-play, on all cores or a cluster, with results in the order of their seeds."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from msgspec import to_builtins
from msgspec.structs import replace

from ..agents.team import Team
from ..config.team import TeamFile
from ..matches.travel import users_sources
from ..matches.workers import Workers
from ..soccer.code_cache import reachable_digest
from ..soccer.records import raw_bytes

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

    def seeds(self, number: int) -> range:
        """Of one round's matches; rounds count from 0."""
        first = self.seed + number * self.matches
        return range(first, first + self.matches)

    def play(
        self, number: int, shared: Shared, match: Callable[[Shared, int], Result], done: int = 0
    ) -> Iterator[Result]:
        """`match(shared, seed)` for a round's matches, but for the first `done`. See `Workers`."""
        for _ in range(done):
            self.on_match()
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
        return plan | {"Regista's code": reachable_digest(Path(trainer))}


def _digest(parts: Iterable[Any]) -> str:
    """Of bytes, or arrays of them."""
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]


def team_settings(team: Team) -> dict[str, Any]:
    """For a checkpoint: the team file, and the content of the files that it names."""
    loaded: dict[str, list[object]] = {
        "formation": [team.playbook.formation],
        "on_ball.model": [team.playbook.trees, team.playbook.pupils.trees],
        "on_ball.outlook": [team.playbook.outlook],
        "off_ball.model": [team.playbook.q_table, team.tables],
    }
    contents = {f"the content of {key}": _digest(map(raw_bytes, loaded[key])) for key in loaded}
    for reference, sources in users_sources(team).items():
        contents[f"the code of {reference}"] = _digest(content for _, content in sources)
    return to_builtins(team.file) | contents


def split(matches: Sequence[Result]) -> tuple[list[Result], list[Result]]:
    """Into those to learn from and those to measure on. Rows of one match are too alike to part."""
    return [m for i, m in enumerate(matches) if i % HELD_OUT != 1], list(matches[1::HELD_OUT])


def team_choosing_by(file: TeamFile, chooser: str, **models: str | None) -> Team:
    on_ball = replace(file.on_ball, vocabulary="match", chooser=chooser, **models)
    return Team(replace(file, on_ball=on_ball))
