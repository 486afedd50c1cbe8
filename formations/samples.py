"""From the samples that a file gives, whatever its format, to a checked `Formation`."""

import math
from typing import NamedTuple

import numpy as np

from ..soccer.errors import RegistaError
from ..soccer.geometry import Vec
from ..soccer.pitch import CENTRE_CIRCLE_RADIUS, HALF_LENGTH, HALF_WIDTH, MARGIN, TEAM_SIZE
from ..soccer.records import new
from .formation import (
    CELL,
    COLUMNS,
    MAX_SAMPLES,
    OUTSIDE,
    ROWS,
    Formation,
    Phase,
    Role,
    Shape,
    place_in_shape,
)
from .triangulation import Point, Triangle, triangulate

KICK_OFF_CLEARANCE = 1.0  # metres from the halfway line and the centre circle

# Each phase comes after the one that it falls back on.
FALLBACKS = {
    Phase.DEFENCE: Phase.ATTACK,
    Phase.OUR_RESTART: Phase.ATTACK,
    Phase.THEIR_RESTART: Phase.DEFENCE,
    Phase.OUR_GOAL_KICK: Phase.OUR_RESTART,
    Phase.THEIR_GOAL_KICK: Phase.THEIR_RESTART,
}


class Sample(NamedTuple):
    ball: Vec
    players: list[Vec]
    where: str  # the file and the place in it, for messages


def millimetres(ball: Vec) -> Point:
    """Balls that agree in this are at the same place."""
    return round(ball.real * 1000), round(ball.imag * 1000)


def _check_point(point: Vec, what: str) -> None:
    reach_x, reach_y = HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN
    place = f"{what} at ({point.real:g}, {point.imag:g})"
    if not (math.isfinite(point.real) and math.isfinite(point.imag)):
        raise RegistaError(f"{place} needs finite numbers")
    if abs(point.real) > reach_x or abs(point.imag) > reach_y:
        raise RegistaError(f"{place} is off the pitch: |x| <= {reach_x} and |y| <= {reach_y:g}")


def check_samples(samples: list[Sample]) -> None:
    seen = set()
    for ball, players, where in samples:
        _check_point(ball, f"{where}: the ball")
        for number, player in enumerate(players, 1):
            _check_point(player, f"{where}: player {number}")
        if millimetres(ball) in seen:
            raise RegistaError(
                f"{where}: a second sample for the ball at ({ball.real:g}, {ball.imag:g})"
            )
        seen.add(millimetres(ball))
        if len(seen) > MAX_SAMPLES:
            raise RegistaError(f"{where}: more than {MAX_SAMPLES} samples, mirrored ones included")


def _link_triangles(shape: Shape, triangles: list[Triangle]) -> None:
    owner = {e: t for t, (a, b, c) in enumerate(triangles) for e in ((a, b), (b, c), (c, a))}
    shape.triangle_count = len(triangles)
    shape.corners[: len(triangles)] = triangles
    shape.neighbours[: len(triangles)] = [
        [owner.get(edge, OUTSIDE) for edge in ((c, b), (a, c), (b, a))] for a, b, c in triangles
    ]
    xs, ys = ((np.arange(cells) + 0.5 - cells / 2) * CELL for cells in (COLUMNS, ROWS))
    cells = xs[:, None, None] + 1j * ys[None, :, None]
    centres = shape.balls[np.array(triangles)].mean(axis=1)
    shape.nearby[:] = np.abs(cells - centres).argmin(axis=2)


def build_shape(samples: list[Sample]) -> Shape:
    check_samples(samples)
    points = [millimetres(sample.ball) for sample in samples]
    triangles, hull = triangulate(points)
    shape = new(Shape)
    shape.sample_count, shape.hull_count = len(samples), len(hull)
    shape.balls[: len(samples)] = [Vec(x / 1000, y / 1000) for x, y in points]
    shape.players[: len(samples)] = [sample.players for sample in samples]
    shape.hull[: len(hull)] = hull
    shape.nearby[:] = OUTSIDE
    if triangles:
        _link_triangles(shape, triangles)
    return shape


def around_centre(shape: Shape) -> list[Vec]:
    """The team with the ball on the centre spot."""
    homes = np.zeros(TEAM_SIZE, np.complex128)
    place_in_shape(shape, Vec(0.0, 0.0), homes)
    return [Vec(home) for home in homes]


def _kick_off_from(shape: Shape) -> Sample:
    """The team squeezed toward its goal line until all are in our half and outside the circle."""
    homes = around_centre(shape)
    room = HALF_LENGTH - KICK_OFF_CLEARANCE
    squeeze = room / max(room, *(home.real + HALF_LENGTH for home in homes))
    homes = [Vec((home.real + HALF_LENGTH) * squeeze - HALF_LENGTH, home.imag) for home in homes]
    radius = CENTRE_CIRCLE_RADIUS + KICK_OFF_CLEARANCE
    return Sample(Vec(0.0, 0.0), [home * max(1.0, radius / abs(home)) for home in homes], "")


def _check_kick_off(samples: list[Sample]) -> None:
    for sample in samples:
        for number, player in enumerate(sample.players, 1):
            if player.real > 0:
                raise RegistaError(f"{sample.where}: player {number} must kick off at x <= 0")


def build_formation(roles: list[Role], phases: dict[Phase, list[Sample]]) -> Formation:
    """`phases` has at least the attack."""
    shapes = {phase: build_shape(samples) for phase, samples in phases.items()}
    for phase, fallback in FALLBACKS.items():
        shapes.setdefault(phase, shapes[fallback])
    if Phase.KICK_OFF in phases:
        _check_kick_off(phases[Phase.KICK_OFF])
    else:
        shapes[Phase.KICK_OFF] = build_shape([_kick_off_from(shapes[Phase.DEFENCE])])
    formation = new(Formation)
    formation.roles[:] = roles
    for phase, shape in shapes.items():
        formation.shapes[phase] = shape
    return formation
