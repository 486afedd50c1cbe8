"""What the `regista train` commands that play matches have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ...soccer.extras import install_hint
from ..output import counting, note

if TYPE_CHECKING:
    from ...training.self_play import Schedule

Out = Annotated[Path, Option(metavar="FILE.npz", help="The model to write.")]
Against = Annotated[
    list[str] | None, Option(metavar="TEAM", help="Add a team to the pool. Repeatable.")
]


def note_missing_pictures() -> None:
    from ...training.figures import can_draw

    if not can_draw():
        note(f"the report gets no pictures; for them, {install_hint('plot')}")


@contextmanager
def scheduled(
    rounds: int, matches: int, seed: int, jobs: int | None, ray: str | None
) -> Iterator["Schedule"]:
    """A schedule that shows its progress."""
    from ...training.self_play import Schedule

    with counting("self-play", rounds * matches) as count:
        yield Schedule(rounds, matches, seed, jobs, count, ray)
