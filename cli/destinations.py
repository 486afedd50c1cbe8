"""Checks on where a command is to write. They come before the work, so none of it is wasted."""

from collections.abc import Callable
from pathlib import Path

from ..soccer.errors import RegistaError
from .output import note


def check_file(out: Path, replace: bool) -> None:
    if out.is_dir() or not out.parent.is_dir():
        raise RegistaError(f"--out {out}: expected a file in a folder that exists")
    if out.exists() and not replace:
        raise RegistaError(f"{out} exists; choose another --out, or add --replace")


def _holds_anything(out: Path) -> bool:
    return any(out.iterdir()) if out.is_dir() else out.exists()


def check_folder(folder: Path, replace: bool, option: str = "--out") -> None:
    if folder == folder.parent.absolute() or (folder.exists() and not folder.is_dir()):
        raise RegistaError(f"{option} {folder}: expected a folder to write in")
    if _holds_anything(folder) and not replace:
        raise RegistaError(f"{folder} exists; choose another {option}, or add --replace")


def check_run(
    out: Path, replace: bool, resume: bool, check_out: Callable[[Path, bool], None] = check_file
) -> bool:
    """That neither a result nor an interrupted run is lost unasked. True if one is taken up."""
    from ..learning.checkpoint import checkpoint_folder, has_checkpoint, has_progress

    check_out(out, True)
    if not (has_checkpoint if resume else has_progress)(out):
        if resume and _holds_anything(out) and not replace:
            raise RegistaError(f"{out} is finished: there is no interrupted run to resume")
        check_out(out, replace)
        return False
    if resume:
        note(f"resuming from {checkpoint_folder(out)}")
    elif not replace:
        raise RegistaError(f"a run for {out} was interrupted; add --resume, or --replace it")
    return resume
