"""What the reports of training and experiments are made of: tables, and pictures."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from ..matches.averages import Estimate
from ..soccer.extras import missing_extra

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Table(NamedTuple):
    title: str
    head: list[str]
    rows: list[list[str]]
    labels: int  # columns of words


def margin(value: Estimate) -> float:
    return value.interval[1] - value.mean if value.interval else 0.0


def cell(value: Estimate, style: str = ".1f") -> str:
    return format(value.mean, style) + (
        f" ± {margin(value):{style.lstrip('+')}}" if value.interval else ""
    )


def markdown(table: Table) -> str:
    rule = ["---" if column < table.labels else "--:" for column in range(len(table.head))]
    lines = ["| " + " | ".join(row) + " |" for row in (table.head, rule, *table.rows)]
    return "\n".join([f"## {table.title}", "", *lines])


def can_draw() -> bool:
    return find_spec("matplotlib") is not None


def blank_figure(columns: int = 1, rows: int = 1) -> "Figure":
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise missing_extra("a picture", "plot") from None
    return Figure(figsize=(max(4.2 * columns, 8.4), 2.9 * rows + 0.9), layout="constrained")
