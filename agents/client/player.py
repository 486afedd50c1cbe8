"""A player on a server: messages in, one decision a cycle, a command out."""

import time
from pathlib import Path

from ...config.team_file import check_team_name
from ...protocol.command_writer import write_command
from ...protocol.inbox import Inbox, PlayerInbox, read_shirt
from ...protocol.scanner import Text
from ...protocol.senses import Kind
from ...soccer.commands import clear_command
from ...soccer.compiled import bind
from ...soccer.errors import RegistaError
from ...soccer.percepts import Percept
from ...soccer.records import new
from ..brain import think
from ..recordings.folder import agent_name
from ..team import Team
from .admission import Admission, admit_player
from .agent import DONE, OnJoined, is_over, run_agent
from .link import JOIN_SECONDS, Link
from .report import Report

# Opponents' talk means nothing to us, and the coach may only address those who name a language.
PREFERENCES = "(ear (off opp))(clang (ver 7 8))"
GAUSSIAN_SEE = "(gaussian_see)"
_REMINDER_CYCLES = 10  # between repeats of a request that the server has not acknowledged
_MOST_REMINDERS = 20

# In real time, as shares of a cycle:
_HEARING_WAIT = 0.03  # for `hear` and `fullstate`, which nothing announces
_SIGHT_WAIT = 0.3  # for a `see` that is due
_LOST_AFTER = 0.8  # a command this old that the server has not counted will never arrive
_REPEAT_WITHIN = 0.7  # the same bytes again so soon are a duplicate, not the next cycle's

_THINK, _BODY, _SIGHT, _NOTICE = (k.value for k in (Kind.THINK, Kind.BODY, Kind.SIGHT, Kind.NOTICE))


class Decider:
    """A mind with its compiled calls bound. Making one compiles all that a player needs."""

    def __init__(self, team: Team, name: str, goalie: bool, shirt: int) -> None:
        self.mind = team.new_mind(shirt)
        self.inbox = PlayerInbox(self.mind.percept, self.mind.world.rules, name, goalie)
        text = new(Text)
        self.datagram = text.chars.data
        self.think = bind(think, self.mind, team.playbook)
        self.write = bind(write_command, text, self.mind.command)
        self.give_up = bind(clear_command, self.mind.command)


