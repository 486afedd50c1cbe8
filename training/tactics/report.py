"""What a tuning found, in words, as JSON and as a picture."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from ...matches.averages import Estimate
from ...matches.compare import FEWEST_GAMES
from ...soccer.files import write_text
from ..figures import blank_figure, can_draw
from ..reports import RESULTS_FILE

DIALS_DRAWN = 8


@dataclass(frozen=True)
class Generation:
    goal_difference: Estimate  # of its candidates, against the pool
    spread: float  # in steps, afterwards
    steps: list[float]  # of the mean from the start, afterwards, in the order of the dials


@dataclass(frozen=True)
class Change:
    key: str
    start: float
    tuned: float
    step: float


@dataclass(frozen=True)
class Verdict:
    """From matches that played no part in the tuning."""

    gain: Estimate  # goals a match
    outcome: str  # "better", "worse" or "unproven"

    @classmethod
    def of(cls, gain: Estimate) -> "Verdict":
        if gain.games < FEWEST_GAMES or not gain.interval or abs(gain.mean) <= gain.margin:
            return cls(gain, "unproven")
        return cls(gain, "better" if gain.mean > 0 else "worse")

    def __str__(self) -> str:
        words = "not shown to be any better" if self.outcome == "unproven" else self.outcome
        return f"{words}, {self.gain:+.2f} goals a match in {self.gain.games} matches"


@dataclass(frozen=True)
class TacticsReport:
    dials: list[Change]
    history: list[Generation]
    against: list[str]  # with none, the pool was the starting team
    matches: int
    head_to_head: Verdict | None  # against the starting team; None with no series
    against_pool: Verdict | None  # its goal difference there, less the starting team's

    def findings(self) -> list[str]:
        verdicts = {
            "Against the starting team": self.head_to_head,
            "Against the pool, compared with the starting team": self.against_pool,
        }
        lines = [f"{title}: {verdict}." for title, verdict in verdicts.items() if verdict]
        return lines or ["No series was played, so nothing shows that it is any better."]


def _draw_curve(report: TacticsReport, path: Path) -> None:
    figure, history = blank_figure(3), report.history
    goals, moves = figure.subplots(1, 2)
    numbers, scores = range(1, len(history) + 1), [g.goal_difference for g in history]
    goals.errorbar(numbers, [s.mean for s in scores], [s.margin for s in scores], fmt="o-")
    goals.set(ylabel="candidates' goal difference")
    furthest = sorted(enumerate(report.dials), key=lambda each: -abs(history[-1].steps[each[0]]))
    for place, dial in furthest[:DIALS_DRAWN]:
        moves.plot([0.0, *(g.steps[place] for g in history)], label=dial.key)
    moves.set(ylabel="steps from the start")
    for axes in (goals, moves):
        axes.axhline(0, color="black", linewidth=0.6)
        axes.locator_params(axis="x", integer=True, min_n_ticks=1)
        axes.set(xlabel="generation")
    figure.legend(loc="outside right center", fontsize=8, frameon=False)
    figure.suptitle("\n".join(report.findings()), fontsize=10)
    figure.savefig(path, dpi=100)


def write_report(report: TacticsReport, folder: Path) -> None:
    write_text(folder / RESULTS_FILE, json.dumps(asdict(report), indent=2))
    picture = folder / "tuning-curve.png"
    picture.unlink(missing_ok=True)  # an earlier run's would mislead
    if can_draw():
        _draw_curve(report, picture)
