"""The results of a run's matches. They are all that it needs to be taken up again."""

import zlib
from collections.abc import Sequence
from contextlib import closing

import numpy as np

from ...learning.checkpoint import Checkpoint
from ...matches.workers import Workers
from ...soccer.errors import RegistaError
from ...soccer.records import Ints
from ..self_play import Schedule
from .trials import TrainingGround, Trial, play_trial


class Scorebook:
    def __init__(self, ground: TrainingGround, schedule: Schedule, checkpoint: Checkpoint) -> None:
        self._ground, self._schedule, self._checkpoint = ground, schedule, checkpoint

    def margins(self, page: str, trials: Sequence[Trial]) -> Ints:
        """Plays those of the trials that the page does not hold yet, and saves after each."""
        notes = {"trials": zlib.crc32(repr(trials).encode())}
        arrays, noted = self._checkpoint.load(page) or ({"margins": np.zeros(0, np.int64)}, notes)
        if noted["trials"] != notes["trials"]:
            raise RegistaError(
                f"cannot resume {self._checkpoint.folder}: this machine's arithmetic or libraries "
                "draw other candidates than those that played"
            )
        margins = arrays["margins"].tolist()
        self._schedule.count_played(len(margins))
        if waiting := trials[len(margins) :]:
            workers = Workers(self._schedule.jobs, self._schedule.ray)
            with closing(workers.map(play_trial, self._ground, waiting)) as results:
                for margin in results:
                    margins.append(margin)
                    self._checkpoint.save({"margins": np.array(margins, np.int64)}, notes, page)
                    self._schedule.on_match()
        return np.array(margins)
