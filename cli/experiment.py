"""`regista experiment`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from ..soccer.errors import RegistaError
from .drill import INCONSISTENCY, PAPERS_DRILL, DrillName, Inconsistency, Recorded
from .options import Json, Overrides, Seed, TeamName, load_team
from .output import counting, note, print_json, print_table

app = Typer(help="Run the papers' comparisons.", no_args_is_help=True)


@app.command()
def trees(
    name: DrillName = PAPERS_DRILL,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write the plots and tables to this folder.")
    ] = None,
    recorded: Recorded = None,
    inconsistency: Inconsistency = INCONSISTENCY,
    seeds: Annotated[int, Option(min=1, help="Times that the whole is repeated.")] = 20,
    trials: Annotated[int, Option(min=1, help="Trials for each set of trees.")] = 20,
    seed: Seed = 0,
    team: TeamName = "regista",
    overrides: Overrides = None,
    replace: Annotated[bool, Option("--replace", help="Overwrite results in --out.")] = False,
    as_json: Json = False,
) -> None:
    """Regenerate Figure 4 and Table 3 of the hierarchical trees paper."""
    from ..matches.drills_file import load_drill
    from ..training.drill_trees import load_demonstrations
    from ..training.trees_experiment import run_experiment
    from ..training.trees_figures import blank_figure, caption, tables, write_results

    drill = load_drill(name)
    given = load_demonstrations(recorded, drill) if recorded else None
    if out:
        if (out / "results.json").exists() and not replace:
            raise RegistaError(f"{out} holds results; choose another --out, or add --replace")
        blank_figure()  # to miss matplotlib now, and not after the work
        out.mkdir(parents=True, exist_ok=True)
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
    if as_json:
        print_json(asdict(result))
    else:
        print(caption(result))
        for table in tables(result):
            print(f"\n{table.title}")
            print_table(table.head, table.rows, table.labels)
    if out:
        write_results(result, out)
        note(f"wrote the plots and tables to {out}")
