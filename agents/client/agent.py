"""What a player's and a coach's clients have in common."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any, Protocol

from ...protocol.inbox import Inbox
from ...soccer.modes import Mode
from ..recordings.folder import save_team_file, transcript_path, unused_transcript_path
from ..recordings.transcript import RECEIVED, SENT, TranscriptWriter
from ..team import Team
from .admission import Admission
from .link import Link, ServerGoneError
from .report import Report

OnJoined = Callable[[str], None]  # is given the agent's name, such as left-7

DONE = b"(done)\0"


class Agent(Protocol):
    inbox: Inbox[Any]
    report: Report

    def play(self) -> None:
        """Return when the match is over."""


def is_over(inbox: Inbox[Any]) -> bool:
    return inbox.time_up or bool(inbox.percept.calls.mode == Mode.TIME_OVER)


def exit_once(number: int, _frame: FrameType | None) -> None:
    """A signal handler. A second signal must not cut short the goodbyes that the first began."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


@contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, exit_once))
        yield


def run_agent(
    join: Callable[[Link], Agent],
    team: Team,
    address: tuple[str, int],
    admission: Admission,
    record: Path | None,
    on_joined: OnJoined | None,
) -> Report:
    """Join, and play until the match is over or the server has gone."""
    returning = bool(admission.number)
    if record:
        save_team_file(record, team.file)
    with unwinding_on_sigterm(), ExitStack() as files, Link(*address) as link:
        agent = join(link)
        report, admission.line = agent.report, link.ends
        if record:
            path = unused_transcript_path if returning else transcript_path
            link.transcript = TranscriptWriter(path(record, report.agent))
            files.callback(link.transcript.close)
            link.transcript.add(SENT, link.greeting.encode())
            link.transcript.add(RECEIVED, admission.welcome)
        if on_joined:
            on_joined(report.agent)
        with suppress(ServerGoneError):
            agent.play()
    report.finished = is_over(agent.inbox)
    report.unreadable_messages, report.complaints = agent.inbox.unreadable, agent.inbox.complaints
    return report
