"""A formation to look at: in the terminal, or as an image. The team attacks to the right."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..soccer import pitch
from ..soccer.geometry import Vec
from ..soccer.records import Ints
from .canvas import draw_pitch, new_picture, save_picture
from .formation import Formation, Phase, Role, Shape, positions

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TEXT_COLUMNS, TEXT_ROWS = 71, 23


def _text_cell(metres: float, half: float, cells: int) -> int:
    return min(max(round((metres / half + 1) / 2 * (cells - 1)), 0), cells - 1)


def _empty_text_pitch() -> list[list[str]]:
    half = TEXT_COLUMNS // 2 - 1
    touchline = "+" + "-" * half + "+" + "-" * half + "+"
    ends = ["#" if abs(row - TEXT_ROWS // 2) <= 2 else "|" for row in range(1, TEXT_ROWS - 1)]
    inside = [end + " " * half + ":" + " " * half + end for end in ends]
    return [list(line) for line in (touchline, *inside, touchline)]


def text_pitch(positions: list[Vec], ball: Vec) -> str:
    """Shirt numbers, and `o` for the ball. Those that would overlap move apart along their row."""
    lines = _empty_text_pitch()
    for label, point in [("o", ball), *((str(n), p) for n, p in enumerate(positions, 1))]:
        line = lines[_text_cell(point.imag, pitch.HALF_WIDTH, TEXT_ROWS)]
        wanted = _text_cell(point.real, pitch.HALF_LENGTH, TEXT_COLUMNS)
        free = [
            column
            for column in range(TEXT_COLUMNS - len(label) + 1)
            if not any(
                mark.isalnum() for mark in line[max(column - 1, 0) : column + len(label) + 1]
            )
        ]
        start = min(free, key=lambda column: abs(column - wanted))
        line[start : start + len(label)] = label
    return "\n".join("".join(line) for line in lines)


def _draw_samples(axes: "Axes", shape: Shape) -> None:
    balls = shape.balls[: shape.sample_count]
    if shape.triangle_count:
        triangles = shape.corners[: shape.triangle_count]
        axes.triplot(balls.real, balls.imag, triangles, color="black", alpha=0.2, linewidth=0.6)
    axes.scatter(balls.real, balls.imag, s=8, color="black", alpha=0.35)


def _draw_team(axes: "Axes", roles: Ints, homes: list[Vec], ball: Vec) -> None:
    for number, (role, home) in enumerate(zip(roles, homes, strict=True), 1):
        shirt = "#8fd3ff" if role == Role.GOALIE else "#ffd84d"
        axes.scatter(home.real, home.imag, s=330, color=shirt, edgecolors="black", zorder=3)
        axes.text(home.real, home.imag, str(number), ha="center", va="center_baseline", zorder=4)
    axes.scatter(ball.real, ball.imag, s=70, color="white", edgecolors="black", zorder=5)


def draw_formation(formation: Formation, phase: Phase, ball: Vec, out: Path) -> None:
    """The team over the phase's samples and triangles, in the format that `out`'s suffix names."""
    figure = new_picture(out, 10, 7.2)
    axes = figure.subplots()
    draw_pitch(axes)
    _draw_samples(axes, formation.shapes[phase])
    _draw_team(axes, formation.roles, positions(formation, phase, ball), ball)
    axes.set_title(f"{Phase(phase).name.lower()}, ball at ({ball.real:g}, {ball.imag:g})")
    save_picture(figure, out)
