"""`regista imitate` and `regista log observe`."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from .destinations import check_file
from .options import Json, Logs, Replace, load_team
from .output import counting, figure, note, print_json, print_table

if TYPE_CHECKING:
    from ..training.imitation.imitate import Imitation

LoggedTeam = Annotated[str, Option("--team", metavar="NAME", help="The team's name in the logs.")]
Jobs = Annotated[int | None, Option(min=1, help="Threads; by default, one a core.")]

AGREEMENT = {
    "same_kind": ("same kind of action", ".1%"),
    "same_option": ("same option", ".1%"),
    "on_shortlist": ("action is on the shortlist", ".1%"),
    "same_pressing": ("same choice to press", ".1%"),
    "position_error": ("position error (m)", ".2f"),
    "goalie_error": ("goalie's error (m)", ".2f"),
}
STYLE = {"pressing": ".1%", "tackling": ".1%", "dash_power": ".1f"}


def _print_report(made: "Imitation", team: str) -> None:
    print(f"Wrote {made.team_file}.")
    print(f"Logs fitted to: {made.fitted_logs}; held out: {made.held_out_logs}.\n")
    styles = (made.logged_style, made.style, made.shipped_style)
    rows = [(kind, *(figure(s.kinds[kind], ".1%") for s in styles)) for kind in made.style.kinds]
    rows += [
        (key.replace("_", " "), *(figure(getattr(s, key), form) for s in styles))
        for key, form in STYLE.items()
    ]
    agreements = (made.agreement, made.shipped_agreement)
    rows += [
        (title, "", *(figure(getattr(a, key), form) for a in agreements))
        for key, (title, form) in AGREEMENT.items()
    ]
    print_table(("in the logged situations", team, "imitation", "shipped team"), rows)


def imitate(
    logs: Logs,
    team: LoggedTeam,
    out: Annotated[Path, Option(metavar="DIR", help="For team.yaml, its formation and its trees.")],
    name: Annotated[str | None, Option(help="The imitation's name; by default, NAME-ish.")] = None,
    jobs: Jobs = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Make a team file that plays like a team in some logs."""
    from ..protocol.log_files import find_game_logs
    from ..training.imitation.imitate import imitate_team

    paths = find_game_logs(logs)
    load_team("regista", None)  # says so, if it has to compile
    with counting("reading logs, then fitting", len(paths) + 1) as count:
        made = imitate_team(paths, team, out, name=name, replace=replace, jobs=jobs, on_log=count)
    for remark in made.notes:
        note(remark)
    if as_json:
        print_json(asdict(made))
    else:
        _print_report(made, team)


def observe(
    logs: Logs,
    team: LoggedTeam,
    out: Annotated[Path, Option(metavar="FILE.npz", help="The observations to write.")],
    vocabulary: Annotated[
        Literal["match", "paper"], Option(help="Duels between options, or the paper's 63 labels.")
    ] = "match",
    jobs: Jobs = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Save what a team's players did as labelled observations."""
    from ..learning.observations import save_observations
    from ..protocol.log_files import find_game_logs
    from ..training.imitation.observe import observe_logs

    paths = find_game_logs(logs)
    check_file(out, replace)
    load_team("regista", None)
    with counting("reading logs", len(paths)) as count:
        data, remarks = observe_logs(paths, team, vocabulary, jobs=jobs, on_log=count)
    save_observations(out, data)
    for remark in remarks:
        note(remark)
    if as_json:
        labels = Counter(data.vocabulary.classes[label] for label in data.labels)
        print_json({"rows": len(data), "episodes": len(data.episodes), "labels": labels})
    else:
        print(f"Wrote {out}. Rows: {len(data):,}; logs: {len(data.episodes)}.")
