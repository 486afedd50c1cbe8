"""What an agent has to say about its match."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

_log = logging.getLogger(__name__)


@dataclass
class Report:
    agent: str  # such as left-7 or right-coach
    durations: Counter[int] = field(default_factory=Counter)  # decisions, by whole microseconds
    failed_decisions: int = 0
    unreadable_messages: int = 0
    lost_commands: int = 0  # sent in real time, but never counted by the server
    restarts: int = 0  # the other figures are those since the last one
    complaints: Counter[str] = field(default_factory=Counter)  # the server's warnings and errors
    finished: bool = False  # whether it saw the match to its end

    @property
    def decisions(self) -> int:
        return self.durations.total()

    def decision_ms(self, share: float) -> float:
        """The time within which that share of the decisions was made."""
        left = share * self.decisions
        for microseconds, decisions in sorted(self.durations.items()):
            left -= decisions
            if left <= 0:
                return microseconds / 1000
        return 0.0

    def note_failure(self) -> None:
        """Call this while handling the exception. Only the first is logged."""
        self.failed_decisions += 1
        if self.failed_decisions == 1:
            _log.exception("%s lost a cycle to this error; more will only be counted", self.agent)

    def summary(self) -> dict[str, object]:
        """As plain values, for JSON."""
        return {
            "agent": self.agent,
            "finished": self.finished,
            "decisions": self.decisions,
            "failed_decisions": self.failed_decisions,
            "unreadable_messages": self.unreadable_messages,
            "lost_commands": self.lost_commands,
            "restarts": self.restarts,
            "server_warnings": self.complaints.total(),
            "server_complaints": dict(self.complaints),
            "decision_ms_p50": self.decision_ms(0.5),
            "decision_ms_p999": self.decision_ms(0.999),
            "decision_ms_max": self.decision_ms(1.0),
        }


def combine_reports(reports: Iterable[Report]) -> Report:
    """One report for the whole team."""
    total = Report("team", finished=True)
    for report in reports:
        total.durations += report.durations
        total.failed_decisions += report.failed_decisions
        total.unreadable_messages += report.unreadable_messages
        total.lost_commands += report.lost_commands
        total.restarts += report.restarts
        total.complaints += report.complaints
        total.finished &= report.finished
    return total
