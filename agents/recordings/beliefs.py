"""A recorded player's messages run through the world model."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...soccer.compiled import bind
from ...soccer.geometry import wrap
from ...soccer.modes import Side
from ...soccer.percepts import Percept
from ...soccer.records import new
from ..world.beliefs import World, new_world
from ..world.update import update_world
from .playback import Playback


class BeliefRow(NamedTuple):
    """In the server's frame. The field names are the header of `regista beliefs`."""

    cycle: int
    x: float
    y: float
    body: float
    ball_x: float
    ball_y: float
    ball_vx: float
    ball_vy: float


def replay_worlds(path: Path) -> Iterator[tuple[World, Percept]]:
    """The same two records at each decision, given the commands that were really sent."""
    world, percept = new_world(), new(Percept)
    playback = Playback(Path(path), percept, world.rules)
    update = bind(update_world, world, percept, playback.sent)
    for new_cycle in playback.decisions():
        if new_cycle:
            update()
        yield world, percept


def replay_beliefs(path: Path) -> Iterator[BeliefRow]:
    for world, percept in replay_worlds(path):
        side, me, ball = int(world.frame), world.me, world.ball
        pos, ball_pos, ball_vel = (side * complex(v) for v in (me.pos, ball.pos, ball.vel))
        body = wrap(me.body + (180.0 if side == Side.RIGHT else 0.0))
        ball_state = (ball_pos.real, ball_pos.imag, ball_vel.real, ball_vel.imag)
        yield BeliefRow(int(percept.body.time), pos.real, pos.imag, float(body), *ball_state)
