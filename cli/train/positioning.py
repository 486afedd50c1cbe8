"""`regista train positioning`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ...soccer.errors import RegistaError
from ..destinations import check_folder, check_run
from ..options import Jobs, Json, Overrides, Ray, Replace, Resume, Seed, ServerOptions, TeamName
from ..output import counting, figure, print_json, print_table
from .common import Against, Out, note_missing_pictures

if TYPE_CHECKING:
    from ...training.positioning.report import Challenge, PositioningReport


def positioning(
    out: Out,
    team: TeamName = "regista",
    generations: Annotated[int, Option(min=1, help="Times that experience is pooled.")] = 20,
    matches: Annotated[int, Option(min=1, help="Matches a generation.")] = 6,
    review: Annotated[int, Option(min=1, help="Generations between promotion series.")] = 10,
    series: Annotated[int, Option(min=0, help="Matches in each; 0 promotes unasked.")] = 40,
    against: Against = None,
    server: Annotated[
        str, Option(metavar="builtin|rcssserver", help="Where the generations are played.")
    ] = "builtin",
    option: ServerOptions = None,
    report: Annotated[
        Path | None,
        Option(metavar="DIR", help="For curves, maps and a team file; by default, beside --out."),
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    ray: Ray = None,
    overrides: Overrides = None,
    resume: Resume = False,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Learn where to stand in attack, from nothing, against a pool of opponents."""
    from ...config.team_file import load_team_file
    from ...training.positioning.train import Regime, train_positioning
    from ...training.self_play import Schedule

    file = load_team_file(team, overrides or ())
    regime = Regime(review, series, against or [], server, option or [])
    resuming = check_run(out, replace, resume)
    folder = report or out.with_name(f"{out.stem}-report")
    check_folder(folder, replace or resuming, "--report")
    note_missing_pictures()
    with counting("self-play", regime.most_matches(generations, matches)) as count:
        schedule = Schedule(generations, matches, seed, jobs, count, ray)
        result = train_positioning(file, out, schedule, regime, resume=resume, folder=folder)
    if as_json:
        print_json(asdict(result))
    else:
        _print_report(result, out, folder)
    if not result.promoted("tables"):
        raise RegistaError(f"no model won its series, so {out} was not written; train for longer")


def _row(challenge: "Challenge") -> tuple[object, ...]:
    result = figure(challenge.goal_difference, "+.2f")
    return challenge.challenger, challenge.generation, result, "yes" if challenge.promoted else "no"


def _print_report(report: "PositioningReport", out: Path, folder: Path) -> None:
    weights = report.history[-1].weights
    print(f"Learned from {sum(g.decisions for g in report.history):,} decisions.\n")
    head = ("challenger", "generation", "goal difference", "promoted")
    print_table(head, map(_row, report.challenges))
    print("\nThe mediator's weights:\n")
    modules = next(iter(weights.values()))
    rows = [(name, *(f"{role[name]:.3f}" for role in weights.values())) for name in modules]
    print_table(("module", *weights), rows)
    if report.state_value:
        fitted = ", ".join(f"{name} {value}" for name, value in report.state_value.items())
        print(f"\nThe fitted state value: {fitted}")
    if promoted := report.promoted("tables"):
        print(f"\nWrote generation {promoted[-1].generation} to {out}. To field it:")
        print(f"regista match --left {folder / 'team.yaml'}")
