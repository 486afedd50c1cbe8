"""Which files a team needs: Regista, the packages that it imports, its models and its own code."""

import json
import os
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ...config.team import TeamFile
from ...config.team_file import dump_team_file
from ...formations.files import conf_files
from ...soccer.errors import RegistaError
from ..references import redirected
from . import layout, survey
from .errands import run_errand
from .layout import Files
from .survey import plain_path

_REGISTA = plain_path(__file__).parents[2]
_NOT_FOR_PLAYERS = ("cli", "training", "viewer")
# The two pools would bring in libraries for parallel loops.
_UNUSED = (
    "../*",
    "*.pyc",
    "*/tests/*",
    "*.pyi",
    "*.a",
    "*/direct_url.json",
    "numba/*/[to]??pool.*",
)


class Contents(NamedTuple):
    team: TeamFile  # with its paths as they are in the bundle
    files: Files
    packages: dict[str, str]  # their versions
    import_folders: list[Path]  # where in the bundle the user's own modules are found


def _survey(team: TeamFile) -> tuple[dict[str, Path], set[Path]]:
    """The file of each module, and the files that the team's stages read as they loaded."""
    with tempfile.TemporaryDirectory(prefix="regista-") as folder:
        team_file, answer = Path(folder, "team.yaml"), Path(folder, "answer.json")
        team_file.write_text(dump_team_file(team), encoding="utf-8")
        run_errand([sys.executable, "-P", "-m", survey.__name__, team_file, answer])
        found = json.loads(answer.read_text(encoding="utf-8"))
    modules = {name: plain_path(file) for name, file in found["modules"].items()}
    return modules, set(map(Path, found["read"]))


def _regista_files() -> Iterator[Path]:
    yield _REGISTA / "__init__.py"
    for marker in sorted(_REGISTA.glob("*/__init__.py")):
        if marker.parent.name not in _NOT_FOR_PLAYERS:
            files = (path for path in sorted(marker.parent.rglob("*")) if path.is_file())
            yield from (path for path in files if "__pycache__" not in path.parts)


def _installed_files(package: Distribution) -> Files:
    root = plain_path(str(package.locate_file("")))
    listed = package.files if package.read_text("RECORD") else None  # else it lists a checkout
    return {Path(file): root / file for file in listed or ()}


def _package_files(installed: Files) -> Files:
    return {
        layout.PACKAGES / name: file
        for name, file in installed.items()
        if not any(fnmatch(str(name), pattern) for pattern in _UNUSED) and file.is_file()
    }


def _is_the_users(path: Path) -> bool:
    standard = sysconfig.get_path("stdlib")
    in_python = path.is_relative_to(standard) and "site-packages" not in path.parts
    in_python |= "lib-dynload" in path.parts
    is_metadata = any(part.endswith((".dist-info", ".egg-info")) for part in path.parts)
    return not (in_python or is_metadata or "__pycache__" in path.parts)


def _import_folder(file: Path, module: str) -> Path:
    return file.parents[module.count(".") + (file.stem == "__init__")]


def _mirror(paths: Iterable[Path]) -> dict[Path, Path]:
    """A place for each that keeps them as they lie to one another."""
    folders = {path: path if path.is_dir() else path.parent for path in paths}
    top = os.path.commonpath(list(folders.values()) or [Path("/")])
    return {path: layout.OWN_FILES / path.relative_to(top) for path in folders}


def _move_in(settings: Any, key: str, files: Files) -> Any:
    """`settings` with each path, which a loaded team file keeps absolute, made the bundle's."""
    if isinstance(settings, dict):
        return {k: _move_in(v, f"{key}.{k}".lstrip("."), files) for k, v in settings.items()}
    if not (isinstance(settings, str) and settings.startswith("/")):
        return settings
    path, place = Path(settings), layout.TEAM / key / Path(settings).name
    if not path.exists():
        raise RegistaError(f"{key}: {path} does not exist")
    if path.is_dir():  # of formations
        files |= {place / file.name: file for file in conf_files(path)}
    else:
        files[place] = path
    return str(place.relative_to(layout.TEAM))


def gather_contents(team: TeamFile) -> Contents:
    modules, read = _survey(team)
    files = {layout.PACKAGES / "regista" / f.relative_to(_REGISTA): f for f in _regista_files()}
    unclaimed = set(filter(_is_the_users, {*modules.values(), *read})) - set(files.values())
    packages = {}
    for package in distributions():
        installed = _installed_files(package)
        if not unclaimed.isdisjoint(installed.values()):
            unclaimed -= set(installed.values())
            packages[package.name] = package.version
            files |= _package_files(installed)
    folders = sorted({_import_folder(f, name) for name, f in modules.items() if f in unclaimed})
    by_path = [code.rpartition(":") for code in team.users_code() if code.startswith("/")]
    unclaimed |= {Path(source) for source, _, _ in by_path}
    own = _mirror([*unclaimed, *folders])
    files |= {own[file]: file for file in unclaimed}
    places = {
        f"{source}:{name}": f"{own[Path(source)].relative_to(layout.TEAM)}:{name}"
        for source, _, name in by_path
    }
    settings = _move_in(msgspec.to_builtins(redirected(team, places)), "", files)
    moved = msgspec.convert(settings, TeamFile)
    return Contents(moved, files, dict(sorted(packages.items())), [own[f] for f in folders])
