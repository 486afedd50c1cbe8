"""Who played the ball in a match, and what came of each touch."""

from bisect import bisect_left
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..protocol.game_log import Play, State
from ..soccer.params import ServerParams
from ..soccer.pitch import HALF_LENGTH, TEAM_SIZE
from ..soccer.records import Ints

SHOT_MARGIN = 3.0  # a ball this far wide of a post was still a shot
SHORTEST_PASS = 3.0  # below this many metres, the ball was merely lost or nudged
BODY_COMMANDS = ("kick", "dash", "turn", "catch", "move", "tackle")
GOALS = ("goal_l", "goal_r")
REFEREE = -1  # in place of a player, where the whistle or the log's end stopped the ball

Flags = NDArray[np.bool_]


class Touch(NamedTuple):
    frame: int  # the first that shows its effect
    player: int
    kicked: bool

    @property
    def side(self) -> int:
        return self.player // TEAM_SIZE


class Outcome(Enum):
    KEPT = auto()
    COMPLETED = auto()
    LOST = auto()
    CONTESTED = auto()
    SHOT = auto()
    OWN_GOAL = auto()
    TACKLE = auto()  # and so none of the others, which are kicks


class Flight(NamedTuple):
    """The ball's way from one touch to the next."""

    touch: Touch
    following: Touch
    whistle: int  # the frame in which this passage of play was stopped
    outcome: Outcome

    @property
    def is_pass(self) -> bool:
        return self.outcome in (Outcome.COMPLETED, Outcome.LOST)


def players_of(side: int) -> slice:
    return slice(side * TEAM_SIZE, (side + 1) * TEAM_SIZE)


def forward(side: int) -> int:
    """The factor that turns the server's frame into one where the side attacks toward +x."""
    return 1 - 2 * side


def executed_commands(log: Play) -> dict[str, Flags]:
    """For each body command, by frame and player."""
    counters = {name: log.counters[name] for name in BODY_COMMANDS}
    return {name: np.diff(n, axis=0, prepend=n[:1]) > 0 for name, n in counters.items()}


def find_touches(log: Play, executed: dict[str, Flags]) -> list[Touch]:
    """Every kick, tackle and catch that reached the ball, in order.

    Within a cycle the team that had the ball comes first, so that neither end is favoured.
    """
    kicked = executed["kick"]
    tackled = executed["tackle"] & ~log.flagged(State.TACKLE_FAILED)
    caught = executed["catch"] & ~log.flagged(State.CATCH_FAILED)
    found = np.argwhere(kicked | tackled | caught).tolist()
    touches: list[Touch] = []
    first = 0  # of the present cycle's touches
    for frame, player in found:
        if touches and touches[-1].frame < frame:
            first = len(touches)
        right_had_it = first < len(touches) and first > 0 and touches[first - 1].side == 1
        touch = Touch(frame, player, bool(kicked[frame, player]))
        touches.insert(first if right_had_it else len(touches), touch)
    return touches


def follow_touches(log: Play, touches: list[Touch]) -> list[Flight]:
    """Of those that left the ball in play or in a goal."""
    stoppages = [*np.flatnonzero(log.mode != "play_on").tolist(), len(log.time)]
    flights = []
    for touch, following in pairwise([*touches, Touch(len(log.time), REFEREE, kicked=False)]):
        if _is_live(log, touch.frame):
            whistle = _next_whistle(log, stoppages, touch.frame)
            if following.frame > whistle:
                following = Touch(whistle, REFEREE, kicked=False)
            flights.append(Flight(touch, following, whistle, _outcome(log, touch, following)))
    return flights


def call_frames(log: Play, mode: str) -> Ints:
    """Those in which the referee changed to this mode."""
    called = log.mode == mode
    return np.flatnonzero(called[1:] & ~called[:-1]) + 1


def is_goal_bound(log: Play, side: int, ball: complex, velocity: complex, margin: float) -> bool:
    """Whether the ball, left alone, would cross the goal line within `margin` of the goal."""
    params = log.header.server_params
    start = forward(side) * ball
    path = forward(side) * velocity / (1 - params.get("ball_decay", ServerParams.ball_decay))
    if path.real <= max(HALF_LENGTH - start.real, 0.0):
        return False
    crossing = start.imag + path.imag * (HALF_LENGTH - start.real) / path.real
    return abs(crossing) <= params.get("goal_width", ServerParams.goal_width) / 2 + margin


def _is_live(log: Play, frame: int) -> bool:
    mode = log.mode[frame]
    if mode.startswith("goal_kick"):  # the kick itself, and not the one that gave it away
        return mode == log.mode[frame - 1]
    return mode == "play_on" or mode in GOALS


def _next_whistle(log: Play, stoppages: list[int], frame: int) -> int:
    """A goal kick keeps its mode until the ball has left the area, which is no whistle."""
    while frame < len(log.time) and log.mode[frame].startswith("goal_kick"):
        frame += 1
    return stoppages[bisect_left(stoppages, frame)]


def _outcome(log: Play, kick: Touch, following: Touch) -> Outcome:
    if not kick.kicked:
        return Outcome.TACKLE
    if following.player == kick.player:
        return Outcome.KEPT
    completed = following.side == kick.side
    if not completed and following.frame > kick.frame and _is_shot(log, kick):
        return Outcome.SHOT
    if log.mode[kick.frame] in GOALS:
        return Outcome.SHOT if _is_shot(log, kick) else Outcome.OWN_GOAL
    if abs(log.ball[following.frame - 1] - log.ball[kick.frame - 1]) < SHORTEST_PASS:
        return Outcome.CONTESTED
    received = completed and not log.mode[following.frame].startswith("offside")
    return Outcome.COMPLETED if received else Outcome.LOST


def _is_shot(log: Play, kick: Touch) -> bool:
    start = log.ball[kick.frame - 1]
    return is_goal_bound(log, kick.side, start, log.ball[kick.frame] - start, SHOT_MARGIN)
