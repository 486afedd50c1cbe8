"""Viewers of matches and drills that this process plays."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ..agents.team import Team
from ..matches.drills.drill_file import load_drill
from ..matches.entrants import Entrant, OwnTeam, read_entrant
from ..matches.rcssserver import builtin_server, find_rcssserver, server_options
from ..matches.settings import check_server
from ..training.drills.trial_book import TrialBook
from ..training.teams import as_team
from .live import LiveShow
from .pages import Viewer, editor_for
from .play import PlayShow
from .show import Show
from .venues import DrillVenue, MatchVenue, Server, Venue


def watch_match(
    left: Team | Path | str = "regista",
    right: Team | Path | str = "regista",
    *,
    seed: int = 0,
    options: Sequence[str] = (),
    port: int = 0,
) -> Viewer:
    """The game that `regista match` plays with this seed, from when a page first opens."""
    home = as_team(left)
    venue = MatchVenue(home, as_team(right), None, options)
    return Viewer(partial(LiveShow, venue, seed), editor_for(home.file.formation), port)


def play_in_browser(
    drill: Path | str = "two-against-two",
    *,
    against: str | None = None,
    team: Team | Path | str = "regista",
    server: str = "builtin",
    rcssserver: Path | str | None = None,
    options: Sequence[str] = (),
    trials: Path | str | None = None,
    seed: int = 0,
    port: int = 0,
) -> Viewer:
    """Trials of the drill, or a match `against` a team that is named as for `play_match`."""
    check_server(server, rcssserver)
    given = read_entrant(against) if against else load_drill(drill)
    folder = Path(trials or Path("trials", "match" if against else Path(drill).stem)).expanduser()
    host = Server(find_rcssserver(rcssserver), folder / "logs") if server != "builtin" else None
    home = as_team(team)
    venue: Venue
    if isinstance(given, Entrant):
        venue = _match_venue(home, given, host, options, folder / "logs")
    else:
        venue = DrillVenue(given, home, host, options)

    def make_show() -> Show:
        return PlayShow(venue, seed, TrialBook(folder))

    return Viewer(make_show, editor_for(home.file.formation), port)


def _match_venue(
    team: Team, opponent: Entrant, host: Server | None, options: Sequence[str], logs: Path
) -> MatchVenue:
    if isinstance(opponent, OwnTeam):
        built = Team(opponent.team_file)  # which also fills the code cache for its processes
        if not host:
            return MatchVenue(team, built, None, options)
    if not host:  # a foreign team needs the built-in simulator's UDP front
        host = Server(builtin_server(server_options(options, real_time=False, cup=False)), logs)
    return MatchVenue(team, opponent, host, options)
