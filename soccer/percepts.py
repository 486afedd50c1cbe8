"""What the server tells a player, as it tells it: no filtering and no change of frame.

The UDP client fills these from messages, and the built-in simulator fills them directly.
"""

from enum import IntEnum
from typing import Annotated

from .commands import Speech, View
from .geometry import Vec
from .pitch import LANDMARK_COUNT, TEAM_SIZE

UNKNOWN_TYPE = -1


class Card(IntEnum):
    NONE = 0
    YELLOW = 1
    RED = 2


class BodySense:
    time: int
    view_width: int = View.NORMAL
    stamina: float
    effort: float
    capacity: float
    speed: float
    speed_direction: float  # from the face, truncated
    neck: float  # truncated
    kicks: int
    dashes: int
    turns: int
    says: int
    neck_turns: int
    catches: int
    moves: int
    view_changes: int
    focus_changes: int
    tackles: int
    attention: int  # the teammate listened to, or 0
    tackle_freeze: int  # cycles left
    foul_freeze: int
    hit_ball: bool
    hit_player: bool
    hit_post: bool
    card: int
    focus_distance: float
    focus_direction: float
    arm_movable: int  # in so many cycles
    arm_expires: int
    arm_distance: float
    arm_direction: float  # from the face, truncated
    points: int
    attentions: int
    attention_opponent: int  # the opponent listened to, or 0


class SeenMark:
    """A landmark or a line, by its index in LANDMARK_NAMES or LINE_NAMES."""

    index: int
    distance: float
    direction: float


class SeenObject:
    """The ball or a player. Directions are from the face."""

    distance: float
    direction: float
    detailed: bool  # whether the changes, and a player's number, body and head, are given
    distance_change: float
    direction_change: float
    side: int  # NEITHER for a player who is only felt, close behind
    number: int  # 0 if too far to read
    goalie: bool
    body: float
    head: float
    kicking: bool
    tackling: bool
    pointing: bool
    point_direction: float


class Sight:
    fresh: bool
    landmark_count: int  # the nameless ones close behind are left out
    landmarks: Annotated[list[SeenMark], LANDMARK_COUNT]
    line_count: int
    lines: Annotated[list[SeenMark], 4]
    ball_seen: bool
    ball: SeenObject
    player_count: int
    players: Annotated[list[SeenObject], 2 * TEAM_SIZE]  # in the server's order


class Hearing:
    """The one teammate heard this cycle."""

    fresh: bool
    speaker: int
    direction: float  # from the body
    speech: Speech


class Calls:
    """Everything that the referee has announced so far. Pairs are by `side_index`."""

    mode: int
    side: int
    mode_changes: int  # counts repeats of a mode too
    caught: bool  # this free kick is a goalie's, with the ball in hand
    goals: Annotated[list[int], 2]
    halves_played: int
    penalty_end: int  # the side whose goal the shoot-out uses
    penalties_taken: Annotated[list[int], 2]
    penalties_scored: Annotated[list[int], 2]
    cards: Annotated[list[int], 2 * TEAM_SIZE]  # left 1 to 11, then right


class ExactPlayer:
    present: bool
    goalie: bool
    pos: Vec
    vel: Vec
    body: float
    neck: float


class Snapshot:
    """Exact positions in the server's frame: a coach's `see_global`, or a player's `fullstate`."""

    fresh: bool
    time: int
    ball_pos: Vec
    ball_vel: Vec
    players: Annotated[list[ExactPlayer], 2 * TEAM_SIZE]  # left 1 to 11, then right


class Percept:
    """A player's input. The transport sets the `fresh` flags, and a decision clears them."""

    side: int
    number: int
    goalie_number: int = 1  # who keeps our goal, as far as this player knows; 0 for unknown
    two_legs: bool  # the server takes two-leg dashes
    gaussian: bool  # the server has acknowledged Gaussian vision
    cycle: int  # counts body senses, because the server's time stands still in stoppages
    body: BodySense
    sight: Sight
    hearing: Hearing
    calls: Calls
    fullstate: Snapshot
    our_types: Annotated[list[int], TEAM_SIZE]
    their_types: Annotated[list[int], TEAM_SIZE]  # UNKNOWN_TYPE from a change until the coach tells


class CoachPercept:
    side: int
    snapshot: Snapshot
    calls: Calls
    our_types: Annotated[list[int], TEAM_SIZE]
    their_changes: Annotated[list[int], TEAM_SIZE]  # counts each opponent's changes of type
