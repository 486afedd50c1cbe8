"""rcssserver's command line and its `server.conf` files, as a flat list of settings."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..soccer.errors import RegistaError

MAX_CHARACTERS = 1_000_000  # in one file
MAX_SETTINGS = 10_000  # counted with every include written out
MAX_DEPTH = 20  # of includes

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
        options += islice(_expanded(Option(parts[1], parts[3], ""), ()), MAX_SETTINGS + 1)
        if len(options) > MAX_SETTINGS:
            raise RegistaError(f"{argument}: more than {MAX_SETTINGS:,} settings")
    return [option for option in options if option.key != "include"]


def _expanded(option: Option, within: tuple[Path, ...]) -> Iterator[Option]:
    yield option
    if option.key != "include":
        return
    if len(within) == MAX_DEPTH:
        raise RegistaError(f"{option.place}includes are nested more than {MAX_DEPTH} deep")
    path = Path(option.value).expanduser()
    path = within[-1].parent / path if within else path
    if path.resolve() in within:
        raise RegistaError(f"{option.place}{path} includes itself")
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise RegistaError(f"{option.place}include={option.value}: {error.strerror}") from None
    for entry in _read_file(text, path):
        yield from _expanded(entry, (*within, path.resolve()))


def _read_file(text: str, path: Path) -> Iterator[Option]:
    if "\0" in text:
        raise RegistaError(f"{path} is not UTF-8 text")
    if len(text) > MAX_CHARACTERS:
        raise RegistaError(f"{path}: longer than {MAX_CHARACTERS:,} characters")
    at, line = 0, 1
    while at < len(text):
        if not (entry := _ENTRY.match(text, at)):
            raise RegistaError(f"{path}:{line}: {_EXPECTED}")
        if entry["key"]:
            value = entry["single"] or entry["double"] or entry["bare"] or ""
            yield Option(entry["key"], value, f"{path}:{line}: ")
        at, line = entry.end(), line + entry[0].count("\n")
