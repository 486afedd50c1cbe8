"""The messages that come every cycle, from bytes to percepts in one compiled call.

Each is read into a draft, which replaces that part of the percept only if all of it was sound.
"""

from enum import IntEnum, auto

from ..soccer.commands import SPEECH_LIMIT
from ..soccer.compiled import compiled
from ..soccer.copying import copy_record
from ..soccer.percepts import BodySense, CoachPercept, Hearing, Percept, Sight, Snapshot
from ..soccer.pitch import TEAM_SIZE
from .body import read_body
from .scanner import (
    OPEN,
    QUOTE,
    Text,
    Vocabulary,
    at_number,
    count,
    current,
    expect,
    finish,
    integer,
    number,
    peek,
    require,
    rewind,
    skip_group,
    word,
)
from .sight import read_sight
from .snapshot import read_snapshot


class Kind(IntEnum):
    """What a message turned out to be. Compiled code returns the value, which is quicker."""

    THINK = 0
    BODY = 1
    SIGHT = 2
    SPEECH = 3
    SNAPSHOT = 4
    IGNORED = 5  # sound, but stale or of no use
    NOTICE = 6  # a rare one, which Python reads
    UNREADABLE = 7


# In cycles. A message that is further off than this shows that it is our own clock that is wrong.
STALE_SPAN = 50


class Desk:
    """Where a message is read."""

    text: Text
    team: int  # the code of our team's name
    body: BodySense
    sight: Sight
    hearing: Hearing
    snapshot: Snapshot
    # What overtook its cycle's body sense on the way, and the time that it waits for.
    early_sight: Sight
    early_sight_time: int
    early_hearing: Hearing
    early_hearing_time: int


class _Word(Vocabulary):
    THINK = auto()
    SENSE_BODY = auto()
    SEE = auto()
    HEAR = auto()
    FULLSTATE = auto()
    SEE_GLOBAL = auto()
    OK = auto()
    LOOK = auto()
    OUR = auto()
    OPP = auto()
    SELF = auto()


@compiled
def _open_message(text: Text, size: int) -> int:
    rewind(text, size)
    expect(text, OPEN)
    return word(text)


@compiled
def _take_early_messages(desk: Desk, percept: Percept) -> None:
    if desk.early_sight.fresh and desk.early_sight_time == percept.body.time:
        copy_record(percept.sight, desk.early_sight)
    if desk.early_hearing.fresh and desk.early_hearing_time == percept.body.time:
        copy_record(percept.hearing, desk.early_hearing)
    desk.early_sight.fresh = desk.early_hearing.fresh = False


@compiled
def _sense_body(desk: Desk, percept: Percept) -> Kind:
    copy_record(desk.body, percept.body)
    desk.body.time = count(desk.text)
    read_body(desk.text, desk.body, percept.side)
    if not finish(desk.text):
        return Kind.UNREADABLE
    elapsed = desk.body.time - percept.body.time
    if -STALE_SPAN <= elapsed < 0:
        return Kind.IGNORED
    copy_record(percept.body, desk.body)
    percept.cycle += elapsed if percept.cycle > 0 and 1 < elapsed <= STALE_SPAN else 1
    percept.sight.fresh = percept.hearing.fresh = percept.fullstate.fresh = False
    _take_early_messages(desk, percept)
    return Kind.BODY


@compiled
def _is_current(text: Text, time: int, percept: Percept) -> bool:
    """Whether the message is sound, and belongs to the cycle of the latest body sense."""
    return finish(text) and time == percept.body.time


@compiled
def _see(desk: Desk, percept: Percept) -> Kind:
    time = count(desk.text)
    read_sight(desk.text, desk.sight, desk.team, percept.side)
    if not _is_current(desk.text, time, percept):
        if not desk.text.failed and time > percept.body.time:
            copy_record(desk.early_sight, desk.sight)
            desk.early_sight_time = time
        return Kind.IGNORED
    copy_record(percept.sight, desk.sight)
    return Kind.SIGHT


@compiled
def _read_teammate(text: Text, hearing: Hearing) -> None:
    hearing.fresh, hearing.speaker = True, integer(text, 1, TEAM_SIZE)
    expect(text, QUOTE)
    length = 0
    while current(text) != QUOTE and require(text, current(text) != 0 and length < SPEECH_LIMIT):
        hearing.speech.text[length] = current(text)
        length += 1
        text.at += 1
    hearing.speech.length = length
    expect(text, QUOTE)


@compiled
def _hear(desk: Desk, percept: Percept) -> Kind:
    text = desk.text
    time, directed = count(text), at_number(text)
    desk.hearing.direction = number(text) if directed else 0.0
    sender = word(text)
    if directed and sender == _Word.OUR:
        _read_teammate(text, desk.hearing)
        if not _is_current(text, time, percept):
            if not text.failed and time > percept.body.time:
                copy_record(desk.early_hearing, desk.hearing)
                desk.early_hearing_time = time
            return Kind.IGNORED
        copy_record(percept.hearing, desk.hearing)
        return Kind.SPEECH
    if sender == _Word.SELF or sender == _Word.OPP or sender == _Word.OUR:
        skip_group(text)
        return Kind.IGNORED
    return Kind.NOTICE


@compiled
def _fullstate(desk: Desk, percept: Percept) -> Kind:
    desk.snapshot.time = count(desk.text)
    read_snapshot(desk.text, desk.snapshot, desk.team, percept.side)
    if not _is_current(desk.text, desk.snapshot.time, percept):
        return Kind.IGNORED
    copy_record(percept.fullstate, desk.snapshot)
    return Kind.SNAPSHOT


@compiled
def read_as_player(desk: Desk, percept: Percept, size: int) -> int:
    """Take in the message of `size` bytes on the desk, and give the value of its Kind."""
    name, kind = _open_message(desk.text, size), Kind.NOTICE
    if name == _Word.THINK:
        finish(desk.text)
        kind = Kind.THINK
    elif name == _Word.SENSE_BODY:
        kind = _sense_body(desk, percept)
    elif name == _Word.SEE:
        kind = _see(desk, percept)
    elif name == _Word.HEAR:
        kind = _hear(desk, percept)
    elif name == _Word.FULLSTATE:
        kind = _fullstate(desk, percept)
    return (Kind.UNREADABLE if desk.text.failed else kind).value


@compiled
def _overhears_player(text: Text) -> bool:
    """A coach hears `(hear TIME (p "Team" 7) "...")` from everyone, in every cycle."""
    if at_number(text):
        count(text)
    return peek(text) == OPEN


@compiled
def read_as_coach(desk: Desk, percept: CoachPercept, size: int) -> int:
    """As `read_as_player`, for an online coach or a trainer."""
    text = desk.text
    name, kind = _open_message(text, size), Kind.NOTICE
    if name == _Word.THINK:
        finish(text)
        kind = Kind.THINK
    elif name == _Word.SEE_GLOBAL or (name == _Word.OK and word(text) == _Word.LOOK):
        desk.snapshot.time = count(text)
        read_snapshot(text, desk.snapshot, desk.team, percept.side)
        stale = 0 < percept.snapshot.time - desk.snapshot.time <= STALE_SPAN
        if finish(text) and not stale:
            copy_record(percept.snapshot, desk.snapshot)
        kind = Kind.IGNORED if stale else Kind.SNAPSHOT
    elif name == _Word.HEAR and _overhears_player(text):
        skip_group(text)
        kind = Kind.IGNORED
    return (Kind.UNREADABLE if text.failed else kind).value
