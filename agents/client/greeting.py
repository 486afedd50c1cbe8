"""Knocking at a server's port until it gives us a line of our own, or refuses."""

import re
import select
import socket
import time
from collections import defaultdict
from typing import NamedTuple

from ...protocol.scanner import DATAGRAM_LIMIT
from ...soccer.errors import RegistaError

RETRY_SECONDS = 0.5
VERSIONS = (19, 18)
BALL_IN_PLAY = "cannot_reconnect_while_playon"

Address = tuple[str, int]

_OLDEST_VERSION = 7  # any server takes this one
_MOST_KEPT = 200  # datagrams that overtake the reply
_REPLY = re.compile(rb"\((?:init|reconnect) [\w ]+\)|\(error (\w+)\)")
_ALREADY_IN = b"only_init_allowed_on_init_port"
_BAD_VERSION = "illegal_client_version"
_FULL_OR_BAD_VERSION = "no_more_player_or_goalie_or_illegal_client_version"
_REFUSALS = {
    _BAD_VERSION: "it speaks neither protocol 19 nor 18; use rcssserver 18 or later",
    _FULL_OR_BAD_VERSION: "the team already has eleven players, or already has its goalie",
    "illegal_teamname": "it does not accept that team name",
    "illegal_teamname_or_too_long_teamname": "it does not accept that team name",
    "conflict_with_fixed_teamname": "it keeps that team name for itself; choose another",
    "no_more_team": "two other teams are already there",
    "no_such_team": "no player of that team has joined",
    "no_such_team_or_player": "no such player has joined",
    "red_carded_player": "he was sent off",
    "connection_failed": "it could not open a line; rcssserver takes a team's coach only once",
    "already_have_coach": "the team already has a coach",
    "already_have_offline_coach": "it already has a trainer",
    "connected_offline_coach_without_coach_mode": "it needs server::coach_w_referee=true",
}


class Answer(NamedTuple):
    line: Address  # where it came from
    greeting: str
    reply: bytes  # empty if we are in, but the message that said so was lost
    earlier: list[bytes]  # what came from that address before it
    refusal: str = ""


class Caller:
    def __init__(self, own: socket.socket, door: Address, where: str) -> None:
        self._socket, self._door, self._where = own, door, where
        self._early: defaultdict[Address, list[bytes]] = defaultdict(list)

    def call(self, who: str, greeting: str, wait: float) -> Answer:
        """`{version}` in the greeting is filled in. The server may be silent for `wait` seconds."""
        for version in VERSIONS:
            answer = self._greet(greeting.format(version=version), wait)
            if not (refusal := answer.refusal):
                return answer
            if _BAD_VERSION not in refusal:
                break
        # A player's refusal does not tell a full team from an old server, but this does.
        if refusal == _FULL_OR_BAD_VERSION:
            answer = self._greet(greeting.format(version=_OLDEST_VERSION), wait)
            if not (refusal := answer.refusal):
                self._socket.sendto(b"(bye)\0", answer.line)
        reason = _REFUSALS.get(refusal or _BAD_VERSION, refusal)
        raise RegistaError(f"the server at {self._where} refused {who}: {reason}")

    def _greet(self, greeting: str, wait: float) -> Answer:
        deadline = time.monotonic() + wait
        while True:
            self._socket.sendto(greeting.encode() + b"\0", self._door)
            answer = self._await_answer(greeting, time.monotonic() + RETRY_SECONDS)
            late = time.monotonic() > deadline
            if answer is None:
                if late:
                    raise RegistaError(
                        f"no server answered at {self._where}; is rcssserver running?"
                    )
            elif answer.refusal == BALL_IN_PLAY:
                deadline = time.monotonic() + wait
                time.sleep(RETRY_SECONDS / 10.0)  # a stoppage may last only a few cycles
            elif answer.refusal == "no_such_team" and not late:  # a coach who came first
                time.sleep(RETRY_SECONDS)
            else:
                return answer

    def _await_answer(self, greeting: str, deadline: float) -> Answer | None:
        """A server with several addresses may answer from another; the one we called goes first."""
        elsewhere = None
        while (left := deadline - time.monotonic()) > 0.0:
            if not select.select([self._socket], [], [], left)[0]:
                break
            datagram, sender = self._socket.recvfrom(DATAGRAM_LIMIT)
            answer = self._read(greeting, datagram, sender)
            if answer and sender[0] == self._door[0]:
                return answer
            elsewhere = elsewhere or answer
        return elsewhere

    def _read(self, greeting: str, datagram: bytes, sender: Address) -> Answer | None:
        if not (match := _REPLY.match(datagram)):
            if sum(map(len, self._early.values())) < _MOST_KEPT:
                self._early[sender].append(datagram)
            return None
        if match[1] in (None, _ALREADY_IN):
            return Answer(sender, greeting, b"" if match[1] else datagram, self._early[sender])
        refused = sender[1] == self._door[1]  # a refusal comes from the very port that we called
        return Answer(sender, greeting, datagram, [], match[1].decode()) if refused else None
