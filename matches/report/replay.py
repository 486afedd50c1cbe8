"""A logged game, and the questions that several parts of the report ask about it."""

from collections import defaultdict
from typing import NamedTuple, cast

import numpy as np

from ...protocol.game_log import GameLog, State
from ...soccer.geometry import Vec
from ...soccer.params import MAX_PLAYER_TYPES, PlayerType, Rules
from ...soccer.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE
from ...soccer.records import Points, new_rows
from ..touches import (
    Flags,
    Flight,
    Touch,
    executed_commands,
    find_touches,
    follow_touches,
    forward,
    players_of,
)
from .reach import Runner, mark_meetings

HORIZON = 50  # cycles for which a ball is followed beyond the touch that stopped it
NEVER = 10**6
_OFFENCES = ("offside", "foul", "back_pass", "free_kick_fault", "catch_fault", "illegal_defense")
_RESTARTS = ("kick_in", "corner_kick", "goal_kick", "free_kick", "indirect_free_kick")


class Chase(NamedTuple):
    """Cycles count from the first frame of a flight."""

    path: Points  # as logged, and then as the ball would have rolled on while on the pitch
    able: Flags  # by player and cycle: could have met it there

    def earliest(self, players: slice | list[int], since: int = 0) -> int:
        cycles = np.flatnonzero(self.able[players, since:].any(axis=0))
        return since + int(cycles[0]) if len(cycles) else NEVER


class Replay:
    def __init__(self, log: GameLog, rules: Rules) -> None:
        self.log, self.rules = log, rules
        self.executed = executed_commands(log)
        self.touches = find_touches(log, self.executed)
        self.flights = follow_touches(log, self.touches)
        self.present = log.flagged(State.PRESENT) & ~log.flagged(State.RED_CARD)
        self.goalie = log.flagged(State.GOALIE)
        self._types = log.type_id.clip(0, MAX_PLAYER_TYPES - 1)
        self._frozen = log.flagged(State.TACKLE | State.TACKLE_FAILED | State.FOULED)
        self._by_frame: dict[int, list[Touch]] = defaultdict(list)
        for touch in self.touches:
            self._by_frame[touch.frame].append(touch)
        self._chases: dict[Touch, Chase] = {}

    def ball_before(self, frame: int, side: int) -> Vec:
        """Where it lay for a touch or a call that shows in this frame, in the side's frame."""
        return forward(side) * complex(self.log.ball[frame - 1])

    def cycle(self, touch: Touch) -> int:
        """When the player had the ball at its foot."""
        return int(self.log.time[touch.frame - 1])

    def kind(self, touch: Touch) -> PlayerType:
        return self.rules.types[self._types[touch.frame, touch.player]]

    def is_duel(self, touch: Touch) -> bool:
        """Whether both teams played the ball in that cycle."""
        return len({other.side for other in self._by_frame[touch.frame]}) > 1

    def is_tackle(self, frame: int, side: int) -> bool:
        players = [touch.player for touch in self._by_frame[frame] if touch.side == side]
        return any(self.executed["tackle"][frame, player] for player in players)

    def call(self, whistle: int) -> str:
        """The mode that play stopped in."""
        return str(self.log.mode[whistle]) if whistle < len(self.log.mode) else "time_over"

    def awarded_to(self, whistle: int) -> int | None:
        """The side that got a set piece out of the call."""
        call = self.call(whistle)
        if not call.startswith(_OFFENCES + _RESTARTS):
            return None
        return int(call.endswith("_r") != call.startswith(_OFFENCES))

    def is_offence(self, whistle: int) -> bool:
        return self.call(whistle).startswith(_OFFENCES)

    def chase(self, flight: Flight) -> Chase:
        if flight.touch not in self._chases:
            path = self._path(flight)
            able = np.zeros((2 * TEAM_SIZE, len(path)), np.bool_)
            mark_meetings(self.rules, self._runners(flight.touch), path, able)
            self._chases[flight.touch] = Chase(path, able)
        return self._chases[flight.touch]

    def _path(self, flight: Flight) -> Points:
        first = flight.touch.frame
        last = max(first, flight.following.frame - 1)
        steps = self.log.ball_velocity[last] * self.rules.server.ball_decay ** np.arange(HORIZON)
        rolled = self.log.ball[last] + steps.cumsum()
        inside = (abs(rolled.real) <= HALF_LENGTH) & (abs(rolled.imag) <= HALF_WIDTH)
        return np.concatenate([self.log.ball[first : last + 1], rolled[inside]])

    def _runners(self, touch: Touch) -> list[Runner]:
        log, frame = self.log, touch.frame
        runners = cast(np.ndarray, new_rows(Runner, 2 * TEAM_SIZE))
        runners["present"], runners["may_catch"] = self.present[frame], self.goalie[frame]
        runners["may_catch"][players_of(touch.side)] = False  # that would be a back pass
        runners["type_id"] = self._types[frame]
        runners["frozen"] = self._frozen[frame : frame + HORIZON].cumprod(axis=0).sum(axis=0)
        runners["pos"], runners["vel"] = log.position[frame], log.velocity[frame]
        runners["body"] = log.body[frame]
        return cast(list[Runner], runners)
