"""A player's eye: what lies in its view, and how distance spoils what it makes out.

Objects are handled as offsets in the frame of the face, where `real` is straight ahead.
"""

import math
from typing import NamedTuple

import numpy as np

from ..soccer.chance import happens, normal
from ..soccer.compiled import compiled, inlined
from ..soccer.geometry import Vec, along, length, polar
from ..soccer.physics import view_angle
from .rounding import printed, rounded
from .state import Game, Player


class Eye(NamedTuple):
    pos: Vec
    vel: Vec
    face: float
    axis: Vec  # the unit vector of the face
    edge: Vec  # the unit vector of the view cone's edge, from the face
    focus: Vec  # from the face
    gaussian: bool


class Blur(NamedTuple):
    """How distances are spoilt: by steps on a log scale, or by Gaussian noise."""

    step: float
    rate: float
    focus_rate: float


@compiled
def eye_of(game: Game, me: Player) -> Eye:
    face, edge = me.body + me.neck, polar(1.0, view_angle(game.rules.server, me.view_width) / 2.0)
    focus = polar(me.focus_distance, me.focus_direction)
    return Eye(me.pos, me.vel, face, polar(1.0, face), edge, focus, me.gaussian)


@compiled
def offset_of(eye: Eye, point: Vec) -> Vec:
    return along(point - eye.pos, eye.axis)


@compiled
def in_view(eye: Eye, offset: Vec) -> bool:
    return offset.real * eye.edge.imag > abs(offset.imag) * eye.edge.real


@compiled
def on_log_scale(distance: float, step: float) -> float:
    return math.exp(np.rint(math.log(distance + 1e-10) / step) * step)


@inlined
def seen_distance(game: Game, eye: Eye, blur: Blur, offset: Vec) -> float:
    distance, from_focus = length(offset), length(offset - eye.focus)
    if eye.gaussian:
        deviation = distance * blur.rate + from_focus * blur.focus_rate
        return printed(max(0.0, distance + normal(game.sensor_dice, deviation)))
    error = on_log_scale(distance, blur.step) - distance
    if eye.focus != 0j:
        error = (error + on_log_scale(from_focus, blur.step) - from_focus) / 2.0
    return rounded(max(0.0, distance + error), 10.0)


@compiled
def makes_out(game: Game, distance: float, far: float, too_far: float) -> bool:
    """Detail fades between the two distances."""
    if distance <= far or distance >= too_far:
        return distance <= far
    return happens(game.sensor_dice, (too_far - distance) / (too_far - far))
