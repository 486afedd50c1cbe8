"""Tunes a team against a pool, and then tests the result on matches that it has not seen."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from ...agents.team import Team
from ...config.team import TeamFile
from ...formations.files import load_draft
from ...learning.checkpoint import Checkpoint
from ...matches.averages import estimate
from ...matches.rules import finite_rules
from ...matches.settings import LARGEST_SEED
from ...soccer.errors import RegistaError
from ...soccer.modes import Side
from ...soccer.records import Floats
from ..reports import FORMATION_FILE, TEAM_FILE, claim_folder
from ..self_play import Schedule
from ..teams import Guests, team_settings
from .dials import Dial, Values, choose_dials
from .evolution import Evolution
from .report import Change, Generation, TacticsReport, Verdict, write_report
from .scorebook import Scorebook
from .trials import HEADING, TrainingGround, Trial

ENDS = (Side.LEFT, Side.RIGHT)
OVERSHOOT_COST = 0.2  # goals for the square of each step by which a dial overshoots


@dataclass(frozen=True)
class Tuning:
    """What is tuned, against whom, and how the result is tested."""

    tune: Sequence[str] = ()  # keys, groups or patterns; with none, all the usual dials
    against: Sequence[str] = ()  # as `regista match` takes them; with none, the starting team
    population: int = 32
    series: int = 200  # matches of the final test
    options: Sequence[str] = ()  # the server's

    def __post_init__(self) -> None:
        if isinstance(self.tune, str) or isinstance(self.against, str | Path):
            raise RegistaError("`tune` and `against` are lists")
        if self.population < 4 or self.population % 2:
            raise RegistaError("--population must be even and at least 4: candidates come in pairs")
        if self.series < 0:
            raise RegistaError("--series must be at least 0")
        finite_rules(self.options, cup=False)

    def total_matches(self, generations: int, matches: int) -> int:
        trials = generations * self.population * matches * max(len(self.against), 1)
        return trials + self.series * (3 if self.against else 1)


def _check_schedule(schedule: Schedule, tuning: Tuning) -> None:
    if schedule.matches < 2 or schedule.matches % 2:
        raise RegistaError("--matches must be even and at least 2: a candidate plays both ends")
    last = LARGEST_SEED - schedule.rounds * schedule.matches - tuning.series
    if not 0 <= schedule.seed <= last:
        raise RegistaError(f"--seed must be from 0 to {last}")
    schedule.check()


def _values(dials: list[Dial], point: Floats) -> Values:
    return {dial.key: dial.value(steps) for dial, steps in zip(dials, point.tolist(), strict=True)}


def _play_generation(
    book: Scorebook, page: str, evolution: Evolution, dials: list[Dial], fixtures: list[Trial]
) -> Generation:
    points = evolution.ask()
    candidates = [_values(dials, point) for point in points]
    trials = [fixture._replace(values=values) for values in candidates for fixture in fixtures]
    scores = book.margins(page, trials).reshape(len(points), -1).mean(axis=1)
    overshoots = np.array([list(map(Dial.overshoot, dials, point)) for point in points])
    evolution.tell(scores - OVERSHOOT_COST * (overshoots**2).sum(axis=1))
    steps = evolution.mean.round(3).tolist()
    return Generation(estimate(scores.tolist()), round(evolution.spread, 3), steps)


def _fixtures(seeds: range, opponents: int) -> list[Trial]:
    """Every candidate of a generation gets these, so that none has an easier draw."""
    return [
        Trial({}, o, end, seed) for seed in seeds[::2] for o in range(opponents) for end in ENDS
    ]


def _head_to_head(book: Scorebook, tuned: Values, seeds: range) -> Verdict:
    trials = [Trial(tuned, None, ENDS[i % 2], seed) for i, seed in enumerate(seeds)]
    return Verdict.of(estimate(book.margins("head-to-head", trials).tolist()))


def _against_pool(book: Scorebook, tuned: Values, seeds: range, opponents: int) -> Verdict:
    trials = [
        Trial(values, i // 2 % opponents, ENDS[i % 2], seed)
        for i, seed in enumerate(seeds)
        for values in (tuned, {})
    ]
    margins = book.margins("against-pool", trials)
    return Verdict.of(estimate((margins[::2] - margins[1::2]).tolist()))


def train_tactics(
    file: TeamFile,
    out: Path | str,
    schedule: Schedule,
    tuning: Tuning | None = None,
    *,
    resume: bool = False,
    on_generation: Callable[[int, Generation], None] = lambda number, generation: None,
) -> TacticsReport:
    """The schedule's matches are for each candidate and opponent. `out` is a folder."""
    folder, tuning = Path(out).resolve(), tuning or Tuning()
    _check_schedule(schedule, tuning)
    draft = load_draft(file.formation)
    dials = choose_dials(file, draft, tuning.tune)
    evolution = Evolution(len(dials), tuning.population, schedule.seed)
    guests, team = Guests(tuning.against, schedule), Team(file)
    ground = TrainingGround(team, draft, guests.teams or [team], tuning.options)
    claim_folder(folder, "--out", HEADING, TEAM_FILE, FORMATION_FILE)
    settings = schedule.settings(__file__) | asdict(tuning) | {"cma": evolution.version}
    settings |= team_settings(team) | guests.settings()
    checkpoint = Checkpoint(folder, settings, resume)
    book, history = Scorebook(ground, guests.schedule, checkpoint), []
    for number in range(schedule.rounds):
        fixtures = _fixtures(schedule.seeds(number), len(ground.pool))
        history.append(_play_generation(book, f"generation-{number}", evolution, dials, fixtures))
        on_generation(number + 1, history[-1])

    tuned = _values(dials, evolution.mean)  # the best candidate is mostly the luckiest
    first = schedule.seeds(schedule.rounds).start
    fresh = range(first, first + tuning.series)
    report = TacticsReport(
        [Change(dial.key, dial.start, tuned[dial.key], dial.step) for dial in dials],
        history,
        guests.names,
        tuning.total_matches(schedule.rounds, schedule.matches),
        _head_to_head(book, tuned, fresh) if fresh else None,
        _against_pool(book, tuned, fresh, len(ground.pool)) if fresh and guests.teams else None,
    )
    ground.write_candidate(tuned, folder, "".join(f"# {line}\n" for line in report.findings()))
    write_report(report, folder)
    checkpoint.remove()
    return report
