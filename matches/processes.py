"""A family of processes, such as a team or a server, that is measured and ended as one."""

import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from ..soccer.errors import RegistaError
from . import keeper

PYTHON = (sys.executable, "-P")  # -P: the working directory must not shadow any module


class Family:
    """Leaving the `with` block ends every member, even those whose parent has gone."""

    def __init__(self, output: Path, environment: Mapping[str, str] | None = None) -> None:
        self.output = output
        self.cpu_seconds: float | None = None  # known after the end, on Linux
        self.peak_pss_mb: float | None = None
        with output.open("ab") as file:
            self._keeper = subprocess.Popen(
                [*PYTHON, keeper.__file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=file,
                env=environment,
                text=True,
                start_new_session=True,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        answer, _nothing = self._keeper.communicate()
        if answer.strip() and keeper.ADOPTS_ORPHANS:
            self.cpu_seconds = round(float(answer), 3)

    def launch(self, command: Sequence[str], folder: Path | None = None) -> None:
        assert self._keeper.stdin and self._keeper.stdout
        print(json.dumps([command, folder], default=str), file=self._keeper.stdin, flush=True)
        if problem := self._keeper.stdout.readline().strip():
            raise RegistaError(f"cannot run {command[0]}: {problem}")

    def members(self) -> list[psutil.Process]:
        return keeper.charges(self._keeper.pid)

    def sample_memory(self) -> None:
        """PSS splits each shared page among its users, so it adds up. Only Linux reports it."""
        total = 0
        for process in self.members():
            with suppress(psutil.Error):
                total += getattr(process.memory_full_info(), "pss", 0)
        if total:
            self.peak_pss_mb = max(self.peak_pss_mb or 0.0, round(total / 1e6, 1))

    def last_words(self) -> str:
        """The end of a message about a failure: the last line of output, and where the rest is."""
        lines = self.output.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        return f"it said {lines[-1].strip()[:300]!r} (see {self.output})" if lines else "no output"
