"""A program in a person's seat: it gives composite commands by rules, as sloppily as is asked."""

from typing import Annotated

from ...soccer.chance import Dice, happens, normal
from ...soccer.compiled import compiled
from ...soccer.copying import copy_record
from ...soccer.geometry import Vec, length
from ...soccer.pitch import THEIR_GOAL
from ...soccer.records import Floats
from ..world.beliefs import World
from ..world.questions import nearest_opponent
from .orders import Order
from .vocabulary import ATTRIBUTES, Main, describe

# Like a person, it sees more than the nine attributes that the trees are given.
CUES = (*ATTRIBUTES, "ballX", "ballY", "ballSpeed", "goalDistance", "pressure", "offsideGap")
MAX_RULES = 16
CLICK_ERROR = 6.0  # metres of standard deviation at an inconsistency of 1
CLICKS_A_CYCLE = 0.1  # while the same rule holds
_CUE_COUNT, _FIRST_EXTRA = len(CUES), len(ATTRIBUTES)


class Rule:
    above: Annotated[Floats, _CUE_COUNT]  # -inf and inf where a cue does not matter
    below: Annotated[Floats, _CUE_COUNT]
    order: Order


class Script:
    count: int
    rules: Annotated[list[Rule], MAX_RULES]
    inconsistency: float  # from 0 up to 1
    following: int = MAX_RULES  # the rule behind the last click
    miss: Vec  # of that click
    cues: Annotated[Floats, _CUE_COUNT]


@compiled
def _read_cues(world: World, cues: Floats) -> None:
    describe(world, cues)
    ball, pos = world.ball, world.me.pos
    pressure = length(nearest_opponent(world, ball.pos))
    gap = world.offside_line - pos.real
    extras = ball.pos.real, ball.pos.imag, length(ball.vel), length(THEIR_GOAL - pos), pressure, gap
    for i in range(len(extras)):
        cues[_FIRST_EXTRA + i] = extras[i]


@compiled
def _holds(rule: Rule, cues: Floats) -> bool:
    """A test of something unknown fails."""
    for i in range(_CUE_COUNT):
        tested = rule.above[i] > -1e9 or rule.below[i] < 1e9
        if tested and not rule.above[i] < cues[i] < rule.below[i]:
            return False
    return True


@compiled
def consult(script: Script, world: World, dice: Dice, order: Order) -> None:
    """Give the order of the first rule that holds, unless the demonstrator is slow to react."""
    if happens(dice, script.inconsistency):
        return
    _read_cues(world, script.cues)
    for i in range(script.count):
        if _holds(script.rules[i], script.cues):
            if i != script.following or happens(dice, CLICKS_A_CYCLE):
                error = CLICK_ERROR * script.inconsistency
                script.following, script.miss = i, Vec(normal(dice, error), normal(dice, error))
            copy_record(order, script.rules[i].order)
            order.point += script.miss
            return
    order.verb = Main.WAIT
