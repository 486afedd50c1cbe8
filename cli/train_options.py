"""What the `regista train` commands that play matches have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..soccer.errors import RegistaError
from .options import check_model_path
from .output import counting, note

if TYPE_CHECKING:
    from ..training.self_play import Schedule

Out = Annotated[Path, Option(metavar="FILE.npz", help="The model to write.")]
Jobs = Annotated[int | None, Option(min=1, help="Matches at once; by default, one a core.")]
Resume = Annotated[bool, Option("--resume", help="Take up an interrupted run of this command.")]


def check_run(out: Path, replace: bool, resume: bool) -> bool:
    """That neither a model nor an interrupted run is lost unasked. True if one is taken up."""
    from ..learning.checkpoint import checkpoint_folder, has_checkpoint, has_progress

    check_model_path(out, replace=True)
    if not (has_checkpoint if resume else has_progress)(out):
        if resume and out.exists() and not replace:
            raise RegistaError(f"{out} is finished: there is no interrupted run to resume")
        check_model_path(out, replace)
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
