"""The server's formulas without their noise, shared by the simulator and the players' predictions.

`ball` arguments are offsets from the player in the frame of its body: `real` is ahead.
"""

import math

from .compiled import compiled
from .geometry import Vec, bearing, clamp, length, polar
from .params import PlayerType, ServerParams


@compiled
def travel(decay: float, cycles: int) -> float:
    """How far a unit velocity carries in so many cycles: its steps form a geometric series."""
    return (1.0 - decay**cycles) / (1.0 - decay)


@compiled
def view_angle(server: ServerParams, view_width: int) -> float:
    return server.visible_angle * view_width * 2.0 / 3.0


@compiled
def top_speed(server: ServerParams, kind: PlayerType) -> float:
    thrust = server.max_dash_power * kind.dash_power_rate * kind.effort_max
    return min(kind.player_speed_max, thrust / (1.0 - kind.player_decay))


@compiled
def dash_rate(server: ServerParams, direction: float) -> float:
    """The share of a dash that is left when it goes sideways or backward."""
    quarters = abs(direction) / 90.0
    end = 1.0 if quarters <= 1.0 else server.back_dash_rate
    rate = server.side_dash_rate + (end - server.side_dash_rate) * abs(quarters - 1.0)
    return clamp(rate, 0.0, 1.0)


@compiled
def leg_thrust(
    server: ServerParams, kind: PlayerType, effort: float, power: float, direction: float
) -> Vec:
    """One leg's acceleration in the body's frame. The player gets the mean of its two legs."""
    return polar(power * effort * kind.dash_power_rate * dash_rate(server, direction), direction)


@compiled
def leg_rotation(kind: PlayerType, left: Vec, right: Vec) -> float:
    """How far unequal legs turn the body. Speed does not damp it, as it does a turn."""
    return math.degrees((left.real - right.real) / (2.0 * kind.player_size))


@compiled
def turn_rate(kind: PlayerType, speed: float) -> float:
    """Degrees turned for each degree of moment."""
    return 1.0 / (1.0 + kind.inertia_moment * speed)


@compiled
def kickable_distance(server: ServerParams, kind: PlayerType) -> float:
    return kind.player_size + server.ball_size + kind.kickable_margin


@compiled
def kick_awkwardness(server: ServerParams, kind: PlayerType, ball: Vec) -> float:
    """From 0, touching in front, to 0.5, at full stretch behind."""
    gap = length(ball) - kind.player_size - server.ball_size
    return 0.25 * (abs(bearing(ball)) / 180.0 + gap / kind.kickable_margin)


@compiled
def kick_rate(server: ServerParams, kind: PlayerType, ball: Vec) -> float:
    """The ball's acceleration for each unit of power."""
    return kind.kick_power_rate * (1.0 - kick_awkwardness(server, kind, ball))


@compiled
def tackle_chance(server: ServerParams, ball: Vec, foul: bool) -> float:
    reach = server.tackle_dist if ball.real > 0.0 else server.tackle_back_dist
    if abs(ball.real) >= reach or abs(ball.imag) >= server.tackle_width:
        return 0.0
    exponent = server.foul_exponent if foul else server.tackle_exponent
    ahead, aside = abs(ball.real) / reach, abs(ball.imag) / server.tackle_width
    return max(0.0, 1.0 - ahead**exponent - aside**exponent)


@compiled
def tackle_thrust(server: ServerParams, ball: Vec, direction: float) -> float:
    """The ball's acceleration from a tackle that succeeds."""
    spread = server.max_tackle_power - server.max_back_tackle_power
    power = server.max_back_tackle_power + spread * (1.0 - abs(direction) / 180.0)
    return power * server.tackle_power_rate * (1.0 - 0.5 * abs(bearing(ball)) / 180.0)


@compiled
def catch_lengths(server: ServerParams, kind: PlayerType) -> tuple[float, float]:
    """A catch is as sure as it gets up to the first length, and hopeless from the second."""
    stretch = server.catchable_area_l * (kind.catchable_area_l_stretch - 1.0)
    return server.catchable_area_l - stretch, server.catchable_area_l + stretch


@compiled
def catch_chance(server: ServerParams, kind: PlayerType, ball: Vec, direction: float) -> float:
    offset = ball * polar(1.0, -direction)
    sure, longest = catch_lengths(server, kind)
    if not 0.0 <= offset.real <= longest or abs(offset.imag) > server.catchable_area_w / 2.0:
        return 0.0
    if offset.real <= sure:
        return server.catch_probability
    return server.catch_probability * (longest - offset.real) / (longest - sure)
