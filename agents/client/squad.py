"""A whole team on one machine: load once, then fork twelve processes that share those pages."""

import gc
import logging
import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.connection import wait as wait_for_words
from pathlib import Path
from typing import cast

from ...config.team_file import check_team_name
from ...soccer.errors import RegistaError
from ...soccer.pitch import TEAM_SIZE
from ..recordings.folder import check_unused, save_team_file
from ..team import Team
from .admission import Admission
from .agent import OnJoined, unwinding_on_sigterm
from .coach import compile_coach, run_coach
from .link import JOIN_SECONDS, say_bye_for
from .player import compile_player, run_player
from .report import Report

MOST_RESTARTS = 10  # of one player

_GOODBYE_SECONDS = 3.0

_log = logging.getLogger(__name__)


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _serve(run: Callable[..., Report], admission: Admission, to_parent: Connection) -> None:
    """In the child. The parent gets the agent's name and admission, then a report or an error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent passes Ctrl-C on, as SIGTERM
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    with suppress(BrokenPipeError):
        try:
            report = run(
                admission=admission, on_joined=lambda agent: to_parent.send((agent, admission))
            )
            to_parent.send(report)
        except RegistaError as error:
            to_parent.send(error)


class _Member:
    """One agent, in as many processes in turn as it takes."""

    def __init__(self, run: Callable[..., Report], admission: Admission) -> None:
        self._run, self.admission = run, admission
        self.agent, self.restarts = "an agent", 0
        self.report: Report | None = None
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("fork")
        self.from_child, to_parent = context.Pipe(duplex=False)
        arguments = self._run, self.admission, to_parent
        self.process = context.Process(target=_serve, args=arguments, daemon=True)
        self.process.start()
        to_parent.close()

    def await_joining(self) -> str:
        try:
            word = self.from_child.recv()
        except EOFError:
            raise RegistaError(self._obituary()) from None
        if isinstance(word, RegistaError):
            raise word
        self.agent, self.admission = word
        return self.agent

    def attend(self) -> None:
        """Take the child's next word. One agent's death does not stop the others."""
        try:
            word = self.from_child.recv()
        except EOFError:
            self._replace()
            return
        if isinstance(word, tuple):
            self.admission = word[1]
            _log.warning("%s is back", self.agent)
        elif isinstance(word, Report):
            self.report = replace(word, restarts=self.restarts)
        else:
            self._give_up(str(word))

    def _replace(self) -> None:
        obituary = self._obituary()
        if self.admission.line:
            say_bye_for(self.admission.line)
        # Only a player can reconnect.
        if not self.admission.number or self.restarts == MOST_RESTARTS:
            self._give_up(obituary)
            return
        _log.warning("%s, and will reconnect at the next stoppage", obituary)
        self.restarts += 1
        self.from_child.close()
        self._start()

    def _obituary(self) -> str:
        self.process.join()
        return f"{self.agent} died with status {self.process.exitcode}"

    def _give_up(self, reason: str) -> None:
        _log.error("%s", reason)
        self.report = Report(self.agent, restarts=self.restarts)


def _supervise(members: list[_Member]) -> list[Report]:
    while playing := {member.from_child: member for member in members if not member.report}:
        for pipe in wait_for_words(list(playing)):
            playing[cast(Connection, pipe)].attend()
    return [member.report for member in members if member.report]


def _dismiss(members: list[_Member]) -> None:
    for member in members:
        member.process.terminate()
    for member in members:
        member.process.join(_GOODBYE_SECONDS)
        member.process.kill()
        member.process.join()


def run_team(
    team: Team,
    host: str,
    port: int,
    coach_port: int,
    *,
    name: str | None = None,
    record: Path | None = None,
    on_joined: OnJoined | None = None,
    wait: float = JOIN_SECONDS,
) -> list[Report]:
    """Field eleven players and the coach, and give their reports in that order.

    A player whose process dies is started again.
    """
    check_team_name(team.file.name if name is None else name)
    if record:
        check_unused(record)
        save_team_file(record, team.file)
    compile_player(team)
    compile_coach(team)
    player = partial(run_player, team, host, port, name=name, record=record, wait=wait)
    coach = partial(run_coach, team, host, coach_port, name=name, record=record, wait=wait)
    members: list[_Member] = []
    gc.freeze()  # or a child's collector would write to, and so copy, every shared page
    with unwinding_on_sigterm():
        try:
            # Shirts go by order of arrival, so the goalie is number 1.
            for run in (partial(player, goalie=True), *[player] * (TEAM_SIZE - 1), coach):
                # The server's parameters are the same for all, so one whole copy will do.
                parameters = members[-1].admission.parameters if members else {}
                members.append(_Member(run, Admission(parameters=parameters)))
                agent = members[-1].await_joining()
                if on_joined:
                    on_joined(agent)
            return _supervise(members)
        finally:
            _dismiss(members)
            gc.unfreeze()
