"""`regista drill`, and `regista train drill`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from .options import Json, Overrides, Replace, Seed, TeamName, check_model_path, load_team
from .output import counting, print_json, print_table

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


def _percent(share: "Share") -> str:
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
    rows = [(outcome, share.trials, _percent(share)) for outcome, share in report.outcomes.items()]
    print_table(("outcome", "trials", "share (95% interval)"), rows)
    print("\nEnded by: " + ", ".join(f"{how} {count}" for how, count in report.endings.items()))


def train(
    out: Annotated[Path, Option(metavar="FILE.npz", help="The trees to write.")],
    name: DrillName = PAPERS_DRILL,
    demonstrations: Annotated[int, Option(min=1, help="Successful trials by the scripts.")] = 20,
    recorded: Recorded = None,
    rounds: Annotated[
        int, Option(min=0, help="In each, the trees play and the scripts label.")
    ] = 0,
    trials: Annotated[int, Option(min=1, help="Trials a round.")] = 100,
    test_trials: Annotated[int, Option(min=1, help="Fresh trials to judge each round.")] = 200,
    single_tree: Annotated[bool, Option("--single-tree", help="Do without the hierarchy.")] = False,
    cleanse: Annotated[bool, Option("--cleanse", help="Drop contradicted rows.")] = False,
    inconsistency: Inconsistency = INCONSISTENCY,
    seed: Seed = 0,
    team: TeamName = "regista",
    overrides: Overrides = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Learn trees in the paper's vocabulary for each role of a drill."""
    from ..matches.drills.drill_file import load_drill
    from ..training.drills.teaching import Method, load_demonstrations, train_drill

    check_model_path(out, replace)
    plan = load_drill(name)
    given = load_demonstrations(recorded, plan) if recorded else demonstrations
    players = load_team(team, overrides)
    with counting("rounds", rounds + 1) as count:
        history = train_drill(
            plan,
            players,
            out,
            demonstrations=given,
            rounds=rounds,
            trials=trials,
            test_trials=test_trials,
            method=Method(not single_tree, cleanse),
            inconsistency=inconsistency,
            seed=seed,
            on_round=count,
        )
    if as_json:
        print_json({"rounds": [asdict(stage) for stage in history]})
        return
    best = max(done for done, stage in enumerate(history) if stage.saved)
    print(f"Wrote the trees of round {best} to {out}.")
    print(f"Outcomes of {test_trials} fresh trials, with 95% intervals:\n")
    rows = [
        (
            done,
            sum(r.rows.values()),
            sum(r.nodes.values()),
            *map(_percent, r.result.outcomes.values()),
        )
        for done, r in enumerate(history)
    ]
    print_table(("round", "rows", "nodes", *plan.outcome_names), rows, labels=0)
