"""A player's transcript fed back through its inbox, pausing wherever the player decided."""

from collections.abc import Iterator
from pathlib import Path

from ...protocol.command_reader import read_command
from ...protocol.expressions import parse_all, whole
from ...protocol.inbox import PlayerInbox, read_shirt
from ...protocol.senses import Kind
from ...soccer.commands import Command, clear_command
from ...soccer.compiled import bind
from ...soccer.errors import RegistaError
from ...soccer.params import Rules
from ...soccer.percepts import Percept
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import new
from .transcript import Line, read_transcript


def _not_a_players(path: Path) -> RegistaError:
    return RegistaError(f"{path} is not a player's transcript: the server never gives it a number")


def recorded_shirt(path: Path) -> int:
    for line in read_transcript(path):
        if shirt := read_shirt(line.datagram):
            return shirt
    raise _not_a_players(path)


class Playback:
    def __init__(self, path: Path, percept: Percept, rules: Rules) -> None:
        self.path = path
        self.inbox = PlayerInbox(percept, rules, team="")
        self.sent = new(Command)  # what the player sent since its last decision
        self._forget_sent = bind(clear_command, self.sent)
        self._scratch = new(Command)
        self._team = ""

    def decisions(self) -> Iterator[bool]:
        """Pause at each `(think)`, or in real time just before each cycle's first command.

        Yields whether a new cycle has begun, which a `(think)` right after joining does not mean.
        """
        undecided = synch_mode = False
        for line in read_transcript(self.path):
            if line.sent:
                deciding = undecided and not synch_mode and self._read_sent(line, self._scratch)
            else:
                kind = self.inbox.feed(line.datagram)
                undecided |= kind == Kind.BODY
                deciding = kind == Kind.THINK
                if kind == Kind.NOTICE:
                    synch_mode = bool(self.inbox.rules.server.synch_mode)
            if deciding and self.inbox.joined:
                yield undecided
                if undecided:
                    self._forget_sent()
                undecided = False
            if line.sent:
                self._read_sent(line, self.sent)
        if not self.inbox.joined:
            raise _not_a_players(self.path)

    def _read_sent(self, line: Line, command: Command) -> bool:
        try:
            text = line.datagram.decode()
            if not self.inbox.joined:
                self._read_greeting(text)
            return read_command(text, command, self._team)
        except ValueError:
            return False  # the server, too, runs a datagram only as far as it makes sense

    def _read_greeting(self, text: str) -> None:
        match parse_all(text):
            case [["init", str(team), *options]]:
                self._team, self.inbox.goalie = team, ["goalie"] in options
            case [["reconnect", str(team), number]]:
                self._team, self.inbox.percept.number = team, whole(number, 1, TEAM_SIZE)
        self.inbox.name_team(self._team)
