"""Plays a bout again, to show a player's mind in a frame that has passed."""

from collections import defaultdict
from collections.abc import Callable

from ..soccer.rewind import Rewinder
from .bouts import Bout, Word


class Rerun:
    """A second copy of a bout in process, which is told the same and can go back and forth."""

    def __init__(self, twin: Bout, words: dict[int, list[Word]] | None = None) -> None:
        self._twin, self._words = twin, {} if words is None else words
        self.rewinder = Rewinder(twin.records, self._step)

    def after(self, frame: int) -> Bout:
        """The bout, once its players have decided what to do in that frame."""
        self.rewinder.seek(frame + 1)
        return self._twin

    def _step(self, frame: int) -> None:
        for word in self._words.get(frame, ()):
            self._twin.tell(word)
        self._twin.step()
        self._twin.harvest(abandoned=True)


class Diary:
    """What people said in each frame of a bout, so that it can be run again when asked why."""

    def __init__(self, make_twin: Callable[[], Bout]) -> None:
        self._make_twin = make_twin
        self._words: dict[int, list[Word]] = defaultdict(list)
        self._rerun: Rerun | None = None

    def note(self, frame: int, word: Word) -> None:
        self._words[frame].append(word)
        if self._rerun:
            self._rerun.rewinder.forget_after(frame)

    def after(self, frame: int) -> Bout:
        self._rerun = self._rerun or Rerun(self._make_twin(), self._words)
        return self._rerun.after(frame)
