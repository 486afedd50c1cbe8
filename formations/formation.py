"""A formation: where the eleven stand, given the phase of play and the ball.

Everything is in the team's frame, attacking toward +x, and indexed by shirt number - 1.
"""

import cmath
from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from ..soccer.compiled import compiled
from ..soccer.errors import RegistaError
from ..soccer.geometry import Vec, along, clamp, squared
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import Ints, Points

MAX_SAMPLES = 256
CELL = 4.0  # metres; the grid that tells where to start looking for the ball's triangle
COLUMNS, ROWS = 28, 18
OUTSIDE = 2 * MAX_SAMPLES  # what lies beyond an edge of the hull; there are fewer triangles

Indices = NDArray[np.int16]


class Role(IntEnum):
    GOALIE = 0
    CENTRE_BACK = 1
    SIDE_BACK = 2
    DEFENSIVE_MID = 3
    MIDFIELDER = 4
    WINGER = 5
    STRIKER = 6


class Phase(IntEnum):
    ATTACK = 0
    DEFENCE = 1
    KICK_OFF = 2
    OUR_RESTART = 3
    THEIR_RESTART = 4
    OUR_GOAL_KICK = 5
    THEIR_GOAL_KICK = 6


class Shape:
    """One phase: the team drawn for some ball positions, and the triangles between those."""

    sample_count: int
    balls: Annotated[Points, MAX_SAMPLES]
    players: Annotated[Points, MAX_SAMPLES, TEAM_SIZE]
    triangle_count: int
    corners: Annotated[Indices, OUTSIDE, 3]  # samples, turning from +x to +y
    neighbours: Annotated[Indices, OUTSIDE, 3]  # the triangle opposite each corner
    nearby: Annotated[Indices, COLUMNS, ROWS]  # a triangle near each cell, or OUTSIDE
    hull_count: int
    hull: Annotated[Indices, MAX_SAMPLES, 2]  # edges, as pairs of samples


class Formation:
    roles: Annotated[Ints, TEAM_SIZE]
    shapes: Annotated[list[Shape], len(Phase)]


@compiled
def _cell(metres: float, cells: int) -> int:
    return min(max(int(metres / CELL + cells / 2), 0), cells - 1)


@compiled
def _place_on_hull(shape: Shape, ball: Vec, homes: Points) -> None:
    least, first, second, share = np.inf, 0, 0, 0.0
    for edge in range(shape.hull_count):
        a, b = shape.hull[edge, 0], shape.hull[edge, 1]
        side, offset = shape.balls[b] - shape.balls[a], ball - shape.balls[a]
        part = clamp(along(offset, side).real / max(squared(side), 1e-12), 0.0, 1.0)
        gap = squared(offset - part * side)
        if gap < least:
            least, first, second, share = gap, a, b, part
    for i in range(TEAM_SIZE):
        homes[i] = (1.0 - share) * shape.players[first, i] + share * shape.players[second, i]


@compiled
def place_in_shape(shape: Shape, ball: Vec, homes: Points) -> None:
    """Walk from a nearby triangle to the ball's, and blend the samples at its corners."""
    triangle = shape.nearby[_cell(ball.real, COLUMNS), _cell(ball.imag, ROWS)]
    while triangle != OUTSIDE:
        a, b, c = shape.corners[triangle, 0], shape.corners[triangle, 1], shape.corners[triangle, 2]
        to_a, to_b, to_c = shape.balls[a] - ball, shape.balls[b] - ball, shape.balls[c] - ball
        # A corner weighs as much as the area between the ball and the opposite edge.
        wa, wb, wc = along(to_c, to_b).imag, along(to_a, to_c).imag, along(to_b, to_a).imag
        least = min(wa, wb, wc)
        if least < -1e-9:
            triangle = shape.neighbours[triangle, 0 if wa == least else 1 if wb == least else 2]
            continue
        scale = 1.0 / (wa + wb + wc)
        wa, wb, wc = wa * scale, wb * scale, wc * scale
        for i in range(TEAM_SIZE):
            p, q, r = shape.players[a, i], shape.players[b, i], shape.players[c, i]
            x, y = wa * p.real + wb * q.real + wc * r.real, wa * p.imag + wb * q.imag + wc * r.imag
            homes[i] = Vec(x, y)
        return
    _place_on_hull(shape, ball, homes)


@compiled
def place_team(formation: Formation, phase: int, ball: Vec, homes: Points) -> None:
    """Write the eleven positions. A ball beyond the samples counts as at their nearest edge."""
    place_in_shape(formation.shapes[phase], ball, homes)


def positions(formation: Formation, phase: Phase, ball: Vec) -> list[Vec]:
    """`place_team` for use from Python."""
    if not cmath.isfinite(ball) or max(abs(ball.real), abs(ball.imag)) > 1000:
        raise RegistaError(f"the ball at ({ball.real:g}, {ball.imag:g}) is nowhere near the pitch")
    homes = np.zeros(TEAM_SIZE, np.complex128)
    place_team(formation, int(phase), Vec(ball), homes)  # an enum would take numba's slow path
    return [Vec(home) for home in homes]
