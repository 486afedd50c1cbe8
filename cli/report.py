"""`regista log report`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from .destinations import check_file
from .options import Json, Logs
from .output import counting, note, print_json


def report(
    paths: Logs,
    out: Annotated[
        Path | None, Option(help="Also draw shots and lost attacks, as .png, .svg or .pdf.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Compare the teams' skills, and say how goals were conceded and attacks died."""
    from ..formations.canvas import new_picture
    from ..matches.report.picture import draw_report
    from ..matches.report.survey import report_logs
    from ..protocol.log_files import find_game_logs
    from .report_tables import print_report

    if out:  # before the reading, so that none of it is wasted
        new_picture(out, 1, 1)
        check_file(out, replace=True)
    logs = find_game_logs(paths)
    with counting("reading logs", len(logs)) as done:
        found = report_logs(*logs, done=done)
    for path, game in found.games.items():
        for part in game.dropped:
            note(f"dropped from {path}: {part}")
    if as_json:
        print_json(asdict(found))
    else:
        print_report(found)
    if out:
        draw_report(found, out)
        note(f"drew {out}")
