"""The online coach on a server."""

import time
from pathlib import Path

from ...config.team_file import check_team_name
from ...protocol.coaching import order_texts
from ...protocol.inbox import CoachInbox, Inbox
from ...protocol.senses import Kind
from ...soccer.commands import CoachOrders
from ...soccer.compiled import bind
from ...soccer.errors import RegistaError
from ...soccer.params import default_rules
from ...soccer.percepts import CoachPercept
from ...soccer.records import new
from ..coach import CoachMind, coach_think
from ..team import Team
from .agent import DONE, OnJoined, is_over, run_agent
from .link import JOIN_SECONDS, Link
from .recording import agent_name
from .report import Report

_THINK, _SNAPSHOT, _NOTICE = (kind.value for kind in (Kind.THINK, Kind.SNAPSHOT, Kind.NOTICE))


class Adviser:
    """A coach's mind with its compiled calls bound. Making one compiles all that a coach needs."""

    def __init__(self, team: Team, name: str) -> None:
        percept, rules, roles = new(CoachPercept), default_rules(), team.playbook.formation.roles
        self.inbox = CoachInbox(percept, rules, name)
        self.orders = new(CoachOrders)
        self.think = bind(coach_think, new(CoachMind), percept, rules, roles, self.orders)


class Coach:
    def __init__(self, link: Link, adviser: Adviser, welcome: bytes) -> None:
        self._link, self._adviser = link, adviser
        self.inbox: Inbox[CoachPercept] = adviser.inbox
        self.inbox.feed(welcome)
        if not self.inbox.joined:
            raise RegistaError(f"{link.where} is not the server's port for online coaches")
        self.report = Report(agent_name(self.inbox.percept.side, "coach"))

    def play(self) -> None:
        self._link.say("(eye on)")
        receive, read, buffer = self._link.receive, self.inbox.read, self.inbox.buffer
        while True:
            kind = read(receive(buffer))
            if kind == _THINK:
                self._link.send(DONE)
            elif kind == _SNAPSHOT:
                for text in self._decide():
                    self._link.say(text)
            elif kind == _NOTICE and is_over(self.inbox):
                return

    def _decide(self) -> list[str]:
        start, texts = time.perf_counter_ns(), []
        try:
            if self._adviser.think():
                texts = order_texts(self._adviser.orders)
        except Exception:
            self.report.note_failure()
        self.report.durations[(time.perf_counter_ns() - start) // 1000] += 1
        return texts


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
) -> Report:
    """As `run_player`. `port` is the server's port for online coaches."""
    team_name = check_team_name(team.file.name if name is None else name)
    adviser = Adviser(team, team_name)

    def join(link: Link) -> Coach:
        greeting = f"(init {team_name} (version {{version}}))"
        return Coach(link, adviser, link.join(f"the coach of {team_name}", greeting, wait))

    return run_agent(join, team, (host, port), record, on_joined)
