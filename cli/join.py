"""`regista team`, `player` and `coach`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..soccer.files import write_text
from .options import CoachPort, Host, Json, Name, Overrides, Port, Record, TeamName, Wait, load_team
from .output import note, print_json

if TYPE_CHECKING:
    from ..agents.client.report import Report

HOST, PORT, WAIT = "localhost", 6000, 30.0


def team(
    team: TeamName = "regista",
    overrides: Overrides = None,
    host: Host = HOST,
    port: Port = PORT,
    coach_port: CoachPort = None,
    name: Name = None,
    record: Record = None,
    wait: Wait = WAIT,
    report: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the JSON result to this new file.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Join a running server with eleven players and a coach."""
    from ..agents.client.squad import run_team

    if report:  # find a bad path before the match, and leave nothing in the way of another try
        report.touch(exist_ok=False)
        report.unlink()
    squad, coach_port = load_team(team, overrides), coach_port or port + 2
    reports = run_team(
        squad, host, port, coach_port, name=name, record=record, on_joined=_joined, wait=wait
    )
    _conclude(reports, as_json, report)


def player(
    team: TeamName = "regista",
    overrides: Overrides = None,
    host: Host = HOST,
    port: Port = PORT,
    name: Name = None,
    goalie: Annotated[bool, Option("--goalie", "-g", help="Join as the goalie.")] = False,
    reconnect: Annotated[
        int | None,
        Option(metavar="N", min=1, max=11, help="Take player N's place at the next stoppage."),
    ] = None,
    record: Record = None,
    wait: Wait = WAIT,
    as_json: Json = False,
) -> None:
    """Join a running server with one player."""
    from ..agents.client.admission import Admission
    from ..agents.client.player import run_player

    squad, admission = load_team(team, overrides), Admission(reconnect or 0)
    report = run_player(
        squad,
        host,
        port,
        name=name,
        goalie=goalie,
        record=record,
        on_joined=_joined,
        wait=wait,
        admission=admission,
    )
    _conclude([report], as_json)


def coach(
    team: TeamName = "regista",
    overrides: Overrides = None,
    host: Host = HOST,
    port: Port = PORT,
    coach_port: CoachPort = None,
    name: Name = None,
    record: Record = None,
    wait: Wait = WAIT,
    as_json: Json = False,
) -> None:
    """Join a running server as a team's online coach."""
    from ..agents.client.coach import run_coach

    squad, port = load_team(team, overrides), coach_port or port + 2
    report = run_coach(squad, host, port, name=name, record=record, on_joined=_joined, wait=wait)
    _conclude([report], as_json)


def _joined(agent: str) -> None:
    note(f"{agent} joined")


def _conclude(reports: "list[Report]", as_json: bool, copy: Path | None = None) -> None:
    from ..agents.client.report import combine_reports

    total = combine_reports(reports)
    result = total.summary() | {"agents": [report.summary() for report in reports]}
    if copy:
        write_text(copy, json.dumps(result, indent=2))
    if not total.finished:
        note("the match had not ended for every agent")
    if total.lost_commands:
        note(f"{total.lost_commands} commands never reached the server")
    for complaint, times in total.complaints.items():
        note(f"the server said {complaint}, {times} times")
    if as_json:
        print_json(result)
    else:
        print(
            f"{total.decisions} decisions, 99.9% within {total.decision_ms(0.999):.2f} ms; "
            f"{total.failed_decisions} failed, {total.complaints.total()} server warnings, "
            f"{total.unreadable_messages} unreadable messages"
        )
