"""A bundle's machine code: for any x86-64 CPU, and loaded from a folder that nobody can write to.

Import this before anything else that imports numba, which reads its settings as it loads.
"""

# ruff: noqa: E402

import os
import sys

assert "numba" not in sys.modules, "numba would compile for this CPU alone"
for _name in [name for name in os.environ if name.startswith("NUMBA_")]:
    del os.environ[_name]
os.environ |= {
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_DISABLE_INTEL_SVML": "1",
    "NUMBA_CACHE_LOCATOR_CLASSES": f"{__name__}.InBundle",
    "OPENBLAS_NUM_THREADS": "1",
}

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba.core import event
from numba.core.caching import InTreeCacheLocator
from numba.core.dispatcher import Dispatcher

from ...soccer.code_cache import SourceKeyedCache, reachable_digest
from ...soccer.compiled import compiled
from ...soccer.errors import RegistaError
from . import layout

_BRAIN = Path(__file__).parents[2] / "agents" / "stages.py"


class InBundle(InTreeCacheLocator):
    """numba's own locators name a folder after the source's path, and try writing to it."""

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        super().__init__(function, source)
        ours = function.__module__.startswith("regista.")
        self._cache_path = str(layout.CODE / (f"regista/{function.__module__}" if ours else "own"))

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "InBundle":
        return cls(function, source)


class _Refusal(event.Listener):
    def on_start(self, compiling: Any) -> None:
        raise RegistaError(
            f"there is no machine code for {compiling.data['dispatcher'].__name__}: the bundle was "
            "changed after it was built, or a stage uses a global array of over 1 MB, a pointer "
            "or a function that compiles as it is imported"
        )

    def on_end(self, _compiling: Any) -> None:
        pass


def forbid_compiling() -> None:
    """It would take an agent a minute, and the tournament would start without it."""
    event.register("numba:compile", _Refusal())


def _own_files_digest() -> str:
    digest = hashlib.sha256()
    for path in sorted(layout.OWN_FILES.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.read_bytes())
    return digest.hexdigest()


def cached_stage(function: Callable[..., None], label: str) -> Callable[..., None]:
    """A user's function with its code kept, since here we know every file that it can reach."""
    dispatcher: Any = function if isinstance(function, Dispatcher) else compiled(function)
    # Saved code names its module, and a file of stages gets another name in every process.
    module = sys.modules[function.__module__]
    if module.__name__ != Path(module.__file__ or "").stem and not module.__package__:
        module.__name__ = f"{label}_source"
        sys.modules[module.__name__] = module
    reach = (label, _own_files_digest(), reachable_digest(_BRAIN))
    dispatcher._cache = SourceKeyedCache(dispatcher.py_func, reach)
    return dispatcher
