"""Why a player did what it did."""

from enum import IntEnum, auto
from typing import Annotated

from ..soccer.compiled import compiled
from ..soccer.geometry import Vec

TRACE_LIMIT = 32


class Reason(IntEnum):
    UNEXPLAINED = 0  # a user's stage that gave no reason
    FROZEN = auto()
    MATCH_OVER = auto()
    SEARCH_FOR_BALL = auto()
    # On the ball
    SHOOT = auto()
    PASS = auto()
    THROUGH_PASS = auto()
    DRIBBLE = auto()
    HOLD = auto()
    TURN_WITH_BALL = auto()
    CLEAR = auto()
    # Off it
    INTERCEPT = auto()
    RECEIVE_PASS = auto()
    TACKLE = auto()
    LEARNED_POSITION = auto()
    FORMATION_POSITION = auto()
    BLOCK = auto()
    PRESS = auto()
    COVER = auto()
    MARK = auto()
    # In goal
    CATCH = auto()
    SAVE = auto()
    SWEEP = auto()
    CLOSE_DOWN = auto()
    GUARD_GOAL = auto()
    CARRY_BALL = auto()
    # Stoppages
    LINE_UP = auto()
    GO_TO_RESTART = auto()
    WAIT_FOR_TEAMMATES = auto()
    KEEP_DISTANCE = auto()
    WAIT_FOR_PENALTY = auto()


class Weighed:
    reason: int
    target: Vec
    player: int  # the receiver, or the opponent marked; 0 if there is none
    chance: float
    value: float  # goals on the ball, Q off it, and otherwise the skill's own score


class Trace:
    reason: int
    target: Vec
    count: int
    options: Annotated[list[Weighed], TRACE_LIMIT]


@compiled
def weigh(trace: Trace, reason: int, target: Vec, player: int, chance: float, value: float) -> None:
    if trace.count < TRACE_LIMIT:
        option = trace.options[trace.count]
        option.reason, option.target, option.player = reason, target, player
        option.chance, option.value = chance, value
        trace.count += 1


@compiled
def conclude(trace: Trace, reason: int, target: Vec) -> None:
    trace.reason, trace.target = reason, target
    if trace.count == 0:
        weigh(trace, reason, target, 0, 1.0, 0.0)
