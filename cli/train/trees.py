"""`regista train trees`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from ...soccer.errors import RegistaError
from ..destinations import check_file, check_run
from ..options import Jobs, Json, Overrides, Ray, Replace, Resume, Seed, TeamName
from ..output import print_json, print_table
from .common import Out, scheduled

if TYPE_CHECKING:
    from ...training.trees.choices import Choices
    from ...training.trees.train import TreeReport

_FOR_REFITTING = ("out", "sources", "per_role", "replace", "as_json")


def trees(
    context: Context,
    out: Out,
    team: TeamName = "regista",
    rounds: Annotated[int, Option(min=1, help="After the first, the trees play.")] = 2,
    matches: Annotated[int, Option(min=2, help="Matches a round.")] = 30,
    per_role: Annotated[bool, Option("--per-role", help="Give each role its own trees.")] = False,
    save_observations: Annotated[
        Path | None, Option(metavar="DIR", help="Keep each match's duels here.")
    ] = None,
    sources: Annotated[
        list[Path] | None,
        Option("--from", metavar="PATH", help="Fit to saved duels, with no play. Repeatable."),
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    ray: Ray = None,
    overrides: Overrides = None,
    resume: Resume = False,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Learn the on-ball trees from the look-ahead planner, or from saved observations."""
    from ...config.team_file import load_team_file
    from ...training.trees.train import train_trees

    if sources:
        _refuse_options_of_play(context)
        _check_refit(out, replace)
        _refit(sources, out, per_role, as_json)
        return
    file = load_team_file(team, overrides or ())
    resuming = check_run(out, replace, resume)
    if save_observations:
        _check_folder(save_observations, range(seed, seed + rounds * matches), replace or resuming)
    with scheduled(rounds, matches, seed, jobs, ray) as schedule:
        report = train_trees(
            file, out, schedule, per_role=per_role, resume=resume, observations=save_observations
        )
    if as_json:
        print_json(asdict(report))
    else:
        _print_report(out, report)


def _refuse_options_of_play(context: Context) -> None:
    for option in context.command.params:
        given = context.params[option.name or ""]
        if option.name not in _FOR_REFITTING and given not in (option.default, (), []):
            raise RegistaError(f"--from plays no matches, so it takes no {option.opts[0]}")


def _check_refit(out: Path, replace: bool) -> None:
    from ...learning.checkpoint import has_progress

    if has_progress(out) and not replace:
        raise RegistaError(
            f"a run for {out} was interrupted; choose another --out, or add --replace"
        )
    check_file(out, replace)


def _check_folder(folder: Path, seeds: range, may_replace: bool) -> None:
    from ...training.trees.train import observations_file

    if folder.exists() and not folder.is_dir():
        raise RegistaError(f"--save-observations {folder}: expected a folder")
    for seed in seeds:
        if not may_replace and (file := observations_file(folder, seed)).exists():
            raise RegistaError(f"{file} exists; choose another folder or --seed, or add --replace")


def _refit(sources: list[Path], out: Path, per_role: bool, as_json: bool) -> None:
    from ...learning.observations import join, load_observations
    from ...training.trees.duels import DUELS
    from ...training.trees.train import refit_trees

    data = join([load_observations(source, DUELS) for source in sources])
    report = refit_trees(data, out, per_role=per_role)
    if as_json:
        print_json(asdict(report))
        return
    print(f"Wrote {out} from {report.duels:,} duels.\n")
    print_table(("tree", "nodes"), report.sizes.items())
    if report.agreement is not None:
        print(f"\nAgreement on {report.held_out_duels:,} held-out duels: {report.agreement:.1%}")


def _print_report(out: Path, report: "TreeReport") -> None:
    print(f"Wrote {out} from {report.decisions:,} decisions.\n")
    print_table(("tree", "nodes"), report.sizes.items())
    print(f"\nRegret in goals, on {report.held_out_decisions:,} held-out decisions:")
    print(f"trees {report.regret:.5f}, top score {report.top_score_regret:.5f}, ", end="")
    print(f"random {report.random_regret:.5f}")
    _print_choices(report.chooser, report.choices)


def _print_choices(chooser: str, choices: "Choices") -> None:
    print(f"\nIn the last round the {chooser} made {choices.share:.1%} of open-play choices.\n")
    rows = [
        (phase, f"the {chooser}" if cause == "chosen" else cause.replace("_", " "), f"{count:,}")
        for phase, counts in (("open play", choices.open_play), ("restarts", choices.restarts))
        for cause, count in counts.items()
    ]
    print_table(("in", "settled by", "cycles"), rows, labels=2)
