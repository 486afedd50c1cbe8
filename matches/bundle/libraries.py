"""The shared libraries that a bundle must carry, and whether its binaries run on the target.

A binary names the version of each symbol that it needs, and `ldd -v` lists them.
"""

import os
import re
import subprocess
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from ...soccer.errors import RegistaError

TARGET = "Ubuntu 22.04"
LOADER = "/lib64/ld-linux-x86-64.so.2"

# The newest symbols in a bare Ubuntu 22.04.
_NEWEST = {
    "GLIBC": "2.35",
    "GLIBCXX": "3.4.30",
    "CXXABI": "1.3.13",
    "GCC": "12.0.0",
    "ZLIB": "1.2.9",
}
_GLIBC = re.compile(r"ld-linux-x86-64\.so\.2|lib(c|m|mvec|dl|rt|pthread|util|resolv|anl)\.so\.\d")
_BESIDES_GLIBC = ("libstdc++.so.6", "libgcc_s.so.1", "libz.so.1")  # apt needs them

_FOUND = re.compile(r"^\t(\S+) => (not found|.+?)(?: \(0x\w+\))?$", re.MULTILINE)
_SECTION = re.compile(r"^\t(/.+):\n((?:\t\t.*\n)+)", re.MULTILINE)
_NEED = re.compile(r"\t\t(\S+) \((\S+)\) =>")


class UnfitError(RegistaError):
    """Something would not run on the target. Another interpreter may cure it."""


class Links(NamedTuple):
    """What some binaries load, at any depth."""

    libraries: dict[str, Path]  # by the name under which each is asked for
    needs: dict[Path, list[tuple[str, str]]]  # for each binary: a library's name and a version


class Libraries(NamedTuple):
    carried: dict[str, Path]
    borrowed: list[str]  # from the target, besides glibc
    glibc: str  # the oldest that will do


def is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def parse_links(listing: str) -> Links:
    """From the output of `ldd -v`."""
    libraries = {}
    for name, found in _FOUND.findall(listing):
        if found == "not found":
            raise UnfitError(f"the library {name} is needed, but is not on this machine")
        if "/" in name and name != LOADER:
            raise UnfitError(f"{name} is needed by its full path, which {TARGET} lacks")
        libraries[Path(name).name] = Path(found).resolve()
    sections = _SECTION.findall(listing)
    return Links(libraries, {Path(path).resolve(): _NEED.findall(text) for path, text in sections})


def read_links(binaries: Collection[Path], first_choice: Path) -> Links:
    """Libraries are looked for in `first_choice` before the system's folders."""
    search = filter(None, [str(first_choice), os.environ.get("LD_LIBRARY_PATH")])
    environment = os.environ | {"LC_ALL": "C", "LD_LIBRARY_PATH": ":".join(search)}
    command = ["ldd", "-v", *map(str, binaries)]
    return parse_links(
        subprocess.run(command, env=environment, capture_output=True).stdout.decode()
    )


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _target_has(version: str) -> bool:
    # A name with no number, such as GLIBC_ABI_DT_RELR, marks a feature of a later release.
    parts = re.fullmatch(r"([A-Z]+)_([\d.]+)", version)
    return bool(parts and _numbers(parts[2]) <= _numbers(_NEWEST.get(parts[1], "")))


def _lacking(needs: list[tuple[str, str]], carried: Mapping[str, Path]) -> str | None:
    """The newest version that neither the bundle nor the target would provide."""
    versions = [v for library, v in needs if library not in carried and not _target_has(v)]
    return max(versions, key=_numbers, default=None)


def choose_libraries(binaries: Collection[Path], links: Links) -> Libraries:
    """Carry all but glibc. Where our copy is too new and the target has its own, borrow that."""
    others = {name: path for name, path in links.libraries.items() if not _GLIBC.fullmatch(name)}
    too_new = {name for name, path in others.items() if _lacking(links.needs.get(path, []), others)}
    borrowed = sorted(too_new.intersection(_BESIDES_GLIBC))
    shipped = {name: path for name, path in others.items() if name not in borrowed}
    own = [binary.resolve() for binary in binaries]
    versions = ["GLIBC_2.2.5"]
    for binary in [*own, *shipped.values()]:
        needs = links.needs.get(binary, [])
        if version := _lacking(needs, shipped):
            raise UnfitError(f"{binary} needs {version}, which {TARGET} lacks")
        versions += [version for library, version in needs if _GLIBC.fullmatch(library)]
    carried = {name: path for name, path in shipped.items() if path not in own}
    return Libraries(carried, borrowed, max(versions, key=_numbers).removeprefix("GLIBC_"))
