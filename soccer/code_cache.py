"""A disk cache of machine code that can never be stale.

numba's own cache watches one file. This one names each entry after the content of every source
that the function can reach, and after the compiler flags.
"""

import hashlib
import os
import pickle
import re
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.runtime import rtsys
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


class SourceKeyedCache(NullCache):
    """One file per signature and no index, so that processes can compile side by side."""

    def __init__(self, function: Callable[..., Any], flags: object) -> None:
        source = Path(function.__code__.co_filename)
        build = _digest(flags, numba.__version__, function.__code__.co_code)[:8]
        self._function = function
        self._name = f"{source.stem}.{function.__name__}.{_digest(flags)[:6]}"
        self._sources = reachable_digest(source) + build

    @cached_property
    def _store(self) -> Any:
        """Late, because it tries writing to its folder, and most functions are never loaded."""
        return CompileResultCacheImpl(self._function)

    @property
    def cache_path(self) -> str:
        return self._store.locator.get_cache_path()

    def _path(self, signature: Any, codegen: Any) -> Path:
        entry = _digest(signature, codegen.magic_tuple())
        return Path(self.cache_path, f"{self._name}.{self._sources}.{entry}.nbc")

    def load_overload(self, signature: Any, context: Any) -> Any:
        path = self._path(signature, context.codegen())
        if not path.exists():
            return None
        # numba would first load its whole compiler, which is a third of a warm start. Machine code
        # needs only the runtime, unless it hashes strings, and none of ours does.
        rtsys.initialize(context)
        return self._store.rebuild(context, pickle.loads(path.read_bytes()))

    def save_overload(self, signature: Any, code: Any) -> None:
        if not self._store.check_cachable(code):
            return
        self._store.locator.ensure_cache_path()
        path = self._path(signature, code.codegen)
        for old in path.parent.glob(f"{self._name}.*.nbc"):
            if self._sources not in old.name:
                old.unlink(missing_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(dumps(self._store.reduce(code)))
        partial.replace(path)
