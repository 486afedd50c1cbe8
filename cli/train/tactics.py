"""`regista train tactics`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ...soccer.errors import RegistaError
from ..destinations import check_folder, check_run
from ..options import Jobs, Json, Overrides, Ray, Replace, Resume, Seed, ServerOptions, TeamName
from ..output import counting, note, print_json, print_table
from .common import Against, note_missing_pictures

if TYPE_CHECKING:
    from ...config.team import TeamFile
    from ...training.tactics.report import Generation, TacticsReport

CHANGES_SHOWN = 15


def tactics(
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For the tuned team and its report.")
    ] = None,
    team: TeamName = "regista",
    tune: Annotated[
        list[str] | None,
        Option(metavar="KEY", help="A setting, a group or a pattern; by default, all. Repeatable."),
    ] = None,
    list_dials: Annotated[
        bool, Option("--list", help="Show what can be tuned, and play nothing.")
    ] = False,
    against: Against = None,
    generations: Annotated[int, Option(min=1, help="Times that the search moves.")] = 20,
    population: Annotated[int, Option(help="Candidates a generation; even.")] = 32,
    matches: Annotated[int, Option(help="For each candidate and opponent; even.")] = 2,
    series: Annotated[int, Option(min=0, help="Fresh matches that test the result.")] = 200,
    option: ServerOptions = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    ray: Ray = None,
    overrides: Overrides = None,
    resume: Resume = False,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Tune the team's settings and formation by CMA-ES, against a pool or else against itself."""
    from ...config.team_file import load_team_file
    from ...training.self_play import Schedule
    from ...training.tactics.tuning import Tuning, train_tactics

    def show(number: int, generation: "Generation") -> None:
        score = f"{generation.goal_difference:+.2f}"
        note(f"generation {number} of {generations}: the candidates' goal difference is {score}")

    file = load_team_file(team, overrides or ())
    if list_dials:
        _list_dials(file, tune or [], as_json)
        return
    if out is None:
        raise RegistaError("give --out DIR, a folder for the tuned team")
    tuning = Tuning(tune or [], against or [], population, series, option or [])
    check_run(out.resolve(), replace, resume, check_folder)
    with counting("tuning", tuning.total_matches(generations, matches)) as count:
        schedule = Schedule(generations, matches, seed, jobs, count, ray)
        report = train_tactics(file, out, schedule, tuning, resume=resume, on_generation=show)
    note_missing_pictures()
    if as_json:
        print_json(asdict(report))
    else:
        _print_report(report, out)


def _number(value: float) -> str:
    return str(value).lower() if isinstance(value, bool) else f"{value:.4g}"


def _list_dials(file: "TeamFile", wanted: list[str], as_json: bool) -> None:
    from ...formations.files import load_draft
    from ...training.tactics.dials import all_dials, choose_dials

    draft = load_draft(file.formation)
    dials = choose_dials(file, draft, wanted) if wanted else all_dials(file, draft)
    if as_json:
        print_json(list(map(asdict, dials)))
        return
    rows = [
        (
            dial.key,
            f"no: {dial.barred}" if dial.barred else "yes" if dial.usual or wanted else "if named",
            *map(_number, (dial.start, dial.low, dial.high, dial.step)),
        )
        for dial in dials
    ]
    print_table(("key", "tuned", "start", "from", "to", "step"), rows, labels=2)


def _print_report(report: "TacticsReport", out: Path) -> None:
    moves = zip(report.history[-1].steps, report.dials, strict=True)
    changes = sorted((m for m in moves if m[1].tuned != m[1].start), key=lambda m: -abs(m[0]))
    print(f"{report.matches:,} matches moved {len(changes)} of {len(report.dials)} dials.\n")
    if changes:
        rows = [(c.key, _number(c.start), _number(c.tuned), f"{s:+.1f}") for s, c in changes]
        print_table(("furthest moved", "start", "tuned", "steps"), rows[:CHANGES_SHOWN])
        print()
    print(*report.findings(), sep="\n")
    if report.head_to_head and report.head_to_head.gain.interval:
        print("± gives the 95% interval of the mean, on fresh matches")
    print(f"\nTo field it: regista match --left {out / 'team.yaml'}")
