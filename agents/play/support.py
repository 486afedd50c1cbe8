"""How useful a player would be to the holder, standing at some point, and what running costs."""

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, clamp, length
from ..on_ball.prospects import PASS_PACE
from ..on_ball.worth import free_run, place_value, possession_value
from ..world.beliefs import World

SUPPORT_RANGE = 36.0  # metres from the ball, beyond which a player expects no pass
STILL_USEFUL = 0.6  # a pass that keeps this share of the ball's worth has some promise
TYPICAL_WORTH = 0.15  # goals


@compiled
def in_support(world: World, home: Vec) -> bool:
    return length(home - world.race.focus) < SUPPORT_RANGE


@compiled
def promise(world: World, tactics: Tactics, point: Vec) -> float:
    """What a pass that got there would add to the state value, as a share of it or thereabouts."""
    ball = world.race.focus
    worth = place_value(tactics, ball)
    run = free_run(world, point, length(point - ball) / PASS_PACE)
    added = possession_value(tactics, point, run) - STILL_USEFUL * worth
    return max(added, 0.0) / (0.5 * (worth + TYPICAL_WORTH) + 0.02)


@compiled
def tiredness(world: World) -> float:
    """From 0 when fresh to 1 at the stamina where recovery starts to decay."""
    server = world.rules.server
    spent = 1.0 - world.me.stamina / server.stamina_max
    return clamp(spent / max(1.0 - server.recover_dec_thr, 0.01), 0.0, 1.0)
