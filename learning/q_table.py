"""One sparse Q-table for every module of every learner, and the one Q update.

A team shares the stored values. Each player keeps what it learns in a match as lessons of its
own, which come before them.
"""

from typing import Annotated

from ..soccer.compiled import compiled, inlined
from ..soccer.prefetching import prefetch

MAX_STATE = 1020  # of one element
ELEMENTS_SHIFT = 52  # a key's high bits say which elements its module sees
STORED_SLOTS, LESSON_SLOTS = 262_139, 4_093  # primes, so that any stride visits every slot
MAX_STORED, MAX_LESSONS = 3 * STORED_SLOTS // 4, 3 * LESSON_SLOTS // 4
_FOLD = 2**ELEMENTS_SHIFT - 47  # a prime


class Entry:
    key: int  # 0 in an empty slot
    q: float
    visits: float


class Lesson:
    key: int
    q: float
    visits: float  # the stored ones included
    samples: float  # in this match
    targets: float  # their sum, for pooling


class Stored:
    initial_q: float
    entries: Annotated[list[Entry], STORED_SLOTS]


class Lessons:
    count: int
    entries: Annotated[list[Lesson], LESSON_SLOTS]


@compiled
def key_of(elements: int, action: int, states: list[int]) -> int:
    """Of the module that sees the states whose bits are set in `elements`."""
    folded, left, element = action, elements, 0
    while left:
        if left & 1:
            folded = (folded * (MAX_STATE + 1) + states[element]) % _FOLD
        left, element = left >> 1, element + 1
    return elements << ELEMENTS_SHIFT | folded


@inlined
def _slot(entries: list[Entry] | list[Lesson], key: int) -> int:
    """The key's own, or the empty one that it would take."""
    slot = key % len(entries)
    while entries[slot].key != key and entries[slot].key != 0:
        slot = (slot + 1 + key % (len(entries) - 2)) % len(entries)
    return slot


@compiled
def store(stored: Stored, entries: list[Entry]) -> None:
    for entry in entries:
        stored.entries[_slot(stored.entries, entry.key)] = entry


@compiled
def call_up(lessons: Lessons, key: int) -> None:
    """Ahead of `q_value`, so that many look-ups wait for memory at once."""
    prefetch(lessons.entries[key % LESSON_SLOTS])


@inlined
def q_value(stored: Stored, lessons: Lessons, key: int) -> float:
    lesson = lessons.entries[_slot(lessons.entries, key)]
    if lesson.key:
        return lesson.q
    entry = stored.entries[_slot(stored.entries, key)]
    return entry.q if entry.key else stored.initial_q


@compiled
def update_q(stored: Stored, lessons: Lessons, key: int, target: float, rate: float) -> None:
    """Equation 1, whose target is R + gamma max Q. A rate of 0 means 1/visits."""
    lesson = lessons.entries[_slot(lessons.entries, key)]
    if not lesson.key:
        if lessons.count == MAX_LESSONS:
            return
        lesson.q = q_value(stored, lessons, key)
        lesson.key, lesson.visits = key, stored.entries[_slot(stored.entries, key)].visits
        lessons.count += 1
    lesson.visits += 1.0
    lesson.samples += 1.0
    lesson.targets += target
    lesson.q += (rate if rate > 0.0 else 1.0 / lesson.visits) * (target - lesson.q)