class Player:
    def __init__(self, link: Link, team: Team, name: str, goalie: bool, welcome: bytes) -> None:
        self._link = link
        self._decider = Decider(team, name, goalie, read_shirt(welcome))
        self.inbox: Inbox[Percept] = self._decider.inbox
        self.inbox.feed(welcome)
        if not self.inbox.joined:
            raise RegistaError(f"{link.where} is not the server's port for players")
        percept = self.inbox.percept
        self.report = Report(agent_name(percept.side, percept.number))
        self._body, self._sight = percept.body, percept.sight
        self._wants_gaussian = team.file.vision == "gaussian"
        self._asked_for_gaussian = False
        self._over = is_over(self.inbox)
        self._synch_mode = False
        self._cycle_seconds = self._sight_delay = 0.0
        self._cycles_unsighted = 0
        self._sent_at, self._neck_turns, self._overtaken = 0.0, -1, False
        self._reminders_left, self._next_reminder = _MOST_REMINDERS, _REMINDER_CYCLES

    def play(self) -> None:
        self._link.say(PREFERENCES)
        self._follow_notice()
        deliver, inbox = self._link.deliver, self.inbox
        undecided = False
        while not self._over:
            kind = deliver(inbox)
            if kind == _BODY and self._reminders_left:
                self._remind()
            if kind == _BODY and not self._synch_mode:
                self._play_real_time_cycle()
            elif kind == _BODY:
                undecided = True
            elif kind == _THINK:
                self._link.send(self._decide(done=True) if undecided else DONE)
                undecided = False
            else:
                self._follow(kind)

    def _remind(self) -> None:
        inbox, percept = self._decider.inbox, self.inbox.percept
        blurred = self._asked_for_gaussian and not percept.gaussian
        if percept.cycle < self._next_reminder:
            return
        self._next_reminder = percept.cycle + _REMINDER_CYCLES
        requests = PREFERENCES * (not inbox.hears_coach) + GAUSSIAN_SEE * blurred
        self._reminders_left = self._reminders_left - 1 if requests else 0
        if requests:
            self._link.say(requests)

    def _decide(self, done: bool) -> memoryview:
        decider, start = self._decider, time.perf_counter_ns()
        try:
            decider.think()
            size = decider.write(done)
        except Exception:
            self.report.note_failure()
            decider.give_up()
            size = decider.write(done)
        self.report.durations[(time.perf_counter_ns() - start) // 1000] += 1
        return decider.datagram[:size]

    def _follow(self, kind: int) -> None:
        if kind == _SIGHT or (kind == _BODY and self._sight.fresh):  # it may have come first
            self._cycles_unsighted = 0
        elif kind == _NOTICE:
            self._follow_notice()

    def _follow_notice(self) -> None:
        server = self.inbox.rules.server
        self._over = is_over(self.inbox)
        self._synch_mode = bool(server.synch_mode)
        self._cycle_seconds = float(server.simulator_step * server.slow_down_factor / 1000)
        self._sight_delay = float(server.synch_see_offset * server.slow_down_factor / 1000)
        self._link.repeat_seconds = _REPEAT_WITHIN * self._cycle_seconds * (not self._synch_mode)
        # The servers that take two-leg dashes are those that know the command.
        if self._wants_gaussian and self.inbox.percept.two_legs and not self._asked_for_gaussian:
            self._asked_for_gaussian = True
            self._link.say(GAUSSIAN_SEE)

    def _play_real_time_cycle(self) -> None:
        self._gather_senses()
        if self._over or self._command_in_flight():
            self._overtaken = False
            return
        self.report.lost_commands += int(self._body.neck_turns == self._neck_turns)
        self._link.send(self._decide(done=False))
        self._sent_at, self._neck_turns = time.monotonic(), self._body.neck_turns
        self._overtaken = self._link.ready(0.0)  # the next cycle may have begun meanwhile

    def _gather_senses(self) -> None:
        """Read the rest of this cycle's messages; or, if we have fallen behind, of the latest's."""
        deadline = self._begin_cycle()
        self._follow(_BODY)
        time.sleep(_HEARING_WAIT * self._cycle_seconds)  # cheaper than waking for each message
        while self._link.ready(deadline - time.monotonic() if self._sight_due() else 0.0):
            kind = self._link.deliver(self.inbox)
            if kind == _BODY:
                deadline = self._begin_cycle()
            self._follow(kind)

    def _begin_cycle(self) -> float:
        """Gives the time at which to stop waiting for a sight."""
        self._cycles_unsighted += 1
        return time.monotonic() + self._sight_delay + _SIGHT_WAIT * self._cycle_seconds

    def _sight_due(self) -> bool:
        return self._cycles_unsighted > 0 and self._cycles_unsighted >= self._body.view_width

    def _command_in_flight(self) -> bool:
        """A command that missed its cycle runs in this one, which then has no room for another."""
        recent = time.monotonic() - self._sent_at < _LOST_AFTER * self._cycle_seconds
        return (recent or self._overtaken) and self._body.neck_turns == self._neck_turns


def compile_player(team: Team) -> None:
    """Before connecting, so that nothing is compiled during a match."""
    Decider(team, name="", goalie=False, shirt=0)


def run_player(
    team: Team,
    host: str,
    port: int,
    *,
    name: str | None = None,
    goalie: bool = False,
    record: Path | None = None,
    on_joined: OnJoined | None = None,
    wait: float = JOIN_SECONDS,
    admission: Admission | None = None,
) -> Report:
    """Play until the match is over or the server has gone. It has `wait` seconds to appear.

    With `admission=Admission(number=7)`, take that player's place again at the next stoppage.
    """
    known = admission or Admission()
    team_name = check_team_name(team.file.name if name is None else name)
    compile_player(team)

    def join(link: Link) -> Player:
        admit_player(link, team_name, goalie, known, wait)
        return Player(link, team, team_name, goalie, known.welcome)

    return run_agent(join, team, (host, port), known, record, on_joined)
