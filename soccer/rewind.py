"""Going back and forth through a repeatable run whose whole state is in a few records."""

from collections.abc import Callable, Sequence

import numpy as np

from .records import raw_bytes

MARK_EVERY = 200  # steps

_Changes = tuple[np.ndarray, np.ndarray]  # which words differ from the start, and their values


class Rewinder:
    """`step(n)` takes the records from position n to n + 1, and always in the same way."""

    def __init__(self, records: Sequence[object], step: Callable[[int], None]) -> None:
        self._step, self._position = step, 0
        self._words = [raw_bytes(record).view(np.uint64) for record in records]
        self._starts = [words.copy() for words in self._words]
        self._marks = [self._changes()]

    def seek(self, position: int) -> None:
        mark = min(position // MARK_EVERY, len(self._marks) - 1)
        if not mark * MARK_EVERY <= self._position <= position:
            self._restore(mark)
        while self._position < position:
            self._step(self._position)
            self._position += 1
            if self._position == len(self._marks) * MARK_EVERY:
                self._marks.append(self._changes())

    def forget_after(self, position: int) -> None:
        """The step from there has changed."""
        del self._marks[position // MARK_EVERY + 1 :]
        if self._position > position:
            self._restore(len(self._marks) - 1)

    def _changes(self) -> list[_Changes]:
        """Most of a mind is tables that hardly change."""
        changes = []
        for words, start in zip(self._words, self._starts, strict=True):
            changed = np.flatnonzero(words != start).astype(np.uint32)
            changes.append((changed, words[changed]))
        return changes

    def _restore(self, mark: int) -> None:
        for index, (changed, values) in enumerate(self._marks[mark]):
            self._words[index][:] = self._starts[index]
            self._words[index][changed] = values
        self._position = mark * MARK_EVERY
