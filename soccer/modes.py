"""Sides and play modes."""

from enum import IntEnum

from .compiled import compiled


class Side(IntEnum):
    """The value is the sign that turns the server's frame into the team's, and back."""

    LEFT = 1
    NEITHER = 0
    RIGHT = -1


class Mode(IntEnum):
    """A play mode without its side: the server's name is the lower-case one plus `_l` or `_r`."""

    BEFORE_KICK_OFF = 0
    TIME_OVER = 1
    PLAY_ON = 2
    DROP_BALL = 3
    # The side takes the kick.
    KICK_OFF = 4
    KICK_IN = 5
    FREE_KICK = 6
    CORNER_KICK = 7
    GOAL_KICK = 8
    INDIRECT_FREE_KICK = 9
    # The side scored.
    GOAL = 10
    # The side offended, and the other one gets a free kick.
    OFFSIDE = 11
    FOUL_CHARGE = 12
    FOUL_PUSH = 13
    BACK_PASS = 14
    FREE_KICK_FAULT = 15
    CATCH_FAULT = 16
    ILLEGAL_DEFENSE = 17
    # The side shoots.
    PENALTY_SETUP = 18
    PENALTY_READY = 19
    PENALTY_TAKEN = 20
    PENALTY_MISS = 21
    PENALTY_SCORE = 22


@compiled
def side_index(side: int) -> int:
    """0 for the left team and 1 for the right, for arrays that hold both."""
    return 0 if side == Side.LEFT else 1


@compiled
def is_restart(mode: int) -> bool:
    return Mode.KICK_OFF <= mode <= Mode.INDIRECT_FREE_KICK


@compiled
def is_offence(mode: int) -> bool:
    return Mode.OFFSIDE <= mode <= Mode.ILLEGAL_DEFENSE


@compiled
def is_shoot_out(mode: int) -> bool:
    return mode >= Mode.PENALTY_SETUP
