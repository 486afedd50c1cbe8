"""`regista watch`, `regista play` and `regista formation edit`: the browser page."""

import json
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..soccer.errors import RegistaError
from .drill import PAPERS_DRILL
from .options import Overrides, Seed, Server, ServerOptions, TeamName, load_team
from .output import note

if TYPE_CHECKING:
    from ..viewer.server import Viewer

PagePort = Annotated[int, Option(min=0, max=65535, help="The page's port; by default a free one.")]
NoBrowser = Annotated[bool, Option("--no-browser", help="Just print the page's address.")]
JsonAddress = Annotated[bool, Option("--json", help="Print the address as JSON.")]


def _announce(viewer: "Viewer", no_browser: bool) -> None:
    note(f"The page is at {viewer.url} (Ctrl-C stops it)")
    if not no_browser:  # a browser in a terminal would not return
        threading.Thread(target=webbrowser.open, args=[viewer.url], daemon=True).start()


def _await_ctrl_c() -> None:
    with suppress(KeyboardInterrupt):
        threading.Event().wait()


def _serve(viewer: "Viewer", no_browser: bool, as_json: bool) -> None:
    with viewer:
        print(json.dumps({"url": viewer.url}) if as_json else viewer.url, flush=True)
        _announce(viewer, no_browser)
        _await_ctrl_c()


def _server_address(text: str) -> tuple[str, int]:
    host, _, port = (f":{text}" if text.isdecimal() else text).partition(":")
    if port and not (port.isdecimal() and 0 < int(port) < 65536):
        raise RegistaError(f"--connect {text}: expected HOST, HOST:PORT or PORT")
    return host or "localhost", int(port or 6000)


def watch(
    log: Annotated[
        Path | None, Argument(help="A game log, or a folder with one; by default a new match.")
    ] = None,
    connect: Annotated[
        str | None, Option(metavar="HOST[:PORT]", help="Be the monitor of a running server.")
    ] = None,
    record: Annotated[
        list[Path] | None, Option(metavar="DIR", help="A recording of a team in LOG. Repeatable.")
    ] = None,
    left: Annotated[str | None, Option(metavar="TEAM", help="A shipped name or team file.")] = None,
    right: Annotated[str | None, Option(metavar="TEAM", help="Its opponent, likewise.")] = None,
    seed: Annotated[int | None, Option(min=0, help="As for `regista match`.")] = None,
    option: ServerOptions = None,
    overrides: Overrides = None,
    port: PagePort = 0,
    no_browser: NoBrowser = False,
    as_json: JsonAddress = False,
) -> None:
    """Watch a match or a log in the browser, and see why our players act."""
    from ..viewer.pages import watch_log, watch_server

    new_match = bool(left or right or option or overrides) or seed is not None
    if bool(log) + bool(connect) + new_match > 1:
        raise RegistaError(
            "give just one of: a log, --connect, or a new match's teams and settings"
        )
    if record and not log:
        raise RegistaError("--record needs the game's log too")
    if log:
        viewer = watch_log(log, records=record or (), port=port)
    elif connect:
        viewer = watch_server(*_server_address(connect), port=port)
    else:
        from ..viewer.live_pages import watch_match

        home, away = (load_team(team or "regista", overrides) for team in (left, right))
        viewer = watch_match(home, away, seed=seed or 0, options=option or (), port=port)
    _serve(viewer, no_browser, as_json)


def play(
    drill: Annotated[
        str | None, Argument(help=f"A shipped name or a drill file; by default {PAPERS_DRILL}.")
    ] = None,
    match: Annotated[bool, Option("--match", help="Play in a whole match, not a drill.")] = False,
    against: Annotated[
        str | None, Option(metavar="TEAM", help="The match's opponent, as for `regista match`.")
    ] = None,
    server: Server = "builtin",
    rcssserver: Annotated[Path | None, Option(help="The program, if it is not on PATH.")] = None,
    trials: Annotated[
        Path | None, Option(metavar="DIR", help="Where trials are kept; by default in trials/.")
    ] = None,
    team: TeamName = "regista",
    overrides: Overrides = None,
    option: ServerOptions = None,
    seed: Seed = 0,
    port: PagePort = 0,
    no_browser: NoBrowser = False,
    as_json: JsonAddress = False,
) -> None:
    """Take over a player in the browser, and teach trees by example."""
    from ..viewer.live_pages import play_in_browser

    if drill and (match or against):
        raise RegistaError("give either a drill or --match")
    viewer = play_in_browser(
        drill or PAPERS_DRILL,
        against=against or ("regista" if match else None),
        team=load_team(team, overrides),
        server=server,
        rcssserver=rcssserver,
        options=option or (),
        trials=trials,
        seed=seed,
        port=port,
    )
    _serve(viewer, no_browser, as_json)


def edit(
    formation: Annotated[
        str, Argument(help="A shipped name, a formation file or a folder.")
    ] = "4-3-3",
    out: Annotated[
        Path | None, Option(help="Where to save; by default the YAML file, or formation.yaml.")
    ] = None,
    port: PagePort = 0,
    no_browser: NoBrowser = False,
    as_json: JsonAddress = False,
) -> None:
    """Edit a formation in the browser, by dragging the ball and the players."""
    from ..viewer.pages import edit_formation

    _serve(edit_formation(formation, out=out, port=port), no_browser, as_json)


@contextmanager
def watching(out: Path | None) -> Iterator[tuple[Path, Callable[[str], None]]]:
    """For `match --watch`: the series' folder, and a function to call with its first log."""
    from ..matches.folders import fresh_folder
    from ..viewer.pages import watch_series

    folder = fresh_folder(out)
    viewer, finish = watch_series(folder)
    with viewer:
        _announce(viewer, no_browser=False)
        try:
            yield folder, finish
        finally:
            if folder != Path(out or "").absolute() and not any(folder.iterdir()):
                folder.rmdir()  # the series never began
        sys.stdout.flush()
        _await_ctrl_c()
