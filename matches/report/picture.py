"""Where each team shot from, and where its other attacks ended."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...formations.canvas import draw_pitch, new_picture, save_picture
from ...soccer.errors import RegistaError
from ..printable import printable
from .attacks import Attack, Ending
from .shots import Result, Shot
from .survey import Report

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_TEAMS = 12

# The marker and the colour; later ones are drawn on top.
_SHOTS = {
    Result.WIDE: ("X", "#202020"),
    Result.BLOCKED: ("s", "#8fd3ff"),
    Result.SAVED: ("o", "white"),
    Result.GOAL: ("*", "#ffd84d"),
}
_LOSSES = {
    Ending.PASS_CUT_OUT: ("o", "white"),
    Ending.DRIBBLE_LOST: ("^", "#ffd84d"),
    Ending.TACKLED: ("v", "#ff8a5c"),
    Ending.SCRAMBLE_LOST: ("s", "#8fd3ff"),
    Ending.OUT: ("X", "#202020"),
    Ending.OFFENCE: ("P", "#c9a0ff"),
    Ending.OFFSIDE: ("D", "#ff6fb5"),
}


def draw_report(report: Report, out: Path | str) -> None:
    """A row of two pitches for each team, in the format that `out`'s suffix names."""
    if not 0 < len(report.teams) <= MOST_TEAMS:
        raise RegistaError(
            f"{out}: a picture takes 1 to {MOST_TEAMS} teams, not {len(report.teams)}"
        )
    figure = new_picture(Path(out), 13, 5.4 * len(report.teams) + 0.3)
    rows = figure.subplots(len(report.teams), 2, squeeze=False)
    for name, (left, right) in zip(report.teams, rows, strict=True):
        games = report.games.values()
        shots = [s for game in games for s in game.shots if game.teams[s.side] == name]
        attacks = [a for game in games for a in game.attacks if game.teams[a.side] == name]
        for result, style in _SHOTS.items():
            _mark(left, result, [s for s in shots if s.result == result], *style, len(shots))
        for ending, style in _LOSSES.items():
            _mark(right, ending, [a for a in attacks if a.ending == ending], *style, len(attacks))
        _finish(left, f"{printable(name)}: shots")
        _finish(right, f"{printable(name)}: attacks lost without a shot")
    figure.supxlabel("Each team attacks to the right.")
    save_picture(figure, Path(out))


def _mark(
    axes: "Axes", name: str, spots: Sequence[Shot | Attack], marker: str, colour: str, crowd: int
) -> None:
    size = (2.5 if marker == "*" else 1.0) * max(8.0, min(45.0, 9000 / max(crowd, 1)))
    xs, ys = [spot.x for spot in spots], [spot.y for spot in spots]
    label = f"{name.replace('_', ' ')} ({len(spots)})"
    axes.scatter(xs, ys, size, colour, marker=marker, edgecolors="black", lw=0.4, label=label)


def _finish(axes: "Axes", title: str) -> None:
    draw_pitch(axes)
    axes.set(xticks=[], yticks=[])
    axes.set_title(title, parse_math=False)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0.0), ncols=4, frameon=False, fontsize=9)
