"""Reads and writes team files. A file, and then each `--set`, overrides the defaults key by key."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import yaml

from ..soccer.errors import RegistaError
from ..soccer.spelling import as_declared, unknown_key_message
from .keys import KEYS, checked_value, keys_in, unknown_key
from .presets import OUR_ELEMENTS
from .team import TeamFile
from .yaml_file import parse_yaml, read_yaml

_SHIPPED = Path(__file__).parent / "teams"
SHIPPED_TEAMS = ("regista", "formation-only", "teacher")
_SHIPPED_FILES = {
    "formation": ("4-3-3", "4-4-2"),
    "on_ball.model": ("trees",),
    "on_ball.outlook": ("outlook",),
    "off_ball.model": ("positioning",),
}


def check_team_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_-]{0,14}", name):
        raise RegistaError(
            f"the team name {name!r} must be 1 to 15 letters, digits, - and _, and not start with -"
        )
    return name


def _located_code(key: str, reference: str, folder: Path) -> str:
    """A module that is not in `folder` is left to be imported by its name."""
    module, _, function = reference.rpartition(":")
    if not module or not function.isidentifier():
        raise RegistaError(f"{key} must be module:function, not {reference!r}")
    stem = module.replace(".", "/")
    for source in [module] if module.endswith(".py") else [f"{stem}/__init__.py", f"{stem}.py"]:
        if (folder / source).is_file():
            return f"{(folder / source).resolve()}:{function}"
    return reference


def _located_modules(key: str, names: list[str], folder: Path) -> list[str]:
    modules: list[str] = []
    for name in names:
        module = (
            _located_code(key, name, folder) if ":" in name else as_declared(name, OUR_ELEMENTS)
        )
        if module is None:
            raise RegistaError(f"{key}: {unknown_key_message(name, OUR_ELEMENTS, 'module')}")
        if module in modules:
            raise RegistaError(f"{key}: {name!r} is given twice")
        modules.append(module)
    return modules


def _located(key: str, value: Any, folder: Path) -> object:
    """Paths count from the file that names them, and are kept absolute from then on."""
    if value is None:
        return None
    if key in _SHIPPED_FILES:
        shipped = as_declared(value, _SHIPPED_FILES[key])
        return shipped or str((folder / Path(value).expanduser()).resolve())
    if key == "off_ball.modules":
        return _located_modules(key, value, folder)
    return _located_code(key, value, folder) if key.startswith("stages.") else value


def _flattened(changes: object, section: str = "") -> Iterator[tuple[str, object]]:
    """Each dotted key and its value, whether the keys were written nested or dotted."""
    if changes is None:  # an empty file, or a section whose keys are all commented out
        return
    if not isinstance(changes, dict):
        raise RegistaError(f"{section or 'a team file'} must hold `key: value` lines")
    for spelling, value in changes.items():
        key = f"{section}.{str(spelling).lower()}" if section else str(spelling).lower()
        if key not in KEYS:
            raise unknown_key(key)
        yield from _flattened(value, key) if KEYS[key].is_section else [(key, value)]


def _settings(changes: object, folder: Path) -> dict[str, Any]:
    settings = {}
    for key, value in _flattened(changes):
        if key in settings:
            raise RegistaError(f"the key {key!r} is given twice")
        settings[key] = _located(key, checked_value(value, KEYS[key].kind, key), folder)
    return settings


def _nested(settings: dict[str, Any], section: str = "") -> dict[str, Any]:
    return {
        name: _nested(settings, key) if KEYS[key].is_section else settings[key]
        for name, key in keys_in(section).items()
        if KEYS[key].is_section or key in settings
    }


def _parse_override(override: str) -> dict[str, object]:
    key, equals, text = override.partition("=")
    if not equals:
        raise RegistaError(f"--set takes key=value, not {override!r}")
    key = key.strip().lower()
    return {key: text if key == "name" else parse_yaml(text, f"--set {key}")}


def load_team_file(name_or_path: str | Path = "regista", overrides: Sequence[str] = ()) -> TeamFile:
    """A shipped team or a team file, with `key.subkey=value` overrides."""
    shipped = name_or_path in SHIPPED_TEAMS
    path = _SHIPPED / f"{name_or_path}.yaml" if shipped else Path(name_or_path)
    if not path.is_file():
        raise RegistaError(f"no team file {path}; the shipped teams are {', '.join(SHIPPED_TEAMS)}")
    layers = [(str(p), read_yaml(p), p.parent) for p in (_SHIPPED / "regista.yaml", path)]
    layers += [("--set", _parse_override(override), Path()) for override in overrides]
    settings: dict[str, Any] = {}
    for source, changes, folder in layers:
        try:
            settings |= _settings(changes, folder)
            check_team_name(settings["name"])
        except RegistaError as error:
            raise RegistaError(f"{source}: {error}") from None
    return msgspec.convert(_nested(settings), TeamFile)


def dump_team_file(team: TeamFile) -> str:
    """Every setting, so that the file means the same in any folder and under later defaults."""
    return yaml.safe_dump(msgspec.to_builtins(team), sort_keys=False)
