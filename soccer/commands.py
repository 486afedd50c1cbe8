"""What a player or a coach asks of the server in one cycle."""

from enum import IntEnum
from typing import Annotated

from .compiled import compiled
from .geometry import Vec
from .pitch import TEAM_SIZE
from .records import Bytes

SPEECH_LIMIT = 16
KEEP = -1  # leave a setting as it is


class Act(IntEnum):
    """The body command; the server takes one a cycle."""

    NONE = 0
    DASH = 1
    TWO_LEG_DASH = 2
    TURN = 3
    KICK = 4
    TACKLE = 5
    CATCH = 6
    MOVE = 7


class View(IntEnum):
    """The value is the number of cycles between sights."""

    NARROW = 1
    NORMAL = 2
    WIDE = 3


class Arm(IntEnum):
    STILL = 0
    POINT = 1
    LOWER = 2


class Speech:
    length: int  # 0 is silence
    text: Annotated[Bytes, SPEECH_LIMIT]


class Command:
    act: int
    power: float  # of a kick or a dash; of the left leg in a two-leg dash
    direction: float  # from the body; the moment of a turn
    right_power: float
    right_direction: float
    foul: bool
    destination: Vec  # of a move, in the team's frame
    neck_turn: float
    view_width: int = KEEP
    focus_distance_change: float
    focus_direction_change: float
    attention: int = KEEP  # the teammate to listen to, 11 more for an opponent, or 0 for anyone
    speech: Speech
    arm: int
    point_distance: float
    point_direction: float  # from the face


class CoachOrders:
    new_types: Annotated[list[int], TEAM_SIZE] = KEEP  # type: ignore[assignment]
    announce: bool  # whether to tell the team `opponent_types`
    opponent_types: Annotated[list[int], TEAM_SIZE]


@compiled
def clear_command(command: Command) -> None:
    command.act = Act.NONE
    command.power = command.direction = command.right_power = command.right_direction = 0.0
    command.foul = False
    command.destination = 0j
    command.neck_turn = command.focus_distance_change = command.focus_direction_change = 0.0
    command.view_width = command.attention = KEEP
    command.speech.length = 0
    command.arm = Arm.STILL
    command.point_distance = command.point_direction = 0.0
