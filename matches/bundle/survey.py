"""Finds what a team imports and reads, by loading its stages in a fresh process.

`python -m regista.matches.bundle.survey TEAM_FILE ANSWER` is that process.
"""

import json
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

_SYSTEM = ("/dev/", "/etc/", "/proc/", "/sys/", "/usr/lib/", "/usr/share/")


def plain_path(path: str | Path) -> Path:
    """Absolute, but with links left as they are: a module's name comes from the link."""
    return Path(os.path.normpath(Path(path).absolute()))


def watch_reading() -> set[Path]:
    """A set that from now on gains every file that Python opens to read, but the system's."""
    read: set[Path] = set()

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            name, _mode, flags = arguments
            path = plain_path(os.fsdecode(name))
            if flags & os.O_ACCMODE == os.O_RDONLY and not str(path).startswith(_SYSTEM):
                read.add(path)

    sys.addaudithook(hear)
    return read


def module_files() -> dict[str, str]:
    files = {name: getattr(module, "__file__", None) for name, module in sys.modules.copy().items()}
    return {name: file for name, file in files.items() if file and Path(file).is_file()}


def main(team_file: str, answer: str) -> None:
    at_start = set(sys.modules)
    # numba would import scipy if it could, and a player does without.
    sys.modules["scipy"] = None  # type: ignore[assignment]
    for client in ("player", "coach"):
        import_module(f"...agents.client.{client}", __package__)
    del sys.modules["scipy"]

    from ...agents.users_code import users_function
    from ...config.team_file import load_team_file

    team, read = load_team_file(team_file), watch_reading()
    for reference in team.users_code():
        users_function(reference)
    modules = {name: file for name, file in module_files().items() if name not in at_start}
    found = {"modules": modules, "read": [str(path) for path in read if path.is_file()]}
    Path(answer).write_text(json.dumps(found), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
