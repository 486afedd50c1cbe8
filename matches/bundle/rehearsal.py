"""Runs in a bundle that is being built, under the bundle's own interpreter.

`compile` makes its machine code and bytecode. `check` then loads it as an agent will, and drops
the machine code that was not asked for.
"""

import py_compile
import sys
from collections.abc import Callable
from pathlib import Path

from ...soccer.errors import RegistaError
from . import layout
from .agent import load_team
from .errands import NEWS
from .machine_code import forbid_compiling
from .survey import module_files, watch_reading


def _load_everything(on_progress: Callable[[str], None]) -> None:
    from ...agents.client.coach import compile_coach
    from ...agents.client.player import compile_player

    team = load_team(on_progress)
    on_progress("the player and the coach")
    compile_player(team)
    compile_coach(team)


def compile_bundle() -> None:
    _load_everything(lambda step: print(f"{NEWS}compiling {step}", flush=True))
    "localhost".encode("idna")  # as looking up a host will
    # Checked by content, because copying a bundle changes the times of its files.
    by_content = py_compile.PycInvalidationMode.CHECKED_HASH
    for file in {*module_files().values()}:
        if file.endswith(".py") and Path(file).is_relative_to(Path.cwd()):
            name = str(Path(file).relative_to(Path.cwd()))
            py_compile.compile(file, dfile=name, invalidation_mode=by_content)


def check_bundle() -> None:
    read = watch_reading()
    forbid_compiling()
    _load_everything(lambda _step: None)
    for path in sorted(read):
        if path.is_file() and not path.is_relative_to(Path.cwd()):
            raise RegistaError(
                f"a stage reads {path}, which will not be there at a tournament: "
                "find it from the stage's own `__file__`"
            )
    # The code of each stage has that of its callees inside it.
    for entry in list(layout.CODE.rglob("*.nbc")):
        if entry.absolute() not in read:
            entry.unlink()


if __name__ == "__main__":
    {"compile": compile_bundle, "check": check_bundle}[sys.argv[1]]()
