"""Pickles for another process or machine, of values that may hold teams and records.

A team goes as it is in memory, with the source of any code that is the user's own. Its stages
are linked afresh on arrival, since addresses mean nothing there.
"""

import io
import pickle
import zlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from ..agents.team import Team
from ..agents.users_code import companions, import_root
from ..soccer.code_cache import reachable_digest
from ..soccer.records import raw_bytes
from .references import redirected

Sources = tuple[tuple[str, bytes], ...]  # by their paths within one folder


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
    """For each function in a file: that file first, and those near it that have been imported."""
    found = {}
    for reference in team.file.users_code():
        if (file := Path(reference.rpartition(":")[0])).suffix == ".py":
            root, paths = import_root(file), (file, *companions(file))
            found[reference] = tuple((str(p.relative_to(root)), p.read_bytes()) for p in paths)
    return found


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
        reference: f"{_folder_with(files).name}/{files[0][0]}:{reference.rpartition(':')[2]}"
        for reference, files in sources.items()
    }
    team.link(redirected(team.file, moved))
    return team
