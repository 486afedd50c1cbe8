"""`regista match`."""

from contextlib import nullcontext
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from .options import Json, Overrides, Ray, Server, ServerOptions
from .output import print_json
from .watch import watching

if TYPE_CHECKING:
    from ..matches.settings import MatchSettings

TEAM_HELP = "A shipped name, a team file, a start command or a tournament folder."
_UDP = "Over UDP: on rcssserver, or with a foreign team"

Jobs = Annotated[int | None, Option(help="Games at a time: by default one a core, or 1 over UDP.")]
Seed = Annotated[int, Option(help="The first game's seed; the others count up.")]
Cup = Annotated[bool, Option("--cup", help="Settle a draw: extra time, penalties.")]
Program = Annotated[
    Path | None, Option(help="The program, if it is not on PATH.", rich_help_panel=_UDP)
]
Timeout = Annotated[
    float, Option(help="Seconds to wait for a team, or on a stopped clock.", rich_help_panel=_UDP)
]


def match_settings(context: Context) -> "MatchSettings":
    """From those of a command's options that are named after a setting."""
    from ..matches.settings import MatchSettings

    given = {field.name: context.params.get(field.name) for field in fields(MatchSettings)}
    return MatchSettings(**{name: value for name, value in given.items() if value is not None})


def match(
    context: Context,
    server: Server = "builtin",
    left: Annotated[str, Option(metavar="TEAM", help=TEAM_HELP)] = "regista",
    right: Annotated[str, Option(metavar="TEAM", help="Its opponent, likewise.")] = "regista",
    games: Annotated[int, Option(help="The teams change ends after each game.")] = 1,
    jobs: Jobs = None,
    ray: Ray = None,
    seed: Seed = 0,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Keep results and logs here; one game: logs/.")
    ] = None,
    cup: Cup = False,
    options: ServerOptions = None,
    overrides: Overrides = None,
    left_overrides: Annotated[
        list[str] | None,
        Option("--set-left", metavar="KEY=VALUE", help="As --set, for --left alone."),
    ] = None,
    right_overrides: Annotated[
        list[str] | None,
        Option("--set-right", metavar="KEY=VALUE", help="As --set, for --right alone."),
    ] = None,
    rcssserver: Program = None,
    real_time: Annotated[
        bool, Option("--real-time", help="100 ms a cycle, not synch mode.", rich_help_panel=_UDP)
    ] = False,
    record: Annotated[
        bool, Option("--record", help="Keep our agents' transcripts.", rich_help_panel=_UDP)
    ] = False,
    timeout: Timeout = 180.0,
    watch: Annotated[bool, Option("--watch", help="Show the first game in the browser.")] = False,
    as_json: Json = False,
) -> None:
    """Play one game or a series, and print the score."""
    from ..matches.series import play_match
    from .scoreboard import Scoreboard, print_series

    settings = match_settings(context)
    with watching(out) if watch else nullcontext((out, None)) as (folder, show_log):
        with Scoreboard(games) as scoreboard:
            series = play_match(left, right, replace(settings, out=folder), scoreboard)
        if as_json:
            print_json(asdict(series))
        else:
            print_series(series)
        if show_log:
            show_log(str(series.games[0].log))
