"""`regista train`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from ..soccer.errors import RegistaError
from .options import Json, Overrides, TeamName
from .output import print_json, print_table

app = Typer(help="Learn models by self-play on the built-in simulator.", no_args_is_help=True)

Out = Annotated[Path, Option(metavar="FILE.npz", help="The model to write.")]
Replace = Annotated[bool, Option("--replace", help="Overwrite --out if it exists.")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same model.")]
Jobs = Annotated[int | None, Option(min=1, help="Matches at once; by default, one a core.")]


@contextmanager
def _training(out: Path, replace: bool, matches: int) -> Iterator[Callable[[], None]]:
    """Check the destination before any work, and give the callback that counts a match."""
    from rich.console import Console
    from rich.progress import Progress

    if out.exists() and not replace:
        raise RegistaError(f"{out} exists; choose another --out, or add --replace")
    if out.is_dir() or not out.parent.is_dir():
        raise RegistaError(f"--out {out}: expected a file in a folder that exists")
    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("self-play", total=matches)
        yield lambda: progress.advance(task)


@app.command()
def trees(
    out: Out,
    team: TeamName = "regista",
    rounds: Annotated[int, Option(min=1, help="After the first, the trees play.")] = 2,
    matches: Annotated[int, Option(min=2, help="Matches a round.")] = 30,
    seed: Seed = 0,
    jobs: Jobs = None,
    overrides: Overrides = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Learn the on-ball trees from the look-ahead planner."""
    from ..config.team_file import load_team_file
    from ..training.trees import train_trees

    file, jobs = load_team_file(team, overrides or ()), jobs or os.cpu_count() or 1
    with _training(out, replace, rounds * matches) as count:
        report = train_trees(
            file, out, rounds=rounds, matches=matches, seed=seed, jobs=jobs, on_match=count
        )
    if as_json:
        print_json(asdict(report))
        return
    print(f"Wrote {out} from {report.decisions:,} decisions.\n")
    print_table(("tree", "nodes"), report.sizes.items())
    print(f"\nRegret in goals, on {report.held_out_decisions:,} held-out decisions:")
    print(f"trees {report.regret:.5f}, top score {report.top_score_regret:.5f}, ", end="")
    print(f"random {report.random_regret:.5f}")


@app.command()
def positioning(
    out: Out,
    team: TeamName = "regista",
    generations: Annotated[int, Option(min=1, help="Times that experience is pooled.")] = 10,
    matches: Annotated[int, Option(min=1, help="Matches a generation.")] = 12,
    seed: Seed = 0,
    jobs: Jobs = None,
    overrides: Overrides = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Learn AMMQL's tables and mediator weights, from nothing."""
    from ..config.team_file import load_team_file
    from ..training.positioning import train_positioning

    file, jobs = load_team_file(team, overrides or ()), jobs or os.cpu_count() or 1
    with _training(out, replace, generations * matches) as count:
        report = train_positioning(
            file, out, generations=generations, matches=matches, seed=seed, jobs=jobs, on_match=count
        )
    if as_json:
        print_json(asdict(report))
        return
    print(f"Wrote {out} from {report.decisions:,} decisions. The mediator's weights:\n")
    modules = next(iter(report.weights.values()))
    rows = [(name, *(weights[name] for weights in report.weights.values())) for name in modules]
    print_table(("module", *report.weights), rows)
