"""`regista doctor`: what is installed, and how to get what is missing.

It must load in a broken installation, so each check imports what it examines.
"""

import os
import platform
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path

from ..soccer.errors import RegistaError
from ..soccer.extras import install_hint

_REQUIREMENT = re.compile(r"""([\w.-]+)(?:.*extra == ["']([\w-]+)["'])?""")


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    required: bool  # without it, no match can be played
    detail: str
    remedy: str | None


def examine(name: str, check: Callable[[], str], remedy: str, required: bool = False) -> Finding:
    """A check gives what it found, or raises."""
    try:
        return Finding(name, True, required, check(), None)
    except Exception as error:  # whatever is broken is the finding
        return Finding(name, False, required, str(error).strip().partition("\n")[0], remedy)


def packages_by_extra(requirements: Iterable[str]) -> dict[str, list[str]]:
    """The packages that every installation needs are under the empty name."""
    packages = defaultdict(list)
    for parts in filter(None, map(_REQUIREMENT.match, requirements)):
        if parts[1] != "regista" and parts[2] != "dev":
            packages[parts[2] or ""].append(parts[1])
    return dict(packages)


def installed_versions(packages: Iterable[str]) -> str:
    versions, absent = [], []
    for package in packages:
        try:
            versions.append(f"{package} {metadata.version(package)}")
        except metadata.PackageNotFoundError:
            absent.append(package)
    if absent:
        raise RegistaError(f"not installed: {', '.join(absent)}")
    return ", ".join(versions)


def _system() -> str:
    python = f"Python {platform.python_version()}"
    machine = f"{platform.system()} {platform.machine()}"
    return f"{installed_versions(['regista'])}, {python}, {machine}, {os.cpu_count()} cores"


def _compiler() -> str:
    from ..soccer.compiled import JIT
    from ..soccer.geometry import clamp

    if not JIT:
        raise RegistaError("NUMBA_DISABLE_JIT is set, so play is too slow for a real-time match")
    clamp(2.0, 0.0, 1.0)
    return "compiles, runs and caches machine code"


def _shipped_team() -> str:
    from ..agents.on_ball.duels import ATTRIBUTES, TREES, VERDICTS
    from ..agents.on_ball.outlook_file import load_outlook
    from ..config.team_file import load_team_file
    from ..formations.files import load_formation
    from ..learning.hierarchy import load_hierarchy
    from ..learning.model_file import load_model
    from ..learning.q_model import KIND

    team = load_team_file()
    load_formation(team.formation)
    load_hierarchy(team.on_ball.model, TREES, ATTRIBUTES, len(VERDICTS))
    load_outlook(team.on_ball.outlook)
    load_model(str(team.off_ball.model), KIND)
    return "its formation and models load"


def _on_path(program: str) -> str:
    if found := shutil.which(program):
        return str(Path(found).absolute())
    raise RegistaError("not on PATH")


def _rcssserver() -> str:
    program = _on_path("rcssserver")
    with tempfile.TemporaryDirectory(prefix="regista-") as home:  # it writes its settings there
        done = subprocess.run(
            [program, "help"],
            cwd=home,
            env=os.environ | {"HOME": home, "RCSS_CONF_DIR": home},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=30,
        )
    release = re.search(r"rcssserver-((\d+)\.[\d.]+)", done.stdout)
    if release is None:
        raise RegistaError(f"{program} does not run: {done.stderr or done.stdout}")
    if int(release[2]) < 18:
        raise RegistaError(f"{program} is version {release[1]}, and Regista needs 18 or later")
    return f"{release[1]}, at {program}"


def _bundling() -> str:
    from .bundle.interpreter import check_platform, find_conda, find_interpreter
    from .bundle.libraries import TARGET, UnfitError

    check_platform()
    try:
        find_interpreter().libraries({})
    except UnfitError:
        if conda := find_conda():
            return f"this Python is too new for {TARGET}, so {conda} will fetch one"
        raise
    return f"this Python runs on {TARGET}"


def check_installation() -> list[Finding]:
    """It changes nothing but the code cache, and uses no network."""
    system = examine("regista", _system, install_hint(), required=True)
    extras = packages_by_extra((metadata.requires("regista") or []) if system.ok else [])
    needed = partial(installed_versions, extras.pop("", []))
    compiler = (
        f"unset NUMBA_DISABLE_JIT, set NUMBA_CACHE_DIR to a writable folder, or {install_hint()}"
    )
    build = "build it from github.com/rcsoccersim/{} and put it on PATH"
    return [
        system,
        examine("packages", needed, install_hint(), required=True),
        examine("compiler", _compiler, compiler, required=True),
        examine(
            "shipped team", _shipped_team, f"{install_hint()} --force-reinstall", required=True
        ),
        *(
            examine(f"extra: {extra}", partial(installed_versions, names), install_hint(extra))
            for extra, names in extras.items()
        ),
        examine("rcssserver", _rcssserver, build.format("rcssserver")),
        examine("rcssmonitor", partial(_on_path, "rcssmonitor"), build.format("rcssmonitor")),
        examine("bundle", _bundling, "on x86-64 Linux, install micromamba, or see `--python`"),
    ]
