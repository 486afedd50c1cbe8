"""Pickles for another process or machine, of values that may hold teams and records.

A team goes as it is in memory, with the source of any code that is the user's own. Its stages
are linked afresh on arrival, since addresses mean nothing there.
"""

import io
import pickle
import sys
import zlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from ..agents.team import Team
from ..soccer.code_cache import reachable_digest
from ..soccer.records import raw_bytes
from .references import redirected

Sources = tuple[tuple[str, bytes], ...]  # by their paths within one folder

_PACKAGE = __name__.partition(".")[0]


def code_version() -> str:
    """Changes with any source that a built-in match runs."""
    return reachable_digest(Path(__file__).with_name("builtin.py"))


def pack(value: object) -> bytes:
    buffer = io.BytesIO()
    _Packer(buffer, pickle.HIGHEST_PROTOCOL).dump(value)
    return zlib.compress(buffer.getvalue(), 1)  # records are mostly zeros


def unpack(parcel: bytes) -> Any:
    return pickle.loads(zlib.decompress(parcel))


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.record):  # numpy's own pickle gives one that cannot be viewed
            return _record, (value.dtype, raw_bytes(value).tobytes())
        if isinstance(value, Team):
            return _team, (type(value), vars(value), users_sources(value))
        return NotImplemented


def _record(layout: np.dtype, content: bytes) -> Any:
    return np.frombuffer(content, np.uint8).copy().view(layout)[0]


def users_sources(team: Team) -> dict[str, Sources]:
    """For each function in a file: that file, and those beside it that have been imported."""
    found = {}
    for reference in team.file.users_code():
        if (file := Path(reference.rpartition(":")[0])).suffix == ".py":
            paths = sorted({file, *_imported_from(file.parent)})
            found[reference] = tuple(
                (str(p.relative_to(file.parent)), p.read_bytes()) for p in paths
            )
    return found


def _imported_from(folder: Path) -> list[Path]:
    paths = []
    for name, module in sys.modules.copy().items():
        stem, file = (
            folder.joinpath(*name.split(".")),
            vars(module).get("__file__") if module else None,
        )
        if name.partition(".")[0] != _PACKAGE and file in (f"{stem}.py", f"{stem}/__init__.py"):
            paths.append(Path(file))
    return paths


@cache
def _folder_with(sources: Sources) -> TemporaryDirectory[str]:
    """It lasts as long as the process."""
    folder = TemporaryDirectory(prefix="regista-stages-")
    for name, content in sources:
        path = Path(folder.name, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return folder


def _team(kind: type[Team], state: dict[str, Any], sources: dict[str, Sources]) -> Team:
    team = kind.__new__(kind)
    vars(team).update(state)
    moved = {
        reference: str(Path(_folder_with(files).name, Path(reference).name))
        for reference, files in sources.items()
    }
    team.link(redirected(team.file, moved))
    return team
