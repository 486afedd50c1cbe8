"""`regista log`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from .options import Json
from .output import figure, note, print_json, print_table

app = Typer(help="Read game logs.", no_args_is_help=True)

_ROWS = (
    ("shots", "shots", "d"),
    ("possession", "possession", ".0%"),
    ("passes tried", "passes_tried", "d"),
    ("passes completed", "passes_completed", "d"),
    ("offsides", "offsides", "d"),
    ("fouls", "fouls", "d"),
    ("final stamina", "final_stamina", ".0f"),
    ("cycles with a body command", "body_command_share", ".2%"),
    ("players lost", "players_lost", "d"),
)


@app.command()
def summary(
    file: Annotated[Path, Argument(help="An .rcg or .rcg.gz file.")], as_json: Json = False
) -> None:
    """Say what happened in a game."""
    from ..matches.statistics import summarise_log

    result = summarise_log(file)
    for part in result.dropped:
        note(f"dropped: {part}")
    if as_json:
        print_json(asdict(result))
        return
    rows: list[tuple[object, ...]] = [("goals", *result.score)]
    if result.penalties:
        rows.append(("penalties", *result.penalties))
    for title, name, style in _ROWS:
        rows.append((title, *(figure(getattr(team, name), style) for team in result.statistics)))
    print_table((f"{result.cycles} cycles", *result.teams), rows)
