"""Reads and writes team files. A file, and then each `--set`, overrides the defaults key by key."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec import inspect

from ..soccer.errors import RegistaError
from ..soccer.spelling import unknown_key_message
from .presets import OUR_ELEMENTS, Preset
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


def _fields(struct: Any) -> Iterator[tuple[str, Any, str]]:
    """The name, type and meaning of each key."""
    for field in struct.fields:
        if isinstance(field.type, inspect.Metadata):
            yield field.name, field.type.type, (field.type.extra_json_schema or {})["description"]
        else:
            yield field.name, field.type, ""


def _allowed(kind: Any) -> str:
    if isinstance(kind, inspect.LiteralType):
        return "one of " + ", ".join(map(str, kind.values))
    if isinstance(kind, inspect.FloatType | inspect.IntType):
        whole = "whole " if isinstance(kind, inspect.IntType) else ""
        return f"a {whole}number from {kind.ge:g} to {kind.le:g}"
    if isinstance(kind, inspect.ListType):
        return "a list such as [a, b]"
    return "true or false" if isinstance(kind, inspect.BoolType) else "text"


def _checked(value: object, kind: Any, key: str) -> object:
    if isinstance(kind, inspect.LiteralType):
        if str(value).lower() in kind.values:
            return str(value).lower()
    elif isinstance(kind, inspect.FloatType | inspect.IntType):
        number: Any = float if isinstance(kind, inspect.FloatType) else int
        try:
            # YAML reads 1e-3 as text.
            if kind.ge <= (converted := msgspec.convert(value, number, strict=False)) <= kind.le:
                return converted
        except msgspec.ValidationError:
            pass
    elif isinstance(kind, inspect.BoolType):
        if isinstance(value, bool):
            return value
    elif isinstance(kind, inspect.ListType):
        if isinstance(value, list):
            return [_checked(item, kind.item_type, f"each of {key}") for item in value]
    elif isinstance(value, str) or (value is None and isinstance(kind, inspect.UnionType)):
        return value
    elif type(value) is int:
        raise RegistaError(f"{key} must be text: put {value} in quotes")
    raise RegistaError(f"{key} must be {_allowed(kind)}, not {value!r}")


def _located(key: str, value: Any, folder: Path) -> object:
    """Paths count from the file that names them, and are kept absolute from then on."""
    if value is None:
        return None
    if key in _SHIPPED_FILES and value not in _SHIPPED_FILES[key]:
        return str((folder / Path(value).expanduser()).resolve())
    if isinstance(value, list):
        return [_located(key, item, folder) for item in value]
    if key == "off_ball.modules" and ":" not in value:
        if value.lower() not in OUR_ELEMENTS:
            raise RegistaError(f"{key}: {unknown_key_message(value, OUR_ELEMENTS, 'module')}")
        return value.lower()
    if key.startswith("stages.") or key == "off_ball.modules":
        module, _, function = value.rpartition(":")
        if not module or not function.isidentifier():
            raise RegistaError(f"{key} must be module:function, not {value!r}")
        source = folder / (module if module.endswith(".py") else module.replace(".", "/") + ".py")
        return f"{source.resolve()}:{function}" if source.exists() else value
    return value


def _merge(into: dict, changes: object, struct: Any, folder: Path, prefix: str = "") -> None:
    if changes is None:  # an empty file, or a section whose keys are all commented out
        return
    if not isinstance(changes, dict):
        raise RegistaError(f"{prefix.rstrip('.') or 'a team file'} must hold `key: value` lines")
    kinds = {name: kind for name, kind, _ in _fields(struct)}
    if len({str(name).lower() for name in changes}) < len(changes):
        raise RegistaError(f"a key is given twice among {', '.join(map(str, changes))}")
    for spelling, value in changes.items():
        name = str(spelling).lower()
        key, kind = prefix + name, kinds.get(name)
        if kind is None:
            raise RegistaError(unknown_key_message(key, [prefix + known for known in kinds]))
        if isinstance(kind, inspect.StructType | inspect.DictType):
            section = inspect.type_info(Preset) if isinstance(kind, inspect.DictType) else kind
            _merge(into.setdefault(name, {}), value, section, folder, key + ".")
        else:
            into[name] = _located(key, _checked(value, kind, key), folder)


def _parse_override(override: str) -> object:
    key, equals, text = override.partition("=")
    if not equals:
        raise RegistaError(f"--set takes key=value, not {override!r}")
    changes = text if key.strip() == "name" else parse_yaml(text, f"--set {key}")
    for name in reversed(key.strip().split(".")):
        changes = {name: changes}
    return changes


def load_team_file(name_or_path: str | Path = "regista", overrides: Sequence[str] = ()) -> TeamFile:
    """A shipped team or a team file, with `key.subkey=value` overrides."""
    shipped = name_or_path in SHIPPED_TEAMS
    path = _SHIPPED / f"{name_or_path}.yaml" if shipped else Path(name_or_path)
    if not path.is_file():
        raise RegistaError(f"no team file {path}; the shipped teams are {', '.join(SHIPPED_TEAMS)}")
    layers = [(str(p), read_yaml(p), p.parent) for p in (_SHIPPED / "regista.yaml", path)]
    layers += [("--set", _parse_override(override), Path()) for override in overrides]
    merged: dict[str, Any] = {}
    for source, changes, folder in layers:
        try:
            _merge(merged, changes, inspect.type_info(TeamFile), folder)
            check_team_name(merged["name"])
        except RegistaError as error:
            raise RegistaError(f"{source}: {error}") from None
    return msgspec.convert(merged, TeamFile)


def dump_team_file(team: TeamFile) -> str:
    """Every setting, so that the file means the same in any folder and under later defaults."""
    return yaml.safe_dump(msgspec.to_builtins(team), sort_keys=False)


def _starter_lines(struct: Any, values: Any, indent: str) -> Iterator[str]:
    for name, kind, meaning in _fields(struct):
        value = getattr(values, name)
        if isinstance(kind, inspect.StructType):
            yield from ["", *([f"# {meaning}"] if meaning else []), f"{name}:"]
            yield from _starter_lines(kind, value, "  ")
            continue
        limits = _allowed(kind)
        yield f"{indent}# {meaning}" + ("" if limits == "text" else f" ({limits})")
        if name == "name":
            yield "name: MyTeam"
        else:
            yield f"{indent}# {name}: {f'my_stages:{name}' if value is None else value}"


def starter_team_file() -> str:
    lines = _starter_lines(inspect.type_info(TeamFile), load_team_file(), "")
    header = "# A Regista team. Uncomment a key to change it; the values shown are the defaults.\n"
    return header + "\n".join(lines) + "\n"
