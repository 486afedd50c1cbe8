"""`regista train drill`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from ..destinations import check_file
from ..drill import INCONSISTENCY, PAPERS_DRILL, DrillName, Inconsistency, Recorded, percent
from ..options import Json, Overrides, Replace, Seed, TeamName, load_team
from ..output import counting, print_json, print_table


def drill(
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
    from ...matches.drills.drill_file import load_drill
    from ...training.drills.teaching import Method, load_demonstrations, train_drill

    check_file(out, replace)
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
            *map(percent, r.result.outcomes.values()),
        )
        for done, r in enumerate(history)
    ]
    print_table(("round", "rows", "nodes", *plan.outcome_names), rows, labels=0)
