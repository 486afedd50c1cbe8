"""Joining a match when any datagram of the server's welcome may be lost.

The server says nothing twice. A player who missed its reply has to work out who he is, and one who
missed a parameter message has to leave and reconnect.
"""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from ...protocol.scanner import DATAGRAM_LIMIT
from ...soccer.errors import RegistaError
from ...soccer.params import MAX_PLAYER_TYPES
from ...soccer.pitch import TEAM_SIZE
from .greeting import Address
from .link import SILENCE_SECONDS, Link

PATIENCE_SECONDS = 0.3  # for the next parameter message, or the answer to a question
MOST_RECONNECTIONS = 6

_PARAMETER = re.compile(rb"\((server_param|player_param)\b|\(player_type \(id (\d\d?)\)")
_TYPE_COUNT = re.compile(rb"\(player_types (\d\d?)\)")
_PLAYERS_REPLY = re.compile(rb"\((?:init ([lr]) (\d\d?)|reconnect ([lr])) (\w+)\)")
_ATTENTION = re.compile(
    rb"\(sense_body (\d+) .*\(focus \(target (?:none|([lr]) (\d+))\) \(count (\d+)\)"
)
_SENSES = (b"(sense_body", b"(see", b"(fullstate", b"(error only_init")


@dataclass
class Admission:
    """What an agent learned in joining. One who comes later, or comes back, can start from it."""

    number: int = 0  # a player's, once he has one
    parameters: dict[bytes, bytes] = field(default_factory=dict)  # the messages, by their subject
    welcome: bytes = b""  # the reply to `init` as the server would give it now
    line: tuple[Address, Address] | None = None

    def take(self, datagram: bytes) -> bool:
        """Keep it if it is a whole parameter message."""
        match = _PARAMETER.match(datagram)
        if not match or datagram.count(b"(") != datagram.count(b")"):
            return False
        self.parameters[match[1] or match[2]] = datagram
        return True

    @property
    def complete(self) -> bool:
        announced = _TYPE_COUNT.search(self.parameters.get(b"player_param", b""))
        kinds = range(min(int(announced[1]), MAX_PLAYER_TYPES)) if announced else ()
        subjects = [b"server_param", b"player_param", *(b"%d" % kind for kind in kinds)]
        return all(subject in self.parameters for subject in subjects)


class _Porch:
    """Reads what comes before play begins, and then leaves what matters in the link's backlog."""

    def __init__(self, link: Link, admission: Admission) -> None:
        self._link, self._admission = link, admission
        self._buffer = memoryview(bytearray(DATAGRAM_LIMIT))
        self._notices: list[bytes] = []
        self._attentions = -1
        self.time = 0

    def _arrivals(self) -> Iterator[bytes]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._link.ready(deadline - time.monotonic()):
            datagram = bytes(self._buffer[: self._link.receive(self._buffer)])
            if self._admission.take(datagram):
                deadline = time.monotonic() + PATIENCE_SECONDS
            elif not datagram.startswith(_SENSES) and not _PLAYERS_REPLY.match(datagram):
                self._notices.append(datagram)
            yield datagram
            if time.monotonic() > deadline + PATIENCE_SECONDS:  # a flood
                return

    def gather_parameters(self) -> None:
        arrivals = self._arrivals()
        while not self._admission.complete and next(arrivals, None) is not None:
            pass

    def hand_over(self) -> None:
        notices = dict.fromkeys(self._notices)  # of many a `(think)`, only the last awaits us
        self._link.backlog.extendleft(reversed([*self._admission.parameters.values(), *notices]))

    def ask(self, question: str, answer: re.Pattern[bytes]) -> Iterator[re.Match[bytes]]:
        """Repeats the question for as long as the caller wants more answers."""
        deadline = time.monotonic() + SILENCE_SECONDS
        while time.monotonic() < deadline:
            self._link.say(question)
            yield from filter(None, map(answer.match, self._arrivals()))
        raise self._link.gone()

    def _attend(self, team: str, number: int) -> bytes:
        """The side of that player, or nothing if the server will not let us listen to him."""
        if self._attentions < 0:
            self._attentions = int(next(self.ask("(sense_body)", _ATTENTION))[4])
        question = f"(attentionto off)(attentionto {team} {number})(sense_body)"
        for body in self.ask(question, _ATTENTION):
            if int(body[4]) > self._attentions and int(body[3] or number) == number:
                self.time, self._attentions = int(body[1]), int(body[4])
                return body[2] or b""
        raise AssertionError("`ask` ends by raising")

    def identify(self) -> tuple[bytes, int]:
        """Shirts are given out in order, and a player can listen to anyone but himself."""
        if not (side := self._attend("our", 1)):
            # Asked twice, since a late copy of the last question would look like a no.
            return b"r" if self._attend("l", 1) or self._attend("l", 1) else b"l", 1
        others = (n for n in range(2, TEAM_SIZE) if not self._attend("our", n))
        return side, next(others, TEAM_SIZE)


def _enter(link: Link, admission: Admission, who: str, greeting: str, wait: float) -> _Porch:
    reply = link.join(who, greeting, wait)
    porch = _Porch(link, admission)
    if match := _PLAYERS_REPLY.match(reply):
        side, number, mode = match[1] or match[3], int(match[2] or admission.number), match[4]
    elif reply:
        raise RegistaError(f"{link.where} is not the server's port for players")
    else:
        side, number = porch.identify()
        mode = b"play_on" if porch.time else b"before_kick_off"  # until the referee next speaks
    admission.number, admission.welcome = number, b"(init %b %d %b)" % (side, number, mode)
    porch.gather_parameters()
    return porch


def admit_player(link: Link, team: str, goalie: bool, admission: Admission, wait: float) -> None:
    """Join, or with a number in `admission`, reconnect at the next stoppage."""
    greeting = f"(init {team} (version {{version}}){' (goalie)' if goalie else ''})"
    who = f"{'the goalie' if goalie else 'a player'} of {team}"
    for attempt in count():
        if admission.number:
            time.sleep(PATIENCE_SECONDS)  # for the server to clear away the old line
            greeting, who = f"(reconnect {team} {admission.number})", f"{team} {admission.number}"
            wait = min(wait, SILENCE_SECONDS)
        porch = _enter(link, admission, who, greeting, wait)
        # Once the match is on, the default for a parameter costs less than leaving the pitch.
        can_leave = admission.welcome.endswith(b"before_kick_off)") and attempt < MOST_RECONNECTIONS
        if admission.complete or not can_leave:
            break
        link.leave()
    porch.hand_over()
    # A transcript tells its reader in this way whether the player keeps goal.
    link.greeting = link.greeting if "(init" in greeting else f"(init {team}{' (goalie)' * goalie})"


def admit_coach(link: Link, team: str, admission: Admission, wait: float) -> None:
    """rcssserver takes a coach only once, so he cannot ask for the parameters again."""
    reply = link.join(f"the coach of {team}", f"(init {team} (version {{version}}))", wait)
    porch = _Porch(link, admission)
    if not reply:
        named = re.compile(rb"\(ok team_names.*?\(team ([lr]) %b\)" % team.encode())
        reply = b"(init %b ok)" % next(porch.ask("(team_names)", named))[1]
    if not re.match(rb"\(init [lr] ok\)", reply):
        raise RegistaError(f"{link.where} is not the server's port for online coaches")
    admission.welcome = reply
    porch.gather_parameters()
    porch.hand_over()
