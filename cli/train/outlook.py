"""`regista train outlook`."""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from ..destinations import check_run
from ..options import Jobs, Json, Overrides, Ray, Replace, Resume, Seed, TeamName
from ..output import print_json, print_table
from .common import Out, scheduled


def outlook(
    out: Out,
    team: TeamName = "regista",
    rounds: Annotated[int, Option(min=1, help="Each plays with the fit so far.")] = 5,
    matches: Annotated[int, Option(min=1, max=1000, help="Matches a round.")] = 60,
    seed: Seed = 0,
    jobs: Jobs = None,
    ray: Ray = None,
    overrides: Overrides = None,
    resume: Resume = False,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Learn what shots, passes and dribbles are worth, by trying them in self-play."""
    from ...config.team_file import load_team_file
    from ...training.outlook.train import train_outlook

    file = load_team_file(team, overrides or ())
    check_run(out, replace, resume)
    with scheduled(rounds, matches, seed, jobs, ray) as schedule:
        report = train_outlook(file, out, schedule, resume=resume)
    if as_json:
        print_json(asdict(report))
        return
    print(f"Wrote {out} from {report.decisions:,} decisions. The planner's weights:\n")
    rows = [(term, *(f"{w:+.3f}" for w in row.values())) for term, row in report.weights.items()]
    print_table(("term", *report.weights["score"]), rows)
    print("\nName it as on_ball.outlook in a team file, and then run `regista train trees`.")
