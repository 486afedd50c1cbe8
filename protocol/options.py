"""rcssserver's command line and its `server.conf` files, as a flat list of settings."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..soccer.errors import RegistaError

_VALUE = r"""'(?P<single>[^'\n]*)'|"(?P<double>[^"\n]*)"|(?P<bare>[^\s#'"]+)"""
_ENTRY = re.compile(
    rf"\s+|(?:#|//).*|/\*(?s:.*?)\*/|(?P<key>\w+::\w+|include)[ \t]*=[ \t]*(?:{_VALUE})"
)
_ARGUMENT = re.compile(r"-{0,2}(\w+::\w+|include)\s*=\s*(['\"]?)(.*)\2")
_EXPECTED = "expected server::key=value, player::key=value or include=FILE"


class Option(NamedTuple):
    key: str  # such as server::half_time
    value: str
    place: str  # to start a message with: `FILE:LINE: `, or nothing on the command line


def read_options(arguments: Iterable[str]) -> list[Option]:
    """In order, with each `include=FILE` replaced by the file's settings. Later ones win."""
    options: list[Option] = []
    for argument in arguments:
        if not (parts := _ARGUMENT.fullmatch(argument.strip())):
            raise RegistaError(f"{argument}: {_EXPECTED}")
        options += _expanded(Option(parts[1], parts[3], ""), ())
    return options


def _expanded(option: Option, within: tuple[Path, ...]) -> Iterator[Option]:
    if option.key != "include":
        yield option
        return
    path = Path(option.value).expanduser()
    path = within[-1].parent / path if within else path
    if path.resolve() in within:
        raise RegistaError(f"{option.place}{path} includes itself")
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise RegistaError(f"{option.place}include={option.value}: {error.strerror}") from None
    for entry in _read_file(text, path):
        yield from _expanded(entry, (*within, path.resolve()))


def _read_file(text: str, path: Path) -> Iterator[Option]:
    if "\0" in text:
        raise RegistaError(f"{path} is not UTF-8 text")
    at = 0
    while at < len(text):
        line = text.count("\n", 0, at) + 1
        if not (entry := _ENTRY.match(text, at)):
            raise RegistaError(f"{path}:{line}: {_EXPECTED}")
        if entry["key"]:
            value = entry["single"] or entry["double"] or entry["bare"] or ""
            yield Option(entry["key"], value, f"{path}:{line}: ")
        at = entry.end()
