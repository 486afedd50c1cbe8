"""How far to trust a sighting."""

import math

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, length, polar
from ...soccer.percepts import SeenObject
from ...soccer.physics import view_angle
from .beliefs import World

ROUNDING = 1.0 / 12.0  # the variance that rounding to whole units adds
RADIAN = math.pi / 180.0


@compiled
def face(world: World) -> float:
    return world.me.body + world.me.neck


@compiled
def distance_variance(world: World, gaussian: bool, landmark: bool, offset: Vec) -> float:
    """Of the distance reported for something at `offset` from the player."""
    kind, server = world.me.kind, world.rules.server
    distance, off_focus = length(offset), length(offset - world.me.focus)
    if gaussian:
        rate = kind.land_dist_noise_rate if landmark else kind.dist_noise_rate
        focus_rate = kind.land_focus_dist_noise_rate if landmark else kind.focus_dist_noise_rate
        return (rate * distance + focus_rate * off_focus) ** 2 + 1e-6
    step = server.quantize_step_l if landmark else server.quantize_step
    # Two rounding errors are averaged, and with the focus at home they are the same one.
    spread = distance**2 if world.me.focus == 0j else (distance**2 + off_focus**2) / 4.0
    return (step * step * spread + 0.1**2) * ROUNDING


@compiled
def lateral_variance(world: World, distance: float) -> float:
    """Of a position across the line of sight."""
    return (distance * RADIAN) ** 2 * (ROUNDING + world.me.face_variance) + 1e-4


@compiled
def seen_velocity(world: World, seen: SeenObject, sight_line: Vec) -> Vec:
    relative = Vec(seen.distance_change, seen.direction_change * RADIAN * seen.distance)
    return world.me.vel + relative * sight_line


@compiled
def cone_edge(world: World) -> Vec:
    """The edge of the view cone as a unit vector from the face."""
    return polar(1.0, view_angle(world.rules.server, world.me.view_width) / 2.0)


@compiled
def depth_in_cone(ahead: Vec, edge: Vec) -> float:
    """Metres inside the view cone for an offset in the frame of the face; negative outside."""
    return ahead.real * edge.imag - abs(ahead.imag) * edge.real
