"""When a player could meet a rolling ball, given perfect sight and fresh legs."""

import math

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, bearing, length, wrap
from ...soccer.params import PlayerType, Rules, ServerParams
from ...soccer.physics import (
    catch_lengths,
    dash_rate,
    kickable_distance,
    top_speed,
    travel,
    turn_rate,
)
from ...soccer.pitch import TEAM_SIZE, in_our_penalty_area
from ...soccer.records import Points
from ..touches import Flags


class Runner:
    """A player as the ball sets off, in the server's frame."""

    present: bool
    may_catch: bool
    type_id: int
    frozen: int  # cycles left
    pos: Vec
    vel: Vec
    body: float


@compiled
def _sprint(server: ServerParams, kind: PlayerType, cycles: int) -> float:
    """Metres from a standstill."""
    decay = kind.player_decay
    return top_speed(server, kind) * (cycles - decay * travel(decay, cycles))


@compiled
def _can_meet(
    server: ServerParams, kind: PlayerType, runner: Runner, point: Vec, cycles: int, reach: float
) -> bool:
    """By dashing askew all the way, or by turning first."""
    offset = point - runner.pos - runner.vel * travel(kind.player_decay, cycles)
    distance, left = length(offset), cycles - runner.frozen
    if left < 0 or distance <= reach:
        return left >= 0
    angle, speed = abs(wrap(bearing(offset) - runner.body)), length(runner.vel)
    askew = dash_rate(server, angle) * _sprint(server, kind, left)
    while left > 0 and angle > math.degrees(math.asin(reach / distance)):
        angle -= server.maxmoment * turn_rate(kind, speed)
        speed, left = speed * kind.player_decay, left - 1
    return distance - reach <= max(askew, _sprint(server, kind, left))


@compiled
def mark_meetings(rules: Rules, runners: list[Runner], path: Points, able: Flags) -> None:
    """Fill in, by player and cycle, who could have the ball within reach by then."""
    for player in range(len(runners)):
        runner = runners[player]
        kind = rules.types[runner.type_id]
        foot, hands = kickable_distance(rules.server, kind), catch_lengths(rules.server, kind)[0]
        forward = 1.0 if player < TEAM_SIZE else -1.0
        for cycles in range(len(path) if runner.present else 0):
            point = path[cycles]
            catching = runner.may_catch and in_our_penalty_area(forward * point, 0.0)
            reach = max(foot, hands) if catching else foot
            able[player, cycles] = _can_meet(rules.server, kind, runner, point, cycles, reach)
