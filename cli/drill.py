"""`regista drill`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from .options import Json, Overrides, Seed, TeamName, load_team
from .output import print_json, print_table

if TYPE_CHECKING:
    from ..matches.drills.practice import Share

PAPERS_DRILL = "two-against-two"
INCONSISTENCY = 0.2

DrillName = Annotated[str, Argument(metavar="[DRILL]", help="A shipped name or a drill file.")]
Inconsistency = Annotated[
    float, Option(min=0, max=0.9, help="How late and how wide the scripts' commands are.")
]
Recorded = Annotated[
    Path | None,
    Option("--from", metavar="DIR", help="Recorded trials, in place of the drill's scripts."),
]


def percent(share: "Share") -> str:
    return f"{share.share:.1%} ({share.interval[0]:.1%} to {share.interval[1]:.1%})"


def drill(
    name: DrillName = PAPERS_DRILL,
    trials: Annotated[int, Option(min=1)] = 200,
    trees: Annotated[
        Path | None, Option(metavar="FILE.npz", help="Trees to play their roles, not the scripts.")
    ] = None,
    inconsistency: Inconsistency = INCONSISTENCY,
    record: Annotated[
        Path | None, Option(metavar="DIR", help="Add a file of observations for each trial.")
    ] = None,
    seed: Seed = 0,
    team: TeamName = "regista",
    overrides: Overrides = None,
    as_json: Json = False,
) -> None:
    """Play trials of a drill on the built-in simulator, and count their outcomes."""
    from ..agents.paper.trees import load_paper_trees
    from ..matches.drills.drill_file import load_drill
    from ..matches.drills.practice import Practice
    from ..training.drills.teaching import JUDGING, record_trial, trial_seeds

    plan, learned = load_drill(name), load_paper_trees(trees) if trees else None
    practice = Practice(plan, load_team(team, overrides), learned, inconsistency)
    played = map(practice.play, trial_seeds(seed, JUDGING, trials))
    report = practice.report(record_trial(trial, record) if record else trial for trial in played)
    if as_json:
        print_json(asdict(report))
        return
    rows = [(outcome, share.trials, percent(share)) for outcome, share in report.outcomes.items()]
    print_table(("outcome", "trials", "share (95% interval)"), rows)
    print("\nEnded by: " + ", ".join(f"{how} {count}" for how, count in report.endings.items()))
