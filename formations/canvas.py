"""The empty pitch that pictures are drawn on, and the file that they end in."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..soccer import pitch
from ..soccer.errors import RegistaError
from ..soccer.extras import missing_extra

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def new_picture(out: Path, width: float, height: float) -> "Figure":
    """So many inches in size, provided that it could be saved in the format that `out` names."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise missing_extra("a picture", "plot") from None
    figure = Figure(figsize=(width, height), layout="constrained")
    if out.suffix[1:].lower() not in figure.canvas.get_supported_filetypes():
        raise RegistaError(f"{out}: end the picture's name in .png, .svg or .pdf")
    return figure


def draw_pitch(axes: "Axes") -> None:
    from matplotlib.patches import Circle, Rectangle

    boxes = (
        (pitch.HALF_LENGTH, pitch.HALF_WIDTH),
        (pitch.PENALTY_AREA_LENGTH, pitch.PENALTY_AREA_HALF_WIDTH),
        (pitch.GOAL_AREA_LENGTH, pitch.GOAL_AREA_HALF_WIDTH),
    )
    for end in (-1, 1):
        for depth, half in boxes:
            corner = (end * pitch.HALF_LENGTH, -half)
            axes.add_patch(Rectangle(corner, -end * depth, 2 * half, fill=False, color="white"))
    axes.add_patch(Circle((0, 0), pitch.CENTRE_CIRCLE_RADIUS, fill=False, color="white"))
    x, y = pitch.HALF_LENGTH + pitch.MARGIN, pitch.HALF_WIDTH + pitch.MARGIN
    axes.set(xlim=(-x, x), ylim=(y, -y), aspect="equal", facecolor="#3d8b4f")  # as the monitor


def save_picture(figure: "Figure", out: Path) -> None:
    try:
        figure.savefig(out)
    except OSError as error:
        raise RegistaError(f"{out}: {error.strerror}") from None
