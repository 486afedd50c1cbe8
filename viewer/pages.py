"""The Python API: each function starts a `Viewer`, which serves its page until it is closed."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ..agents.team import Team
from ..config.team_file import load_team_file
from ..formations.files import load_draft, shipped_formations
from ..matches.drills_file import load_drill
from ..matches.entrants import Entrant, OwnTeam, read_entrant
from ..matches.rcssserver import builtin_server, find_rcssserver, server_options
from ..soccer.errors import RegistaError
from ..training.trial_book import TrialBook
from .editor import Editor
from .live import LiveShow
from .play import PlayShow
from .replays import GrowingLogShow, LogShow, MonitorShow
from .show import Show
from .venues import DrillVenue, MatchVenue, Server, Venue

try:
    from .server import Viewer
except ModuleNotFoundError as error:
    raise RegistaError("the browser page needs aiohttp: pip install 'regista[viewer]'") from error

Place = Path | str
NEW_FORMATION = Path("formation.yaml")


def _editor(formation: Place | None = None, out: Place | None = None) -> Editor:
    """Without `out`, a YAML file is edited in place."""
    name = str(formation or load_team_file().formation)
    path = Path(name).expanduser()
    in_place = name not in shipped_formations() and path.suffix.lower() in (".yaml", ".yml")
    target = Path(out).expanduser() if out else path if in_place else NEW_FORMATION
    if target.is_dir() or not target.parent.is_dir():
        raise RegistaError(f"--out {target}: expected a file in a folder that exists")
    return Editor(load_draft(name), path.name, target)


def _team(team: Team | Place) -> Team:
    return team if isinstance(team, Team) else Team(load_team_file(team))


def watch_log(log: Place, *, records: Sequence[Place] = (), port: int = 0) -> Viewer:
    """`records` are folders that `--record` wrote; those beside the log are found anyway."""
    return Viewer(partial(LogShow, Path(log), [*map(Path, records)]), _editor(), port)


def watch_server(host: str = "localhost", server_port: int = 6000, *, port: int = 0) -> Viewer:
    return Viewer(partial(MonitorShow, host, server_port), _editor(), port)


def watch_match(
    left: Team | Place = "regista",
    right: Team | Place = "regista",
    *,
    seed: int = 0,
    options: Sequence[str] = (),
    port: int = 0,
) -> Viewer:
    """The game that `regista match` plays with this seed, from when a page first opens."""
    home = _team(left)
    venue = MatchVenue(home, _team(right), None, options)
    return Viewer(partial(LiveShow, venue, seed), _editor(home.file.formation), port)


def watch_series(folder: Path, *, port: int = 0) -> tuple[Viewer, Callable[[Place], None]]:
    """For a series that is about to be played into `folder`. Give the function its first log."""
    show = GrowingLogShow(folder)
    viewer = Viewer(lambda: show, _editor(), port)
    return viewer, lambda log: viewer.run(partial(show.finish, Path(log)))


def play_in_browser(
    drill: Place = "two-against-two",
    *,
    against: str | None = None,
    team: Team | Place = "regista",
    server: str = "builtin",
    rcssserver: Place | None = None,
    options: Sequence[str] = (),
    trials: Place | None = None,
    seed: int = 0,
    port: int = 0,
) -> Viewer:
    """Trials of the drill, or a match `against` a team that is named as for `play_match`."""
    if server not in ("builtin", "rcssserver"):
        raise RegistaError(f"--server {server}: expected builtin or rcssserver")
    if rcssserver and server == "builtin":
        raise RegistaError("--rcssserver needs --server rcssserver")
    given = read_entrant(against) if against else load_drill(drill)
    folder = Path(trials or Path("trials", "match" if against else Path(drill).stem)).expanduser()
    host = Server(find_rcssserver(rcssserver), folder / "logs") if server != "builtin" else None
    home = _team(team)
    venue: Venue
    if isinstance(given, Entrant):
        venue = _match_venue(home, given, host, options, folder / "logs")
    else:
        venue = DrillVenue(given, home, host, options)

    def make_show() -> Show:
        return PlayShow(venue, seed, TrialBook(folder))

    return Viewer(make_show, _editor(home.file.formation), port)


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


def edit_formation(
    formation: Place = "4-3-3", *, out: Place | None = None, port: int = 0
) -> Viewer:
    return Viewer(Show, _editor(formation, out), port)
