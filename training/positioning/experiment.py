"""The comparison that the AMMQL paper never made: each learner on the same budget, and then
against a new opponent, to test its claim that the adaptive mediator recovers sooner."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import count, islice, product
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ...agents.team import Team
from ...config.team import TeamFile
from ...learning.checkpoint import Checkpoint
from ...matches.workers import Workers
from ...soccer.errors import RegistaError
from ..reports import RESULTS_FILE
from ..self_play import code_settings
from ..teams import team_settings
from .figures import write_results
from .generations import Apprentice, placed_by
from .outcomes import SEED_SPAN, Budget, PositioningExperiment, Trial, summarise_trials
from .practice import Camp, Practice, practise

# Another shape, which marks tightly and far from home, so that other places are free.
NEW_OPPONENT = ("formation=4-4-2", "tactics.marking_radius=18", "tactics.marking_gap=0.6")


class Contender(NamedTuple):
    learner: str
    preset: str

    def __str__(self) -> str:
        return self.learner if self.learner == "formation" else f"{self.learner}, {self.preset}"


def contenders(preset: str) -> list[Contender]:
    """The learners that AMMQL is compared with play under `preset`."""
    rivals = [Contender(learner, preset) for learner in ("formation", "monolithic", "mql", "amql")]
    return rivals + [Contender("ammql", name) for name in ("as-printed", "paper", "match")]


Entry = tuple[Contender, int]  # and a seed


@dataclass(frozen=True)
class _Field:
    teams: dict[Contender, tuple[Team, Team]]  # as it trains, and as it is tested
    opponents: tuple[Team, Team]
    budget: Budget
    over: threading.Event | None  # a trial is too long to wait for; a cluster cancels its own

    def play(self, team: Team, opponent: Team, seed: int) -> Practice:
        if self.over and self.over.is_set():
            raise CancelledError
        return practise(Camp(team, [opponent], options=self.budget.options), seed)


def _trial(field: _Field, entry: Entry) -> Trial:
    (contender, seed), budget = entry, field.budget
    exploring, greedy = field.teams[contender]
    apprentice, tests = Apprentice(exploring, seed), list[int]()
    seeds = count(seed * SEED_SPAN)
    for opponent in field.opponents:
        for _ in range(budget.generations):
            team = apprentice.team
            apprentice.learn([field.play(team, opponent, s) for s in islice(seeds, budget.matches)])
        if opponent is field.opponents[0]:
            team = greedy.with_model(apprentice.trained)
            tests = [field.play(team, opponent, s).margin or 0 for s in islice(seeds, budget.tests)]
    return Trial(apprentice.history, tests)


def _trials(
    field: _Field, entries: list[Entry], workers: Workers, checkpoint: Checkpoint | None
) -> Generator[tuple[Entry, Trial], None, None]:
    """Those in the checkpoint, and then the rest as they finish."""
    parts, waiting = {entry: f"trial-{place}" for place, entry in enumerate(entries)}, []
    for entry in entries:
        if checkpoint and (kept := checkpoint.load(parts[entry])):
            yield entry, msgspec.convert(kept[1], Trial)
        else:
            waiting.append(entry)
    with closing(workers.as_finished(_trial, field, waiting, field.over)) as finished:
        for index, trial in finished:
            if checkpoint:
                checkpoint.save({}, asdict(trial), parts[waiting[index]])
            yield waiting[index], trial


def _teams(file: TeamFile, contender: Contender) -> tuple[Team, Team]:
    file = placed_by(file, contender.learner, preset=contender.preset)
    greedy = replace(file.off_ball, settings=file.off_ball.settings | {"exploration": 0.0})
    return Team(file), Team(replace(file, off_ball=greedy))


def _settings(field: _Field, seeds: Sequence[int]) -> dict[str, Any]:
    """For a checkpoint. The first opponent has all of the team's settings but its learner."""
    first, second = map(team_settings, field.opponents)
    plan = asdict(field.budget) | {"seeds": list(seeds)}
    return plan | code_settings(__file__) | first | {"--switch-to": second}


def run_positioning_experiment(
    file: TeamFile,
    new_opponent: TeamFile,
    budget: Budget,
    seeds: Sequence[int],
    workers: Workers | None = None,
    on_trial: Callable[[], None] = lambda: None,
    *,
    out: Path | str | None = None,
    resume: bool = False,
) -> PositioningExperiment:
    """The first opponent is the same team on formation positions alone.

    The folder `out` gets the tables and the picture, and until then holds a checkpoint.
    """
    if not seeds or min(seeds) < 0:
        raise RegistaError("the experiment needs one or more seeds, none of them below 0")
    if resume and not out:
        raise RegistaError("--resume needs the --out of the interrupted run")
    workers = workers or Workers()
    teams = {contender: _teams(file, contender) for contender in contenders(file.off_ball.preset)}
    opponents = Team(placed_by(file, "formation")), Team(new_opponent)
    field = _Field(teams, opponents, budget, threading.Event() if workers.ray is None else None)
    checkpoint = (
        Checkpoint(Path(out, RESULTS_FILE), _settings(field, seeds), resume) if out else None
    )
    practise(Camp(opponents[0], [None], options=["server::half_time=1"]), 0)  # compiles, untimed
    trials = {}
    with closing(_trials(field, list(product(teams, seeds)), workers, checkpoint)) as finished:
        for entry, trial in finished:
            trials[entry] = trial
            on_trial()
    outcomes = [
        summarise_trials(str(contender), [trials[contender, seed] for seed in seeds], budget)
        for contender in teams
    ]
    result = PositioningExperiment(len(seeds), budget, outcomes)
    if out and checkpoint:
        write_results(result, Path(out))
        checkpoint.remove()
    return result
