"""A game's score and the table of its statistics, or of their means over several."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..matches.printable import printable
from .output import figure, print_table

if TYPE_CHECKING:
    from ..matches.averages import Averages, Estimate

LISTED_TEAMS = 6  # more would not fit side by side

# The title, the name, and the format for one game and for a mean.
_ROWS = (
    ("goals", "goals", ".0f", ".2f"),
    ("shots", "shots", ".0f", ".1f"),
    ("possession", "possession", ".0%", ".1%"),
    ("passes tried", "passes_tried", ".0f", ".1f"),
    ("passes completed", "passes_completed", ".0f", ".1f"),
    ("kicks", "kicks", ".0f", ".1f"),
    ("offsides", "offsides", ".0f", ".2f"),
    ("fouls", "fouls", ".0f", ".2f"),
    ("final stamina", "final_stamina", ".0f", ".0f"),
    ("idle cycles", "idle_cycles", ".0f", ".1f"),
    ("cycles with a body command", "body_command_share", ".2%", ".2%"),
    ("players lost", "players_lost", ".0f", ".2f"),
)


def print_averages(
    title: str,
    names: Sequence[str],
    columns: Sequence["Averages"],
    below_goals: Sequence[Sequence[object]] = (),
) -> None:
    rows: list[Sequence[object]] = [
        (heading, *(estimate_cell(column.get(name), *styles) for column in columns))
        for heading, name, *styles in _ROWS
        if any(name in column for column in columns)
    ]
    print_table((title, *map(printable, names)), [*rows[:1], *below_goals, *rows[1:]])
    if any(value.interval for column in columns for value in column.values()):
        print("± gives the 95% interval of the mean")


def estimate_cell(value: "Estimate | None", single: str, several: str) -> str:
    return figure(value, several if value and value.interval else single)


def score_text(goals: Sequence[int], penalties: Sequence[int] | None) -> str:
    return "{}-{}".format(*goals) + (
        " ({}-{} on penalties)".format(*penalties) if penalties else ""
    )
