"""Results go to standard output, and everything else to standard error."""

import json
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class BuildNotes:
    """Names a step of building a team once it proves slow, so that a warm start says nothing."""

    def __init__(self) -> None:
        self._timer: threading.Timer | None = None

    def begin(self, step: str) -> None:
        self.close()
        self._timer = threading.Timer(1.5, note, [f"compiling {step}"])
        self._timer.start()

    def close(self) -> None:
        if timer := self._timer:
            timer.cancel()
            timer.join()  # a team forks next, which is safe only without threads


@contextmanager
def counting(what: str, total: int) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(what, total=total)
        yield lambda: progress.advance(task)


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2))


def figure(value: object, style: str) -> str:
    return "-" if value is None else format(value, style)


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]], labels: int = 1) -> None:
    """The first `labels` columns hold words and the rest figures. No cell is ever shortened."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, title in enumerate(head):
        table.add_column(title, justify="left" if column < labels else "right")
    for row in rows:
        table.add_row(*map(str, row))
    Console(markup=False, emoji=False, highlight=False, width=200).print(table)
