"""Composite commands, such as "dribble to this point", and their labels, cycle by cycle.

The player carries out the label and not the order, so a row records just what was done.
"""

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, length, unit
from ..world.beliefs import World
from ..world.questions import nearest_opponent
from .actions import shot_target
from .vocabulary import STEP, WIDEST, Main, aimed_label, angle_to

ARRIVED = 1.5  # metres

VERBS = {main.name.lower(): main for main in Main}
POINTED = (Main.KICK, Main.DASH, Main.DRIBBLE)


class Order:
    verb: int = Main.WAIT
    point: Vec
    pointed: bool  # a shot may leave the choice of side to the player


@compiled
def _shot(world: World, order: Order) -> int:
    """The target nearest to the point, or else the one whose path is clearest of the goalie."""
    ball = world.ball.pos
    goalie = nearest_opponent(world, shot_target(world, Main.SHOOT + 1))
    goalie += shot_target(world, Main.SHOOT + 1) - ball
    best, most = 0, -1e9
    for side in range(3):
        target = shot_target(world, Main.SHOOT + side)
        clearance = along(unit(goalie), unit(target - ball)).imag
        merit = -length(target - order.point) if order.pointed else abs(clearance)
        if merit > most:
            best, most = side, merit
    return Main.SHOOT + best


@compiled
def label_for(world: World, order: Order) -> int:
    """This cycle's label. An order that has been fulfilled gives way to wait or keep."""
    verb, offset = order.verb, order.point - world.me.pos
    if verb == Main.DASH and length(offset) < ARRIVED:
        order.verb = Main.WAIT
    elif verb == Main.DRIBBLE and length(offset) < ARRIVED:
        order.verb = Main.KEEP
    elif verb == Main.DASH or verb == Main.DRIBBLE:
        return aimed_label(verb, angle_to(world, offset))
    elif verb == Main.SHOOT:
        return _shot(world, order)
    elif verb == Main.KICK:
        angle = angle_to(world, order.point - world.ball.pos)
        behind = abs(angle) > WIDEST + STEP / 2  # no kick goes there, so turn with the ball
        return aimed_label(Main.DRIBBLE if behind else Main.KICK, angle)
    return order.verb


@compiled
def note_release(order: Order) -> None:
    """A kick or a shot is fulfilled once the ball has left."""
    if order.verb == Main.KICK or order.verb == Main.SHOOT:
        order.verb = Main.WAIT
