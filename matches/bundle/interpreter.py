"""The Python that goes into a bundle."""

import json
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import NamedTuple

from ...soccer.errors import RegistaError
from . import layout
from .layout import Files
from .libraries import Libraries, UnfitError, choose_libraries, is_binary, read_links

VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
CONDA_PACKAGES = ("-c", "conda-forge", f"python={VERSION}", "libstdcxx")
REMEDY = (
    "use a Python built for older systems: "
    f"`micromamba create -p ./portable {' '.join(CONDA_PACKAGES)}`, then `--python portable`"
)

_CONDAS = ("micromamba", "mamba", "conda")
_QUESTIONS = """
import importlib.machinery, json, os, sys
print(json.dumps([
    sys.version.split()[0], importlib.machinery.EXTENSION_SUFFIXES[0],
    os.path.realpath(sys._base_executable), sys.base_prefix, os.path.dirname(os.__file__),
    [folder for folder in sys.path if folder.endswith("lib-dynload")][0],
]))
"""
# Large, or tied to libraries that no player needs.
_UNUSED = (
    *("__pycache__", "*-packages", "config-*", "lib-dynload", "sitecustomize.py", "test"),
    *("ensurepip", "idlelib", "lib2to3", "pydoc_data", "tkinter", "turtledemo", "venv"),
    *("_crypt.*", "_curses*", "_*dbm.*", "_sqlite3.*", "_ssl.*", "_tkinter.*", "nis.*"),
    *("readline.*", "_test*", "*_test.*", "xx*", "_xx*"),
)


class Interpreter(NamedTuple):
    version: str
    program: Path
    prefix: Path
    standard_library: Path
    extensions: Path

    def files(self) -> Files:
        files = {layout.INTERPRETER: self.program}
        folders = {
            layout.STANDARD_LIBRARY: self.standard_library,
            layout.EXTENSIONS: self.extensions,
        }
        for place, folder in folders.items():
            files |= {place / file.relative_to(folder): file for file in _used_files(folder)}
        return files

    def libraries(self, packages: Files) -> Libraries:
        """What it and these packages need. Raises `UnfitError` if the target could not run them."""
        binaries = list(filter(is_binary, (self.files() | packages).values()))
        return choose_libraries(binaries, read_links(binaries, self.prefix / "lib"))


def _used_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("*")):
        if any(fnmatch(path.name, pattern) for pattern in _UNUSED):
            continue
        if path.is_dir():
            yield from _used_files(path)
        elif path.is_file():
            yield path


def check_platform() -> None:
    if (sys.platform, platform.machine(), platform.libc_ver()[0]) != ("linux", "x86_64", "glibc"):
        raise RegistaError(
            "a bundle is built on x86-64 Linux with glibc; WSL or a container will do"
        )


def find_interpreter(given: str | Path = sys.executable) -> Interpreter:
    """From a program's name or path, or the folder of an environment."""
    path = Path(given).expanduser()
    program = shutil.which(path / "bin" / "python3" if path.is_dir() else path)
    if program is None:
        raise RegistaError(f"--python {given}: expected a Python, or an environment's folder")
    command = [program, "-I", "-S", "-c", _QUESTIONS]
    answer = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stdout
    try:
        version, suffix, *paths = json.loads(answer)
    except ValueError:
        raise RegistaError(
            f"--python {given}: it did not answer as Python {VERSION} does"
        ) from None
    if suffix != EXTENSION_SUFFIXES[0]:
        raise RegistaError(
            f"--python {given} is Python {version} ({suffix}), but the bundle's packages are "
            f"those of this Python {VERSION} ({EXTENSION_SUFFIXES[0]})"
        )
    return Interpreter(version, *map(Path, paths))


def find_conda() -> str | None:
    return next(filter(None, map(shutil.which, _CONDAS)), None)


def _conda_forge_python(conda: str, cache: Path, on_progress: Callable[[str], None]) -> Interpreter:
    folder = cache / f"python-{VERSION}"
    if not (folder / "complete").exists():
        on_progress(f"this Python is too new for a tournament: fetching conda-forge's to {folder}")
        shutil.rmtree(folder, ignore_errors=True)
        command = [conda, "create", "--yes", "--quiet", "-p", str(folder), *CONDA_PACKAGES]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            said = done.stderr.strip().rpartition("\n")[2]
            raise RegistaError(f"{conda} could not fetch Python ({said}); {REMEDY}")
        (folder / "complete").touch()
    return find_interpreter(folder)


def choose_interpreter(
    given: str | Path | None, packages: Files, cache: Path, on_progress: Callable[[str], None]
) -> tuple[Interpreter, Libraries]:
    """The one given; or else this one if it fits, and conda-forge's if that can be had."""
    python = find_interpreter(given or sys.executable)
    try:
        return python, python.libraries(packages)
    except UnfitError as error:
        if given or not (conda := find_conda()):
            raise UnfitError(f"{error}; {REMEDY}") from None
    python = _conda_forge_python(conda, cache, on_progress)
    return python, python.libraries(packages)
