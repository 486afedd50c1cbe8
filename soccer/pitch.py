"""The pitch and its landmarks. rcssserver fixes these sizes; only the goal's width is a setting."""

import numpy as np

from .compiled import compiled
from .geometry import Vec, clamp

TEAM_SIZE = 11
HALF_LENGTH = 52.5
HALF_WIDTH = 34.0
PENALTY_AREA_LENGTH = 16.5
PENALTY_AREA_HALF_WIDTH = 20.16
GOAL_AREA_LENGTH = 5.5
GOAL_AREA_HALF_WIDTH = 9.16
CENTRE_CIRCLE_RADIUS = 9.15
POST_RADIUS = 0.06
MARGIN = 5.0  # players stay, and the outer flags stand, this far outside the lines

# In a team's own frame, where it attacks toward +x.
OUR_GOAL = Vec(-HALF_LENGTH, 0.0)
THEIR_GOAL = Vec(HALF_LENGTH, 0.0)

LINE_NAMES = ("l l", "l r", "l t", "l b")
LINE_NORMALS = np.array([180.0, 0.0, -90.0, 90.0])  # outward, in the server's frame


def landmarks(goal_width: float) -> dict[str, Vec]:
    """The 55 flags and goals by their names in `see`, in the server's frame."""
    ends, edges = {"l": -1, "r": 1}, {"t": -1, "b": 1}
    marks = {"f c": Vec(0.0, 0.0)}
    for edge, y in edges.items():
        marks[f"f c {edge}"] = Vec(0.0, y * HALF_WIDTH)
        marks[f"f {edge} 0"] = Vec(0.0, y * (HALF_WIDTH + MARGIN))
    for end, x in ends.items():
        box = x * (HALF_LENGTH - PENALTY_AREA_LENGTH)
        marks[f"g {end}"] = Vec(x * HALF_LENGTH, 0.0)
        marks[f"f p {end} c"] = Vec(box, 0.0)
        marks[f"f {end} 0"] = Vec(x * (HALF_LENGTH + MARGIN), 0.0)
        for edge, y in edges.items():
            marks[f"f {end} {edge}"] = Vec(x * HALF_LENGTH, y * HALF_WIDTH)
            marks[f"f g {end} {edge}"] = Vec(x * HALF_LENGTH, y * goal_width / 2)
            marks[f"f p {end} {edge}"] = Vec(box, y * PENALTY_AREA_HALF_WIDTH)
            for metres in (10, 20, 30, 40, 50):
                marks[f"f {edge} {end} {metres}"] = Vec(x * metres, y * (HALF_WIDTH + MARGIN))
            for metres in (10, 20, 30):
                marks[f"f {end} {edge} {metres}"] = Vec(x * (HALF_LENGTH + MARGIN), y * metres)
    return marks


LANDMARK_NAMES = tuple(landmarks(0.0))
LANDMARK_COUNT = len(LANDMARK_NAMES)


@compiled
def on_pitch(point: Vec, margin: float) -> bool:
    """Whether the point lies at least `margin` inside the lines."""
    return abs(point.real) <= HALF_LENGTH - margin and abs(point.imag) <= HALF_WIDTH - margin


@compiled
def onto_pitch(point: Vec, margin: float) -> Vec:
    x, y = HALF_LENGTH - margin, HALF_WIDTH - margin
    return Vec(clamp(point.real, -x, x), clamp(point.imag, -y, y))


@compiled
def in_our_penalty_area(point: Vec, margin: float) -> bool:
    """The area at -x, shrunk by `margin`. Negate the point to ask about the other one."""
    return (
        point.real <= -HALF_LENGTH + PENALTY_AREA_LENGTH - margin
        and abs(point.imag) <= PENALTY_AREA_HALF_WIDTH - margin
    )
