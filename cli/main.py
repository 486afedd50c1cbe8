"""The `regista` command. Commands import what they need when they run, so help is quick."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Annotated, NoReturn

import typer

from ..soccer.errors import RegistaError
from . import (
    bundle,
    compare,
    doctor,
    drill,
    experiment,
    formation,
    imitate,
    join,
    logs,
    match,
    recordings,
    report,
    serve,
    starter,
    train,
    tree,
    watch,
)
from .output import note

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(match.match)
app.command()(compare.compare)
app.command()(join.team)
app.command()(join.player)
app.command()(join.coach)
app.command()(serve.serve)
app.command()(recordings.why)
app.command()(recordings.beliefs)
app.command()(drill.drill)
app.command()(starter.init)
app.command()(imitate.imitate)
logs.app.command()(report.report)
logs.app.command()(imitate.observe)
app.command()(bundle.bundle)
app.command()(doctor.doctor)
app.command()(watch.watch)
app.command()(watch.play)
formation.app.command()(watch.edit)
app.add_typer(experiment.app, name="experiment")
app.add_typer(formation.app, name="formation")
app.add_typer(logs.app, name="log")
app.add_typer(train.app, name="train")
app.add_typer(tree.app, name="tree")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"regista {version('regista')}")
        raise typer.Exit


@app.callback()
def regista(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """A RoboCup 2D soccer team: AMMQL off the ball, hierarchical C4.5 trees on it."""


def main() -> None:
    # Nothing here multiplies matrices, and OpenBLAS's idle threads spin while numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What imports make lasts to the end, so searching it for garbage only slows start and exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # results are UTF-8, as files are, in any locale
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    # As an exception, so that `finally` blocks say goodbye and end what they started.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        sys.exit(app(prog_name="regista", standalone_mode=False))
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except RegistaError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _fail(message: str, status: int = 1) -> NoReturn:
    if message:  # a bare `regista` has printed its help instead
        note(f"regista: {' '.join(message.splitlines())}")
    sys.exit(status)
