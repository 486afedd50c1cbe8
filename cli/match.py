"""`regista match`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from .options import Json, Overrides
from .output import print_json

TEAM_HELP = "A shipped name, a team file, a start command or a tournament folder."
_UDP = "Over UDP: on rcssserver, or with a foreign team"

Server = Annotated[str, Option(metavar="builtin|rcssserver", help="Where to play.")]
Jobs = Annotated[int | None, Option(help="Games at a time: by default one a core, or 1 over UDP.")]
Seed = Annotated[int, Option(help="The first game's seed; the others count up.")]
Cup = Annotated[bool, Option("--cup", help="Settle a draw: extra time, penalties.")]
ServerOptions = Annotated[
    list[str] | None, Option(metavar="server::KEY=VALUE", help="A server setting. Repeatable.")
]
Program = Annotated[
    Path | None, Option(help="The program, if it is not on PATH.", rich_help_panel=_UDP)
]
Timeout = Annotated[
    float, Option(help="Seconds to wait for a team, or on a stopped clock.", rich_help_panel=_UDP)
]


def match(
    server: Server = "builtin",
    left: Annotated[str, Option(metavar="TEAM", help=TEAM_HELP)] = "regista",
    right: Annotated[str, Option(metavar="TEAM", help="Its opponent, likewise.")] = "regista",
    games: Annotated[int, Option(help="The teams change ends after each game.")] = 1,
    jobs: Jobs = None,
    seed: Seed = 0,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Keep results and logs here; one game: logs/.")
    ] = None,
    cup: Cup = False,
    option: ServerOptions = None,
    overrides: Overrides = None,
    set_left: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="As --set, for --left alone.")
    ] = None,
    set_right: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="As --set, for --right alone.")
    ] = None,
    rcssserver: Program = None,
    real_time: Annotated[
        bool, Option("--real-time", help="100 ms a cycle, not synch mode.", rich_help_panel=_UDP)
    ] = False,
    record: Annotated[
        bool, Option("--record", help="Keep our agents' transcripts.", rich_help_panel=_UDP)
    ] = False,
    timeout: Timeout = 180.0,
    as_json: Json = False,
) -> None:
    """Play one game or a series, and print the score."""
    from ..matches.series import MatchSettings, play_match
    from .scoreboard import Scoreboard, print_series

    settings = MatchSettings(
        server=server,
        games=games,
        jobs=jobs,
        seed=seed,
        out=out,
        cup=cup,
        options=option or (),
        overrides=overrides or (),
        left_overrides=set_left or (),
        right_overrides=set_right or (),
        rcssserver=rcssserver,
        real_time=real_time,
        record=record,
        timeout=timeout,
    )
    with Scoreboard(games) as scoreboard:
        series = play_match(left, right, settings, scoreboard)
    if as_json:
        print_json(asdict(series))
    else:
        print_series(series)
