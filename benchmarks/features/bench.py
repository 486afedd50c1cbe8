"""The stopwatch, and the tables that it fills."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from regista.matches.processes import PYTHON

REGISTA = (*PYTHON, "-m", "regista.cli")
CLI, API = "command", "Python"
LARGER = 10
MOST_RUNS, ENOUGH_SECONDS = 5, 2.0  # a quick job is repeated

_names = count(1)


class Cost(NamedTuple):
    """In seconds. CPU time includes the processes that the job waited for."""

    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{seconds(self.wall)} ({seconds(self.cpu)})"


class Target(NamedTuple):
    what: str
    value: float
    bound: str  # "at least" or "at most"
    limit: float

    @property
    def holds(self) -> bool:
        return self.value >= self.limit if self.bound == "at least" else self.value <= self.limit

    def row(self) -> tuple[str, ...]:
        figure = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return self.what, figure, f"{self.bound} {self.limit:,}", "yes" if self.holds else "**no**"


def seconds(value: float) -> str:
    return f"{value:.3g} s" if value >= 0.0995 else f"{value * 1e3:.2g} ms"


def _cpu_seconds() -> float:
    return time.process_time() + os.times().children_user + os.times().children_system


def cost_of(job: Callable[[], object]) -> Cost:
    wall, cpu = time.perf_counter(), _cpu_seconds()
    job()
    return Cost(time.perf_counter() - wall, _cpu_seconds() - cpu)


def typical_cost(job: Callable[[], object]) -> Cost:
    costs = [cost_of(job)]
    while len(costs) < MOST_RUNS and sum(cost.wall for cost in costs) < ENOUGH_SECONDS:
        costs.append(cost_of(job))
    return Cost(*map(median, zip(*costs, strict=True)))


def run(*words: object, **environment: str) -> str:
    """`regista WORDS`, and what it printed."""
    command = [*REGISTA, *map(str, words)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def run_json(*words: object) -> Any:
    return json.loads(run(*words, "--json"))


def fresh(suffix: str = "") -> Path:
    """A name that nothing in the benchmark's folder has yet."""
    return Path(f"out-{next(_names)}{suffix}").absolute()


def halves(cycles: int) -> str:
    """The server's option for a match of so many cycles."""
    return f"server::half_time={cycles // 20}"


def _table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    first, *rest = (f"| {' | '.join(row)} |" for row in (head, *rows))
    return "\n".join([first, "|---" * (first.count("|") - 1) + "|", *rest])


@dataclass
class Bench:
    seed: int
    helios: str | None
    rows: list[tuple[str, ...]] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    absent: set[str] = field(default_factory=set)
    self_play_rate: float | None = None  # matches an hour, for the real server to be set beside

    def note(self, feature: str, interface: str, size: str, small: object, large: object) -> None:
        self.rows.append((feature, interface, size, str(small), str(large)))
        print(*self.rows[-1], sep=" | ", file=sys.stderr)

    def once(self, feature: str, interface: str, job: Callable[[], object]) -> Cost:
        """For what has no size."""
        job()
        self.note(feature, interface, "", cost := typical_cost(job), "")
        return cost

    def scale(
        self, feature: str, interface: str, size: int, unit: str, job: Callable[[int], object]
    ) -> Cost:
        """Times `job(size)` and a larger one, after a run that compiles. Gives the larger's."""
        job(size)
        small, large = (typical_cost(lambda n=n: job(n)) for n in (size, LARGER * size))
        self.note(feature, interface, f"{size:,} {unit}", small, large)
        return large

    def at_least(self, what: str, value: float, limit: float) -> None:
        self.targets.append(Target(what, value, "at least", limit))

    def at_most(self, what: str, value: float, limit: float) -> None:
        self.targets.append(Target(what, value, "at most", limit))

    def has(self, peer: str, found: object) -> bool:
        if not found:
            self.absent.add(peer)
        return bool(found)

    def report(self) -> str:
        verdicts = [target.row() for target in self.targets]
        parts = [
            _table(("Target", "Measured", "Limit", "Holds"), verdicts),
            _table(("Feature", "Through", "Small input", "Time (CPU)", "Ten times it"), self.rows),
        ]
        if self.absent:
            parts.append(f"Left out, for want of: {', '.join(sorted(self.absent))}.")
        return "\n\n".join(parts)
