"""The shortlist of things that the holder could do."""

from enum import IntEnum
from typing import Annotated

from ...soccer.geometry import Vec
from ...soccer.records import Floats

SHORTLIST_LIMIT = 24
DUEL_WIDTH = 48  # room for the attributes of `duels`


class Kind(IntEnum):
    SHOOT = 0
    PASS = 1
    DRIBBLE = 2
    KEEP = 3
    CLEAR = 4


KINDS = len(Kind)


class Term(IntEnum):
    """What the outlook weighs. docs/learning.md defines them."""

    SCORE = 0
    STAKE = 1
    SUCCESS = 2
    RISK = 3
    DOUBT = 4
    OPENING = 5
    SUPPORT = 6
    DURATION = 7
    RUNNING = 8
    FREE_RUN = 9
    THROUGH = 10
    CROWDING = 11
    PRESSURE = 12
    STALENESS = 13
    LEAD = 14
    ADVANCE = 15
    SPEED = 16
    UNTRIED = 17
    SEQUEL = 18  # the last, since only the planner knows it


TERMS = len(Term)


class Outlook:
    """The weights of the terms, for each kind."""

    quick: Annotated[Floats, KINDS, TERMS]  # without the planner's search
    planned: Annotated[Floats, KINDS, TERMS]


class Option:
    kind: int
    reason: int
    receiver: int  # a shirt number, or 0
    target: Vec  # where the ball is next played, or crosses the line
    speed: float  # at which it leaves
    kicks: int  # to get it to that speed; 0 if it is already on its way
    cycles: int  # until it reaches the target
    running: bool  # this is last cycle's plan, brought up to date
    chance: float
    free_run: float  # metres toward goal that the next holder can carry it unopposed
    opening: float  # what a first-time shot from the target would add, in goals
    support: float  # what the best-placed free teammate near the target would add, in goals
    gain: float  # in goals, if it works
    loss: float  # in goals and negative, if it does not
    score: float  # the expectation of those two
    outlook: float  # its worth as fitted to self-play
    value: float  # the chooser's figure: the score, the outlook, or the planner's verdict


class Duel:
    """One that was judged, kept to explain the choice."""

    root: int  # of the tree
    challenger: int
    incumbent: int


class Shortlist:
    fresh: bool  # drawn up in this cycle
    count: int
    options: Annotated[list[Option], SHORTLIST_LIMIT]
    terms: Annotated[Floats, SHORTLIST_LIMIT, TERMS]  # each option's
    chosen: int
    draft: Option  # the candidate being worked out
    duel: Annotated[Floats, DUEL_WIDTH]  # the row that a tree is judging
    duel_count: int
    duels: Annotated[list[Duel], SHORTLIST_LIMIT]  # each puts one option out
