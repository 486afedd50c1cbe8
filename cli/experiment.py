"""`regista experiment`."""

from dataclasses import asdict
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

from typer import Option, Typer

from .destinations import check_file, check_folder, check_run
from .drill import INCONSISTENCY, PAPERS_DRILL, DrillName, Inconsistency, Recorded
from .options import Jobs, Json, Overrides, Ray, Resume, Seed, ServerOptions, TeamName, load_team
from .output import counting, note, print_json, print_table

app = Typer(help="Run the papers' comparisons.", no_args_is_help=True)

Folder = Annotated[
    Path | None, Option(metavar="DIR", help="Write the plots and tables to this folder.")
]
Seeds = Annotated[int, Option(min=1, help="Times that the whole is repeated.")]
Replace = Annotated[bool, Option("--replace", help="Overwrite results in --out.")]


def _results_file(out: Path) -> Path:
    from ..training.figures import blank_figure
    from ..training.reports import RESULTS_FILE

    check_folder(out, replace=True)
    blank_figure()  # to miss matplotlib now, and not after the work
    out.mkdir(parents=True, exist_ok=True)
    return out / RESULTS_FILE


def _show(result: Any, figures: ModuleType, out: Path | None, as_json: bool) -> None:
    if as_json:
        print_json(asdict(result))
    else:
        print(figures.caption(result))
        for table in figures.tables(result):
            print(f"\n{table.title}")
            print_table(table.head, table.rows, table.labels)
    if out:
        note(f"wrote the plots and tables to {out}")


@app.command()
def trees(
    name: DrillName = PAPERS_DRILL,
    out: Folder = None,
    recorded: Recorded = None,
    inconsistency: Inconsistency = INCONSISTENCY,
    seeds: Seeds = 20,
    trials: Annotated[int, Option(min=1, help="Trials for each set of trees.")] = 20,
    seed: Seed = 0,
    team: TeamName = "regista",
    overrides: Overrides = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Regenerate Figure 4 and Table 3 of the hierarchical trees paper."""
    from ..matches.drills.drill_file import load_drill
    from ..training.drills import figures
    from ..training.drills.experiment import run_experiment
    from ..training.drills.teaching import load_demonstrations

    drill = load_drill(name)
    given = load_demonstrations(recorded, drill) if recorded else None
    if out:
        check_file(_results_file(out), replace)
    players = load_team(team, overrides)
    with counting("seeds", seeds) as count:
        result = run_experiment(
            drill,
            players,
            demonstrations=given,
            inconsistency=inconsistency,
            seeds=seeds,
            trials=trials,
            first_seed=seed,
            on_seed=count,
        )
    if out:
        figures.write_results(result, out)
    _show(result, figures, out, as_json)


@app.command()
def positioning(
    out: Folder = None,
    seeds: Seeds = 5,
    generations: Annotated[int, Option(min=1, max=1000, help="Against each opponent.")] = 20,
    matches: Annotated[int, Option(min=1, max=40, help="Matches a generation.")] = 2,
    tests: Annotated[int, Option(min=0, max=1000, help="Fresh matches to judge by.")] = 40,
    switch_to: Annotated[
        str | None, Option(metavar="TEAM", help="The second opponent; by default, tight markers.")
    ] = None,
    option: ServerOptions = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    ray: Ray = None,
    team: TeamName = "regista",
    overrides: Overrides = None,
    resume: Resume = False,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Compare AMMQL with the paper's other learners, and change the opponent in mid-run."""
    from ..config.team_file import load_team_file
    from ..matches.workers import Workers
    from ..training.positioning import figures
    from ..training.positioning.experiment import (
        NEW_OPPONENT,
        contenders,
        run_positioning_experiment,
    )
    from ..training.positioning.outcomes import Budget

    file = load_team_file(team, overrides or ())
    second = load_team_file(switch_to or "formation-only", () if switch_to else NEW_OPPONENT)
    budget = Budget(generations, matches, tests, option or [])
    if out:
        check_run(_results_file(out), replace, resume)
    elif not resume:
        note("without --out nothing is saved, so an interrupted run cannot be resumed")
    workers, each_seed = Workers(jobs, ray), range(seed, seed + seeds)
    with counting("learners and seeds", seeds * len(contenders(file.off_ball.preset))) as count:
        result = run_positioning_experiment(
            file, second, budget, each_seed, workers, count, out=out, resume=resume
        )
    _show(result, figures, out, as_json)
