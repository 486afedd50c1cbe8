"""Loading the functions that a team file names, so that each team gets its own."""

import importlib
import importlib.util
import inspect
import sys
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from types import ModuleType

from ..soccer.errors import RegistaError

_PACKAGE = __name__.partition(".")[0]

_folders: set[Path] = set()  # that any team has imported from
_companions: dict[Path, set[Path]] = {}


def _is_package(folder: Path) -> bool:
    """A project's top folder is not one, though Regista's own has an `__init__.py`."""
    return (folder / "__init__.py").is_file() and not (folder / "pyproject.toml").exists()


def _package_markers(file: Path) -> list[Path]:
    return [folder / "__init__.py" for folder in takewhile(_is_package, file.parents)]


def import_root(file: Path) -> Path:
    """Where `from agents.helpers import ...` starts, for a file in the package `agents`."""
    return file.parents[len(_package_markers(file))]


def companions(file: Path) -> list[Path]:
    """The user's other files that a loaded one may need, all under its import root."""
    return sorted({*_package_markers(file), *_companions[file]} - {file})


def _imported_from(folder: Path) -> dict[str, Path]:
    found = {}
    for name, module in sys.modules.copy().items():
        stem = folder.joinpath(*name.split("."))
        file = vars(module).get("__file__") if module else None
        if name.partition(".")[0] != _PACKAGE and file in (f"{stem}.py", f"{stem}/__init__.py"):
            found[name] = Path(str(file))
    return found


def _forget_namesakes(folders: list[Path]) -> None:
    """Python would hand this team the `helpers.py` that another team has imported.

    All of that team's modules go, since one that stayed would still hold those that went.
    """
    ours = {entry.name.removesuffix(".py") for folder in folders for entry in folder.iterdir()}
    for other in _folders - set(folders):
        theirs = {name.partition(".")[0] for name in _imported_from(other)}
        if theirs & ours:
            for name in list(sys.modules):
                if name.partition(".")[0] in theirs:
                    del sys.modules[name]
    _folders.update(folders)


def _import_package(marker: Path) -> ModuleType:
    """By its name, which its own modules take theirs from."""
    name = ".".join(marker.parent.relative_to(import_root(marker)).parts)
    module = importlib.import_module(name)
    if Path(vars(module).get("__file__") or "").resolve() != marker.resolve():
        raise ImportError(f"another module is called {name}; rename the folder")
    return module


def _run_file(path: Path) -> ModuleType:
    """By its path, so that two teams may each have a `my_stages.py` of their own."""
    name = f"stages_{abs(hash(path))}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _load(path: Path) -> ModuleType:
    folders = [import_root(path), path.parent]
    _forget_namesakes(folders)
    sys.path[:0] = map(str, folders)
    try:
        module = _import_package(path) if path in _package_markers(path) else _run_file(path)
    finally:
        for folder in folders:
            sys.path.remove(str(folder))
    _companions[path] = {file for folder in folders for file in _imported_from(folder).values()}
    return module


def users_function(reference: str) -> Callable[..., None]:
    where, _, name = reference.rpartition(":")
    try:
        module = _load(Path(where)) if where.endswith(".py") else importlib.import_module(where)
    except Exception as error:
        raise RegistaError(f"cannot load {reference}: {error}") from error
    function: Callable[..., None] | None = getattr(module, name, None)
    if not callable(function):
        raise RegistaError(f"cannot load {reference}: there is no such function")
    if len(inspect.signature(function).parameters) != 2:
        raise RegistaError(f"{reference} must take two arguments: mind and playbook")
    return function
