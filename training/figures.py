"""What the reports of training and experiments are made of: tables, and pictures."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..soccer.extras import missing_extra
from ..soccer.files import write_text
from .reports import RESULTS_FILE

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Table(NamedTuple):
    title: str
    head: list[str]
    rows: list[list[str]]
    labels: int  # columns of words


def _markdown(table: Table) -> str:
    rule = ["---" if column < table.labels else "--:" for column in range(len(table.head))]
    lines = ["| " + " | ".join(row) + " |" for row in (table.head, rule, *table.rows)]
    return "\n".join([f"## {table.title}", "", *lines])


def write_tables(
    folder: Path, title: str, caption: str, tables: Iterable[Table], result: Any
) -> None:
    """An experiment's tables, and the dataclass that they were made from."""
    text = "\n\n".join([f"# {title}", caption, *map(_markdown, tables)])
    write_text(folder / "tables.md", text + "\n")
    write_text(folder / RESULTS_FILE, json.dumps(asdict(result), indent=2))


def can_draw() -> bool:
    return find_spec("matplotlib") is not None


def blank_figure(columns: int = 1, rows: int = 1) -> "Figure":
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise missing_extra("a picture", "plot") from None
    return Figure(figsize=(max(4.2 * columns, 8.4), 2.9 * rows + 0.9), layout="constrained")
