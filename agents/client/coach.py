"""The online coach on a server."""

import time
from pathlib import Path

from ...config.team_file import check_team_name
from ...protocol.coaching import order_texts
from ...protocol.inbox import CoachInbox, Inbox
from ...protocol.senses import Kind
from ...soccer.commands import CoachOrders
from ...soccer.compiled import bind
from ...soccer.modes import Mode
from ...soccer.params import default_rules
from ...soccer.percepts import CoachPercept
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import new
from ..coach.brain import coach_think
from ..coach.mind import CoachMind
from ..recordings.folder import agent_name
from ..team import Team
from .admission import Admission, admit_coach
from .agent import DONE, OnJoined, is_over, run_agent
from .link import JOIN_SECONDS, SILENCE_SECONDS, Link
from .register import Register
from .report import Report

_EYE_SECONDS = 1.0  # between requests for sight
_REMINDER_CYCLES = 10  # between repeats of a line-up that the server has not confirmed
_REPEAT_SECONDS = 0.07  # the same bytes again so soon are a duplicate, in real time

_THINK, _SNAPSHOT, _NOTICE = (kind.value for kind in (Kind.THINK, Kind.SNAPSHOT, Kind.NOTICE))


class Adviser:
    """A coach's mind with its compiled calls bound. Making one compiles all that a coach needs."""

    def __init__(self, team: Team, name: str) -> None:
        percept, rules, roles = new(CoachPercept), default_rules(), team.playbook.formation.roles
        self.inbox = CoachInbox(percept, rules, name)
        self.memory, self.orders = new(CoachMind), new(CoachOrders)
        self.think = bind(coach_think, self.memory, percept, rules, roles, self.orders)


class Coach:
    def __init__(self, link: Link, adviser: Adviser, welcome: bytes) -> None:
        self._link, self._adviser = link, adviser
        self.inbox: Inbox[CoachPercept] = adviser.inbox
        self.inbox.feed(welcome)
        self._register = Register(self.inbox.percept)
        self._calls, self._announced = self.inbox.percept.calls, adviser.memory.announced
        self._unconfirmed: set[str] = set()  # orders of the line-up
        self._cycles_waited, self._over = 0, False
        self.report = Report(agent_name(self.inbox.percept.side, "coach"))

    def play(self) -> None:
        self._open_eyes()
        while not self._over:
            self._take_message()

    def _open_eyes(self) -> None:
        deadline = time.monotonic() + SILENCE_SECONDS
        while time.monotonic() < deadline:
            self._link.say("(eye on)")
            retry = time.monotonic() + _EYE_SECONDS
            while (left := retry - time.monotonic()) > 0.0 and self._link.ready(left):
                if self._take_message() == _SNAPSHOT or self._over:
                    return
        raise self._link.gone()

    def _take_message(self) -> int:
        kind = self._link.deliver(self.inbox)
        if kind == _THINK:
            self._link.send(DONE)
        elif kind == _SNAPSHOT:
            for text in self._decide():
                self._link.say(text)
        elif kind == _NOTICE:
            self._over = is_over(self.inbox)
            self._unconfirmed.discard("({})".format(" ".join(map(str, self.inbox.notice[-3:]))))
            if self.inbox.notice == ["error", "cannot_say_freeform_while_playon"]:
                self._register.postpone()
            self._link.repeat_seconds = _REPEAT_SECONDS * (not self.inbox.rules.server.synch_mode)
        return kind

    def _decide(self) -> list[str]:
        start, texts = time.perf_counter_ns(), []
        try:
            if self._adviser.think():
                texts = order_texts(self._adviser.orders)
            if self._calls.mode == Mode.BEFORE_KICK_OFF and self.inbox.percept.snapshot.time == 0:
                texts += self._repeat_line_up()
                self._unconfirmed.update(texts)
            else:
                self._unconfirmed.clear()
            if not (texts or self._unconfirmed):  # an order on its way would outdate the roll
                texts = self._register.review(self._announced)
        except Exception:
            self.report.note_failure()
        self.report.durations[(time.perf_counter_ns() - start) // 1000] += 1
        return texts

    def _repeat_line_up(self) -> list[str]:
        """Each order is given again until the server confirms it, or keeps refusing."""
        self._cycles_waited += 1
        due = self._cycles_waited % _REMINDER_CYCLES == 0
        if self.inbox.complaints.total() > TEAM_SIZE:
            self._unconfirmed.clear()
        return sorted(self._unconfirmed) if due else []


def compile_coach(team: Team) -> None:
    Adviser(team, name="")


def run_coach(
    team: Team,
    host: str,
    port: int,
    *,
    name: str | None = None,
    record: Path | None = None,
    on_joined: OnJoined | None = None,
    wait: float = JOIN_SECONDS,
    admission: Admission | None = None,
) -> Report:
    """As `run_player`. `port` is the server's port for online coaches."""
    team_name = check_team_name(team.file.name if name is None else name)
    adviser, known = Adviser(team, team_name), admission or Admission()

    def join(link: Link) -> Coach:
        admit_coach(link, team_name, known, wait)
        return Coach(link, adviser, known.welcome)

    return run_agent(join, team, (host, port), known, record, on_joined)
