"""The coach's register: he sees who is in the match, and tells the players, who cannot."""

from collections import Counter
from typing import Any

from ...protocol.coaching import announce_absence, announce_roll, announce_types
from ...soccer.modes import Mode, Side
from ...soccer.percepts import UNKNOWN_TYPE, Card, CoachPercept
from ...soccer.pitch import TEAM_SIZE
from ..coach.mind import SAFE_CYCLES
from ..world.whistle import CLOCK_STOPPED
from .attendance import Attendance

TELLINGS = 3  # of each roll, since any one may be lost
PAUSE = 3  # cycles between them
MOST_MESSAGES = 60  # of the 128 that a coach has for a match
RATION_CYCLES = 300  # in play he may send one message of each of these kinds in so many:
KINDS_IN_PLAY = ("info", "advice")

_Roll = tuple[int, tuple[int, ...]]  # the goalie's number, and each player's type


class Register:
    def __init__(self, percept: CoachPercept) -> None:
        first = 0 if percept.side == Side.LEFT else TEAM_SIZE
        self._players: Any = percept.snapshot.players[first : first + TEAM_SIZE]
        self._attendance = Attendance(self._players)
        self._types, self._cards = percept.our_types, percept.calls.cards[first:]
        self._snapshot, self._calls = percept.snapshot, percept.calls
        self._roll: _Roll = (0, ())
        self._absent: set[int] = set()  # as far as the players have been told
        self._tellings = self._pause = self._said = 0
        self._urgent = self._newcomer = False
        self._mode_changes = self._mode_age = 0
        self._refused_in = -1  # a stoppage, by `mode_changes`
        self._rations: Counter[int] = Counter()

    def review(self, opponent_types: list[int]) -> list[str]:
        """Call it on each snapshot. Gives what to say."""
        playing = bool(self._calls.mode == Mode.PLAY_ON)
        missing = self._attendance.missing(complex(self._snapshot.ball_pos) if playing else None)
        if playing:
            return self._warn(missing) if missing else []
        changes = self._calls.mode_changes
        self._mode_age = self._mode_age + 1 if changes == self._mode_changes else 0
        self._mode_changes, self._pause = changes, self._pause - 1
        if self._snapshot.time > 0 or not missing:  # until then they are still arriving
            self._call_roll(missing)
        return self._tell_roll(opponent_types) if self._may_speak() else []

    def postpone(self) -> None:
        """The server refused the roll, as play had resumed. Tell it at the next stoppage."""
        self._tellings, self._refused_in = TELLINGS, self._mode_changes

    def _call_roll(self, missing: set[int]) -> None:
        keepers = {int(i) + 1 for i in self._players["goalie"].nonzero()[0]} - missing
        types = [UNKNOWN_TYPE if i + 1 in missing else int(t) for i, t in enumerate(self._types)]
        roll = min(keepers, default=0), tuple(types)
        if roll != self._roll:
            self._newcomer = bool(self._absent - missing)
            self._urgent = bool(missing or self._absent) or (self._urgent and self._tellings > 0)
            self._roll, self._absent, self._tellings = roll, missing, TELLINGS
            self._pause = 0 if self._urgent else PAUSE

    def _may_speak(self) -> bool:
        """Words that arrive after play resumes are refused, so routine ones await a long stop."""
        if not self._tellings or self._pause > 0 or self._said >= MOST_MESSAGES:
            return False
        if self._refused_in == self._mode_changes:
            return False
        early = self._mode_age < SAFE_CYCLES or self._snapshot.time == 0
        return self._urgent or (early and self._calls.mode in CLOCK_STOPPED)

    def _tell_roll(self, opponent_types: list[int]) -> list[str]:
        texts = [announce_roll(*self._roll)]
        if self._newcomer:
            texts.append(announce_types(opponent_types))
        self._tellings, self._pause, self._said = self._tellings - 1, PAUSE, self._said + len(texts)
        return texts

    def _warn(self, missing: set[int]) -> list[str]:
        """The referee has told everyone of a red card. Other news reaches them 50 cycles late."""
        news = {n for n in missing - self._absent if self._cards[n - 1] != Card.RED}
        window = int(self._snapshot.time) // RATION_CYCLES
        if not news or self._rations[window] == len(KINDS_IN_PLAY):
            return []
        kind = KINDS_IN_PLAY[self._rations[window]]
        self._rations[window] += 1
        self._absent, self._roll = self._absent | news, (0, ())
        return [announce_absence(kind, sorted(self._absent))]
