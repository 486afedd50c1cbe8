"""A recorded player's mind at any decision, in any order."""

import zlib
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import numpy as np

from ...soccer.compiled import bind
from ...soccer.errors import RegistaError
from ...soccer.records import raw_bytes
from ...soccer.rewind import Rewinder
from ..brain import think
from ..team import Team
from .playback import Playback, recorded_shirt


class Hindsight:
    """The transcript is read once, and no further than is asked for."""

    def __init__(self, transcript: Path, team: Team) -> None:
        self.team, shirt = team, recorded_shirt(transcript)
        self.mind, reader = team.new_mind(shirt), team.new_mind(shirt)
        self._playback = Playback(transcript, reader.percept, reader.world.rules)
        self._unread = filter(None, self._playback.decisions())
        self._inputs: list[bytes] = []
        self._by_time: dict[int, list[int]] = defaultdict(list)
        self._time = -1
        self._given = (reader.percept, reader.world.rules, self._playback.sent)
        self._taken = (self.mind.percept, self.mind.world.rules, self.mind.command)
        self._think = bind(think, self.mind, team.playbook)
        self._rewinder = Rewinder([self.mind], self._decide)

    def seek(self, cycle: int, stopped: int = 0) -> None:
        """Leave `mind` just after that decision, or the last one before the clock moved on."""
        while self._time <= cycle and next(self._unread, False):
            self._note_inputs()
        if not (decisions := self._by_time.get(cycle)):
            raise RegistaError(f"{self._playback.path.name} has no decision at cycle {cycle}")
        self._rewinder.seek(decisions[min(stopped, len(decisions) - 1)] + 1)

    def _note_inputs(self) -> None:
        percept = self._given[0]
        self._time = int(percept.body.time)
        self._by_time[self._time].append(len(self._inputs))
        self._inputs.append(zlib.compress(np.concatenate([*map(raw_bytes, self._given)]).data, 1))
        percept.sight.fresh = percept.hearing.fresh = percept.fullstate.fresh = False

    def _decide(self, index: int) -> None:
        inputs = np.frombuffer(zlib.decompress(self._inputs[index]), np.uint8)
        for record in map(raw_bytes, self._taken):
            record[:], inputs = inputs[: len(record)], inputs[len(record) :]
        with suppress(Exception):  # it cost the player that cycle and no more
            self._think()
