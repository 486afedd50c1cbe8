"""Runs the helper processes of a build."""

import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ...soccer.errors import RegistaError

NEWS = "regista news: "  # starts a line that is meant for whoever runs the errand


def run_errand(
    command: Sequence[str | Path],
    on_news: Callable[[str], None] = print,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> None:
    """If it fails, its last line is the error."""
    last = ""
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        assert process.stdout
        try:
            for line in filter(None, map(str.strip, process.stdout)):
                if line.startswith(NEWS):
                    on_news(line.removeprefix(NEWS))
                else:
                    last = line
            process.wait()
        finally:
            process.kill()
    if process.returncode:
        said = last.rpartition(f"{RegistaError.__name__}: ")[2]
        raise RegistaError(said or f"{command[0]} ended with status {process.returncode}")
