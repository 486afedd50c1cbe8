"""A whole team on one machine: load once, then fork twelve processes that share those pages."""

import gc
import logging
import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from ...config.team_file import check_team_name
from ...soccer.errors import RegistaError
from ...soccer.pitch import TEAM_SIZE
from ..team import Team
from .agent import OnJoined, unwinding_on_sigterm
from .coach import compile_coach, run_coach
from .link import JOIN_SECONDS
from .player import compile_player, run_player
from .recording import check_unused, save_team_file
from .report import Report

_GOODBYE_SECONDS = 3.0

_log = logging.getLogger(__name__)


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _serve(run: Callable[..., Report], to_parent: Connection) -> None:
    """In the child. The parent gets the agent's name and then its report, or else an error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent passes Ctrl-C on, as SIGTERM
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    with suppress(BrokenPipeError):
        try:
            to_parent.send(run(on_joined=to_parent.send))
        except RegistaError as error:
            to_parent.send(error)


class _Member:
    def __init__(self, run: Callable[..., Report]) -> None:
        context = multiprocessing.get_context("fork")
        self._from_child, to_parent = context.Pipe(duplex=False)
        self.process = context.Process(target=_serve, args=(run, to_parent), daemon=True)
        self.process.start()
        to_parent.close()
        self._agent = "an agent"

    def _next_word(self) -> object:
        try:
            return self._from_child.recv()
        except EOFError:
            self.process.join()
            return RegistaError(f"{self._agent} died with status {self.process.exitcode}")

    def await_joining(self) -> str:
        word = self._next_word()
        if isinstance(word, RegistaError):
            raise word
        self._agent = str(word)
        return self._agent

    def await_report(self) -> Report:
        """One agent's death does not stop the others."""
        word = self._next_word()
        if isinstance(word, Report):
            return word
        _log.error("%s", word)
        return Report(self._agent)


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
    """Field eleven players and the coach, and give their reports in that order."""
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
                members.append(_Member(run))
                agent = members[-1].await_joining()
                if on_joined:
                    on_joined(agent)
            return [member.await_report() for member in members]
        finally:
            _dismiss(members)
            gc.unfreeze()
