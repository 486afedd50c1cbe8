"""`regista log`."""

from dataclasses import asdict
from pathlib import Path

from typer import Typer

from .options import Json, Logs
from .output import note, print_json
from .statistics_table import LISTED_TEAMS, print_averages

app = Typer(help="Read game logs.", no_args_is_help=True)


@app.command()
def summary(
    paths: Logs,
    as_json: Json = False,
) -> None:
    """Say what happened in a game, or on average in several."""
    if len(paths) == 1 and not paths[0].is_dir():
        _summarise_one(paths[0], as_json)
    else:
        _summarise_several(paths, as_json)


def _summarise_one(path: Path, as_json: bool) -> None:
    from ..matches.averages import average
    from ..matches.statistics import summarise_log

    game = summarise_log(path)
    for part in game.dropped:
        note(f"dropped: {part}")
    if as_json:
        print_json(asdict(game))
        return
    columns = [average([[team]]) for team in game.statistics]
    shoot_out = [("penalties", *game.penalties)] if game.penalties else []
    print_averages(f"{game.cycles} cycles", game.teams, columns, shoot_out)


def _summarise_several(paths: list[Path], as_json: bool) -> None:
    from ..matches.averages import summarise_logs

    survey = summarise_logs(*paths)
    for path, game in survey.games.items():
        for part in game.dropped:
            note(f"dropped from {path}: {part}")
    if as_json:
        print_json(asdict(survey))
        return
    teams = survey.teams if len(survey.teams) <= LISTED_TEAMS else {}
    names = [f"{name} ({averages['goals'].games})" for name, averages in teams.items()]
    title = f"a team's mean in {len(survey.games)} games"
    print_averages(title, ["any team", *names], [survey.overall, *teams.values()])
