"""`regista train`."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Option, Typer

from .options import Json, Overrides, Replace, Seed, TeamName, check_model_path
from .output import counting, print_json, print_table

app = Typer(help="Learn models by self-play on the built-in simulator.", no_args_is_help=True)

Report = TypeVar("Report")
Out = Annotated[Path, Option(metavar="FILE.npz", help="The model to write.")]
Jobs = Annotated[int | None, Option(min=1, help="Matches at once; by default, one a core.")]


def _train(
    learn: Callable[..., Report],
    team: str,
    overrides: list[str] | None,
    out: Path,
    replace: bool,
    rounds: int,
    matches: int,
    seed: int,
    jobs: int | None,
) -> Report:
    from ..config.team_file import load_team_file
    from ..training.self_play import Schedule

    file = load_team_file(team, overrides or ())
    check_model_path(out, replace)
    with counting("self-play", rounds * matches) as count:
        return learn(file, out, Schedule(rounds, matches, seed, jobs, count))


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
    from ..training.trees import train_trees

    report = _train(train_trees, team, overrides, out, replace, rounds, matches, seed, jobs)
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
    generations: Annotated[int, Option(min=1, help="Times that experience is pooled.")] = 3,
    matches: Annotated[int, Option(min=1, help="Matches a generation.")] = 20,
    seed: Seed = 0,
    jobs: Jobs = None,
    overrides: Overrides = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Learn AMMQL's tables and mediator weights, from nothing."""
    from ..training.positioning import train_positioning

    report = _train(
        train_positioning, team, overrides, out, replace, generations, matches, seed, jobs
    )
    if as_json:
        print_json(asdict(report))
        return
    print(f"Wrote {out} from {report.decisions:,} decisions. The mediator's weights:\n")
    modules = next(iter(report.weights.values()))
    rows = [(name, *(weights[name] for weights in report.weights.values())) for name in modules]
    print_table(("module", *report.weights), rows)
