"""What the `regista train` commands that play matches have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..soccer.errors import RegistaError
from ..soccer.extras import install_hint
from .options import check_model_path
from .output import counting, note

if TYPE_CHECKING:
    from ..training.self_play import Schedule

Out = Annotated[Path, Option(metavar="FILE.npz", help="The model to write.")]
Jobs = Annotated[int | None, Option(min=1, help="Matches at once; by default, one a core.")]
Against = Annotated[
    list[str] | None, Option(metavar="TEAM", help="Add a team to the pool. Repeatable.")
]
Resume = Annotated[bool, Option("--resume", help="Take up an interrupted run of this command.")]


def _holds_anything(out: Path) -> bool:
    return any(out.iterdir()) if out.is_dir() else out.exists()


def check_folder(folder: Path, replace: bool, option: str = "--out") -> None:
    if folder == folder.parent.absolute() or (folder.exists() and not folder.is_dir()):
        raise RegistaError(f"{option} {folder}: expected a folder to write in")
    if _holds_anything(folder) and not replace:
        raise RegistaError(f"{folder} exists; choose another {option}, or add --replace")


def note_missing_pictures() -> None:
    from ..training.figures import can_draw

    if not can_draw():
        note(f"the report gets no pictures; for them, {install_hint('plot')}")


def check_run(
    out: Path,
    replace: bool,
    resume: bool,
    check_out: Callable[[Path, bool], None] = check_model_path,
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


@contextmanager
def scheduled(
    rounds: int, matches: int, seed: int, jobs: int | None, ray: str | None
) -> Iterator["Schedule"]:
    """A schedule that shows its progress."""
    from ..training.self_play import Schedule

    with counting("self-play", rounds * matches) as count:
        yield Schedule(rounds, matches, seed, jobs, count, ray)
