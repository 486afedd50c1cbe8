"""The paper's nine attributes (its Table 1) and 63 labels (its Table 2)."""

import math
from enum import IntEnum

from ...learning.observations import Vocabulary
from ...learning.taxonomy import taxonomy
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, bearing, clamp, length, wrap
from ...soccer.pitch import THEIR_GOAL
from ...soccer.records import Floats
from ..world.beliefs import World
from ..world.questions import ball_is_lost, nearest_opponent, nearest_teammate

ATTRIBUTES = (
    "myX",
    "myY",
    "myBodyAngle",
    "ballDirection",
    "ballDistance",
    "opponentDirection",
    "opponentDistance",
    "teammateDirection",
    "teammateDistance",
)
WIDEST, STEP = 90, 10  # degrees from the body
ANGLES = range(-WIDEST, WIDEST + 1, STEP)
DIRECTIONS = len(ANGLES)
OUT_OF_SIGHT = 150.0  # metres; `nearest_opponent` answers with more when it knows of nobody

CLASSES = taxonomy(
    {
        **{name: [f"{name}{angle}" for angle in ANGLES] for name in ("kick", "dash", "drib")},
        "Shoot": ["ShootTop", "ShootMid", "ShootBot"],
        "Wait": None,
        "Auto": None,
        "Keep": None,
    }
)
PAPER = Vocabulary("paper", ATTRIBUTES, tuple(CLASSES.labels))


class Main(IntEnum):
    """The seven main classes. The value is the first label of each."""

    KICK = 0
    DASH = DIRECTIONS
    DRIBBLE = 2 * DIRECTIONS
    SHOOT = 3 * DIRECTIONS
    WAIT = 3 * DIRECTIONS + 3
    AUTO = 3 * DIRECTIONS + 4
    KEEP = 3 * DIRECTIONS + 5


@compiled
def aimed_label(main: int, angle: float) -> int:
    """The subclass of kick, dash or drib nearest to a direction from the body."""
    return main + math.floor((clamp(angle, -WIDEST, WIDEST) + WIDEST) / STEP + 0.5)


@compiled
def label_angle(label: int) -> float:
    return float(label % DIRECTIONS * STEP - WIDEST)


@compiled
def angle_to(world: World, offset: Vec) -> float:
    return wrap(bearing(offset) - world.me.body)


@compiled
def _direction_and_distance(world: World, offset: Vec, known: bool) -> tuple[float, float]:
    if known and length(offset) < OUT_OF_SIGHT:
        return angle_to(world, offset), length(offset)
    return math.nan, math.nan


@compiled
def describe(world: World, row: Floats) -> None:
    """Write the nine attributes at the start of `row`; NaN for what the player has lost."""
    pos = world.me.pos
    row[0], row[1], row[2] = pos.real, pos.imag, angle_to(world, THEIR_GOAL - pos)
    row[3], row[4] = _direction_and_distance(world, world.ball.pos - pos, not ball_is_lost(world))
    row[5], row[6] = _direction_and_distance(world, nearest_opponent(world, pos), True)
    row[7], row[8] = _direction_and_distance(world, nearest_teammate(world, pos), True)
