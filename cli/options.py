"""Options that several commands share."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from .output import BuildNotes

if TYPE_CHECKING:
    from ..agents.team import Team

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Overrides = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Override a key of the team file. Repeatable."),
]
TeamName = Annotated[str, Option("--team", metavar="TEAM", help="A shipped name or a team file.")]
Host = Annotated[str, Option("--host", "-h", help="The server's host.")]
Port = Annotated[int, Option("--port", "-p", min=1, max=65533, help="The server's player port.")]
CoachPort = Annotated[
    int | None,
    Option("--coach-port", "-P", min=1, max=65535, help="The coach port; by default, port + 2."),
]
Name = Annotated[str | None, Option("--name", "--teamname", "-t", help="Play under this name.")]
Record = Annotated[
    Path | None, Option(metavar="DIR", help="Write transcripts here, for `why` and `beliefs`.")
]
Wait = Annotated[float, Option(min=0, help="Seconds to wait for a server that starts late.")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same result.")]
Ray = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Ray cluster at HOST:PORT, or `auto`.")
]
ServerOptions = Annotated[
    list[str] | None,
    Option("--option", metavar="server::KEY=VALUE", help="A server setting. Repeatable."),
]
Replace = Annotated[bool, Option("--replace", help="Overwrite --out if it exists.")]
Jobs = Annotated[int | None, Option(min=1, help="Matches at once; by default, one a core.")]
Resume = Annotated[bool, Option("--resume", help="Take up an interrupted run of this command.")]
Server = Annotated[str, Option(metavar="builtin|rcssserver", help="Where to play.")]
Logs = Annotated[list[Path], Argument(help="Files (.rcg or .rcg.gz), or folders of them.")]


def load_team(team: str, overrides: list[str] | None) -> "Team":
    """The team that --team and --set describe, compiled."""
    from ..agents.team import Team
    from ..config.team_file import load_team_file

    with closing(BuildNotes()) as notes:
        return Team(load_team_file(team, overrides or ()), notes.begin)
