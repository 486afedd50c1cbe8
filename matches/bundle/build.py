"""`regista bundle`: gather, check, compile, rehearse and pack."""

import json
import os
import re
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Callable
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

import yaml
from msgspec.structs import replace

from ...config.team import TeamFile
from ...config.team_file import check_team_name, dump_team_file
from ...soccer.errors import RegistaError
from ...soccer.files import replacing
from . import layout
from .contents import Contents, gather_contents
from .errands import run_errand
from .interpreter import check_platform, choose_interpreter
from .layout import Files

LARGEST_MB = 150

_SCRIPTS = {Path(name): Path(__file__).with_name(f"{name}.sh") for name in ("start", "kill")}


@dataclass(frozen=True)
class Manifest:
    """What a bundle holds, and what it needs of the machine that runs it."""

    name: str
    regista: str
    python: str
    packages: dict[str, str]
    team_files: list[str]  # models, formations and stages of the user's own
    glibc: str  # the oldest that will do
    system_libraries: list[str]  # besides glibc's


@dataclass(frozen=True)
class Bundle(Manifest):
    file: str
    megabytes: float


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "regista"


def _check_out(out: Path, overwrite: bool) -> None:
    if not out.name.endswith((".tar.gz", ".tgz")) or out.is_dir() or not out.parent.is_dir():
        raise RegistaError(f"--out {out}: expected a .tar.gz file in a folder that exists")
    if not os.access(out.parent, os.W_OK):
        raise RegistaError(f"--out {out}: cannot write to that folder")
    if out.exists() and not overwrite:
        raise RegistaError(f"{out} exists; choose another --out, or add --replace")


def lay_out(folder: Path, files: Files, contents: Contents, country: str) -> None:
    """Everything but the compiled code."""
    for place, source in (files | _SCRIPTS).items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / place)
    for program in (*_SCRIPTS, layout.INTERPRETER):
        (folder / program).chmod(0o755)
    search = [layout.STANDARD_LIBRARY, layout.EXTENSIONS, layout.PACKAGES, *contents.import_folders]
    texts = {
        # Beside an interpreter, this file is its whole module path.
        layout.INTERPRETER.with_suffix("._pth"): "".join(f"../{path}\n" for path in search),
        layout.TEAM_FILE: dump_team_file(contents.team),
        Path("team.yml"): yaml.safe_dump({"country": country}, allow_unicode=True),
    }
    (folder / layout.TEAM).mkdir(exist_ok=True)
    for place, text in texts.items():
        (folder / place).write_text(text, encoding="utf-8")


def _rehearse(folder: Path, task: str, on_progress: Callable[[str], None]) -> None:
    command = [f"./{layout.INTERPRETER}", "-I", "-B", "-X", "utf8", "-m"]
    environment = {"LD_LIBRARY_PATH": str(layout.LIBRARIES)}
    try:
        run_errand([*command, f"{__package__}.rehearsal", task], on_progress, folder, environment)
    except RegistaError as error:
        # The user knows neither the scratch folder nor the module that holds the stages there.
        said = re.sub(rf"{re.escape(str(folder))}/|{layout.HOLDER}\d+:", "", str(error))
        raise RegistaError(f"in the bundle, {said}") from None


def _compile(folder: Path, on_progress: Callable[[str], None]) -> None:
    """Regista's own machine code takes a minute or two, so it is kept for the next build."""
    kept = cache_folder() / f"code-{sys.implementation.cache_tag}-numpy-{version('numpy')}"
    kept.mkdir(exist_ok=True)
    ours = folder / layout.CODE / "regista"
    ours.parent.mkdir()
    ours.symlink_to(kept)
    _rehearse(folder, "compile", on_progress)
    ours.unlink()
    shutil.copytree(kept, ours)


def _for_any_user(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry


def pack(folder: Path, out: Path, largest_mb: float = LARGEST_MB) -> float:
    """Gives the size in MB. `out` appears whole or not at all."""
    with replacing(out, "the bundle") as file:
        with tarfile.open(out, "w:gz", file, compresslevel=6, format=tarfile.GNU_FORMAT) as archive:
            archive.add(folder, folder.name, filter=_for_any_user)
        if (megabytes := file.tell() / 1e6) >= largest_mb:
            raise RegistaError(
                f"the bundle would take {megabytes:.0f} MB, and must stay under {largest_mb:g}: "
                "have the stages import and read less, and install numpy with pip"
            )
    return round(megabytes, 1)


def build_bundle(
    team: TeamFile,
    out: str | Path,
    *,
    name: str | None = None,
    country: str | None = None,
    python: str | Path | None = None,
    overwrite: bool = False,
    on_progress: Callable[[str], None] = lambda _step: None,
) -> Bundle:
    """Write the archive that a tournament asks for. It holds one folder, named after the team."""
    out, name = Path(out).expanduser(), check_team_name(team.name if name is None else name)
    check_platform()
    _check_out(out, overwrite)
    contents = gather_contents(replace(team, name=name))
    (cache := cache_folder()).mkdir(parents=True, exist_ok=True)
    interpreter, libraries = choose_interpreter(python, contents.files, cache, on_progress)
    files = interpreter.files() | contents.files
    files |= {layout.LIBRARIES / library: path for library, path in libraries.carried.items()}
    manifest = Manifest(
        name=name,
        regista=version("regista"),
        python=interpreter.version,
        packages=contents.packages,
        team_files=sorted(str(p) for p in files if p.is_relative_to(layout.TEAM)),
        glibc=libraries.glibc,
        system_libraries=libraries.borrowed,
    )
    # Not in /tmp, where programs may be forbidden to run.
    with tempfile.TemporaryDirectory(prefix="bundle-", dir=cache) as scratch:
        folder = Path(scratch, name)
        lay_out(folder, files, contents, country or name)
        (folder / layout.MANIFEST).write_text(json.dumps(asdict(manifest), indent=2), "utf-8")
        _compile(folder, on_progress)
        on_progress("loading the bundle as an agent will")
        _rehearse(folder, "check", on_progress)
        on_progress(f"packing {out}")
        return Bundle(**asdict(manifest), file=str(out), megabytes=pack(folder, out))
