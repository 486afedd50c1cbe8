"""What a positioning run leaves besides its model: curves, weights, heat maps and a team file."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from ...agents.play.grid import COLUMNS, ROWS
from ...config.team import TeamFile
from ...config.team_file import dump_team_file
from ...formations.formation import Role
from ...matches.averages import Estimate, estimate
from ...soccer.files import write_text
from ...soccer.pitch import HALF_LENGTH, HALF_WIDTH
from ...soccer.records import Ints
from ..figures import blank_figure, can_draw
from ..reports import RESULTS_FILE, TEAM_FILE, claim_folder
from .generations import Generation

if TYPE_CHECKING:
    from matplotlib.figure import Figure

POINTS = 10  # on a curve of goal differences, which single generations are too noisy for

_HEADING = "# Fields the model that `regista train positioning` promoted.\n"


@dataclass(frozen=True)
class Challenge:
    generation: int
    challenger: str  # "tables" or "state value"
    goal_difference: Estimate | None  # over the title holder; None with no series
    promoted: bool


@dataclass
class PositioningReport:
    history: list[Generation]
    challenges: list[Challenge] = field(default_factory=list)
    state_value: dict[str, float] = field(default_factory=dict)  # as fitted

    def promoted(self, challenger: str) -> list[Challenge]:
        return [c for c in self.challenges if c.promoted and c.challenger == challenger]


def _save_by_generation(figure: "Figure", path: Path) -> None:
    for axes in figure.axes:
        axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    figure.savefig(path, dpi=100)


def _draw_curve(report: PositioningReport, path: Path) -> None:
    figure, history = blank_figure(2), report.history
    goals, errors = figure.subplots(1, 2)
    for span in np.array_split(np.arange(len(history)), min(POINTS, len(history))):
        if margins := [goals for number in span for goals in history[number].margins]:
            point = estimate(margins)
            goals.errorbar(span.mean() + 1, point.mean, point.margin, fmt="o", color="#0072b2")
    for challenge in report.promoted("tables"):
        goals.axvline(challenge.generation, color="#009e73", linestyle=":")
    goals.axhline(0, color="black", linewidth=0.6)
    goals.set(xlabel="generation (dotted: promoted)", ylabel="goal difference against the pool")
    errors.plot(range(1, len(history) + 1), [g.surprise for g in history], color="#d55e00")
    errors.set(xlabel="generation", ylabel="mean error of the values")
    _save_by_generation(figure, path)


def _draw_weights(history: list[Generation], path: Path) -> None:
    figure, roles = blank_figure(3, 2), list(history[-1].weights)
    modules = dict.fromkeys(name for g in history for name in g.weights[roles[0]])
    for role, axes in zip(
        roles, figure.subplots(2, 3, sharex=True, sharey=True).flat, strict=False
    ):
        for name in modules:
            weights = [g.weights[role].get(name, np.nan) for g in history]
            axes.plot(range(1, len(history) + 1), weights, label=name)
        axes.set_title(role.replace("_", " "), fontsize=10)
    figure.supylabel("the mediator's weight, by generation", fontsize=10)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    _save_by_generation(figure, path)


def _draw_cells(cells: Ints, path: Path) -> None:
    figure = blank_figure(3, 2)
    pitch = (-HALF_LENGTH, HALF_LENGTH, HALF_WIDTH, -HALF_WIDTH)
    for role, axes in zip(list(Role)[1:], figure.subplots(2, 3).flat, strict=True):
        axes.imshow(cells[role].reshape(COLUMNS, ROWS).T, extent=pitch, cmap="magma")
        axes.axvline(0, color="white", linewidth=0.6)
        axes.set_title(role.name.lower().replace("_", " "), fontsize=10)
    figure.suptitle("Cells chosen in the last generations, attacking to the right", fontsize=10)
    figure.savefig(path, dpi=100)


def open_report(folder: Path) -> None:
    claim_folder(folder, "--report", _HEADING, TEAM_FILE)


def write_team(team: TeamFile, model: Path, folder: Path) -> None:
    """It names the model by a relative path, so that the two can move together."""
    path = os.path.relpath(model.resolve(), folder.resolve())
    path = path if os.sep in path else f"./{path}"  # a bare name could be a shipped model's
    fielded = replace(team, off_ball=replace(team.off_ball, model=path))
    write_text(folder / TEAM_FILE, _HEADING + dump_team_file(fielded))


def write_report(report: PositioningReport, cells: Ints, folder: Path) -> None:
    maps = {role.name.lower(): cells[role].reshape(COLUMNS, ROWS).tolist() for role in Role}
    results = json.dumps(asdict(report) | {"cells": maps})
    write_text(folder / RESULTS_FILE, results)
    if can_draw():
        _draw_curve(report, folder / "learning-curve.png")
        _draw_weights(report.history, folder / "module-weights.png")
        _draw_cells(cells, folder / "preferred-cells.png")
