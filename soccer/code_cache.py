"""A disk cache of machine code that can never be stale.

numba's own cache watches one file. This one names each entry after the content of every source
that the function can reach, and after the compiler flags.
"""

import hashlib
import os
import pickle
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

_RELATIVE_IMPORT = re.compile(r"^from (\.+)([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def _read(source: Path) -> tuple[str, list[Path]]:
    """A source's digest and the sources that it imports relatively."""
    text = source.read_text(encoding="utf-8")
    imported = []
    for dots, module, names in _RELATIVE_IMPORT.findall(text):
        target = source.parents[len(dots) - 1].joinpath(*module.split("."))
        if target.is_dir():
            imported.append(target / "__init__.py")
            imported += [target / f"{name}.py" for name in re.findall(r"\w+", names)]
        else:
            imported.append(target.with_suffix(".py"))
    return _digest(text), [path for path in imported if path.exists()]


@cache
def reachable_digest(source: Path) -> str:
    """Changes whenever `source` does, or anything that it imports relatively, at any depth."""
    found, waiting = set(), [source]
    while waiting:
        path = waiting.pop()
        if path not in found:
            found.add(path)
            waiting += _read(path)[1]
    return _digest(sorted(_read(path)[0] for path in found))


class _Entries:
    """One file per signature and no index, so that processes can compile side by side."""

    def __init__(self, folder: Path, name: str, sources: str) -> None:
        self.folder, self.name, self.sources = folder, name, sources

    def _path(self, key: Any) -> Path:
        signature, machine, _bytecode = key
        return self.folder / f"{self.name}.{self.sources}.{_digest(signature, machine)}.nbc"

    def load(self, key: Any) -> Any:
        path = self._path(key)
        return pickle.loads(path.read_bytes()) if path.exists() else None

    def save(self, key: Any, code: Any) -> None:
        for old in self.folder.glob(f"{self.name}.*.nbc"):
            if self.sources not in old.name:
                old.unlink(missing_ok=True)
        path = self._path(key)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(dumps(code))
        partial.replace(path)


class SourceKeyedCache(FunctionCache):
    def __init__(self, function: Callable[..., Any], flags: object) -> None:
        super().__init__(function)
        source = Path(function.__code__.co_filename)
        build = _digest(flags, numba.__version__, function.__code__.co_code)[:8]
        name = f"{source.stem}.{function.__name__}.{_digest(flags)[:6]}"
        self._cache_file = _Entries(Path(self._cache_path), name, reachable_digest(source) + build)
