"""Each function starts a `Viewer`, which serves its page until it is closed.

These need no players, so that a log opens quickly. `live_pages` has the rest.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ..config.team_file import load_team_file
from ..formations.files import load_draft, shipped_formations
from ..protocol.log_files import find_game_logs
from ..soccer.errors import RegistaError
from ..soccer.extras import missing_extra
from .editor import Editor
from .replays import GrowingLogShow, LogShow, MonitorShow
from .show import Show

try:
    from .server import Viewer
except ModuleNotFoundError as error:
    raise missing_extra("the browser page", "viewer") from error

NEW_FORMATION = Path("formation.yaml")


def editor_for(formation: Path | str | None = None, out: Path | str | None = None) -> Editor:
    """Without `out`, a YAML file is edited in place."""
    name = str(formation or load_team_file().formation)
    path = Path(name).expanduser()
    in_place = name not in shipped_formations() and path.suffix.lower() in (".yaml", ".yml")
    target = Path(out).expanduser() if out else path if in_place else NEW_FORMATION
    if target.is_dir() or not target.parent.is_dir():
        raise RegistaError(f"--out {target}: expected a file in a folder that exists")
    return Editor(load_draft(name), path.name, target)


def _only_log(path: Path) -> Path:
    first, *others = find_game_logs([path])
    if others:
        raise RegistaError(f"{path} holds {len(others) + 1} logs; name one, such as {first}")
    return first


def watch_log(log: Path | str, *, records: Sequence[Path | str] = (), port: int = 0) -> Viewer:
    """A game log, or a folder with one.

    `records` are folders that `--record` wrote; those beside the log are found anyway.
    """
    return Viewer(partial(LogShow, _only_log(Path(log)), [*map(Path, records)]), editor_for(), port)


def watch_server(host: str = "localhost", server_port: int = 6000, *, port: int = 0) -> Viewer:
    return Viewer(partial(MonitorShow, host, server_port), editor_for(), port)


def watch_series(folder: Path, *, port: int = 0) -> tuple[Viewer, Callable[[Path | str], None]]:
    """For a series that is about to be played into `folder`. Give the function its first log."""
    show = GrowingLogShow(folder)
    viewer = Viewer(lambda: show, editor_for(), port)
    return viewer, lambda log: viewer.run(partial(show.finish, Path(log)))


def edit_formation(
    formation: Path | str = "4-3-3", *, out: Path | str | None = None, port: int = 0
) -> Viewer:
    return Viewer(Show, editor_for(formation, out), port)
