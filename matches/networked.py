"""One game over UDP: start the server, bring each team in, follow play, take the measures."""

import json
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..config.team_file import check_team_name
from ..protocol.log_files import command_log_beside
from ..soccer.errors import RegistaError
from ..soccer.pitch import TEAM_SIZE
from .entrants import Entrant, OwnTeam, Place, required_ports
from .fixture import Fixture
from .processes import Family
from .rcssserver import Program, Server, running_server
from .results import Conduct, Game
from .statistics import TeamStatistics, summarise_log

QUICK_POLL, SLOW_POLL = 0.04, 0.5  # seconds; quick until kick-off, to time the teams' arrival
SURVEY_SECONDS = 1.0  # between looks at the process table
MEMORY_SECONDS = 5.0
REPORT_SECONDS = 15.0  # our team's time to leave and report once the server has gone


class Ground(NamedTuple):
    """What the games of a series share."""

    program: Program
    options: Sequence[str]
    keeps_logs: bool
    record: bool
    timeout: float  # seconds that a team may take to join, or the clock may stand still
    cancelled: threading.Event


@dataclass
class _Side:
    entrant: Entrant
    place: Place
    family: Family
    started: float
    connect_seconds: float | None = None


def play_networked(ground: Ground, fixture: Fixture, show: Callable[[str], None]) -> Game:
    show("starting the server")
    fixture.folder.mkdir()
    options = [f"player::random_seed={fixture.seed}", *ground.options]
    ports = required_ports(fixture.entrants)
    entrants, names = fixture.reorder(fixture.entrants), fixture.reorder(fixture.names)
    with (
        ExitStack() as teams,
        running_server(ground.program, options, fixture.folder, ports) as server,
    ):
        watch = _Watch(server, ground, show)
        for entrant, name in zip(entrants, names, strict=True):
            place = Place(check_team_name(name), server.ports, fixture.folder / name, ground.record)
            family = teams.enter_context(Family(place.files.with_suffix(".txt")))
            watch.bring_in(_Side(entrant, place, family, time.monotonic()))
        watch.follow_play()
        watch.await_reports()
    return _result(fixture, server, watch.sides, ground.keeps_logs)


class _Watch:
    """Waits on a game, and notices when waiting has become pointless."""

    def __init__(self, server: Server, ground: Ground, show: Callable[[str], None]) -> None:
        self.server, self.ground, self.show = server, ground, show
        self.sides: list[_Side] = []
        self._surveyed = self._weighed = 0.0

    def bring_in(self, side: _Side) -> None:
        """Return once its eleven have joined: the first team to arrive plays left."""
        self.show(f"starting {side.place.name}")
        launches = side.entrant.launches(side.place)
        side.started = time.monotonic()
        self.sides.append(side)
        for joined, launch in enumerate(launches):
            self._await_players(side, joined)  # shirts go by order of arrival
            side.family.launch(*launch)
        self._await_players(side, TEAM_SIZE)

    def follow_play(self) -> None:
        cycle, moved = -1, time.monotonic()
        self._weigh()
        while not self.server.finished:
            if self.server.cycle != cycle:
                cycle, moved = self.server.cycle, time.monotonic()
            elif time.monotonic() - moved > self.ground.timeout:
                raise RegistaError(
                    f"the game stood at cycle {cycle} for {self.ground.timeout:g} s "
                    f"(see {self.server.folder}, or raise --timeout)"
                )
            (left, right), (left_goals, right_goals) = self.server.names, self.server.score
            self.show(f"cycle {cycle}, {left} {left_goals}-{right_goals} {right}")
            self._pause(SLOW_POLL if cycle else QUICK_POLL)
            self._weigh()

    def await_reports(self) -> None:
        deadline = time.monotonic() + REPORT_SECONDS
        ours = [side.family for side in self.sides if isinstance(side.entrant, OwnTeam)]
        for family in (self.server.family, *ours):
            while family.members() and time.monotonic() < deadline:
                self._sleep(0.1)

    def _await_players(self, side: _Side, wanted: int) -> None:
        end = len(self.sides) - 1
        while self.server.players[end] < wanted:
            gone = self._pause(QUICK_POLL) and not side.family.members()
            late = time.monotonic() - side.started > self.ground.timeout
            if gone or late:
                why = "its processes ended" if gone else f"{self.ground.timeout:g} s passed"
                raise RegistaError(
                    f"{side.place.name} never fully joined: {why} with "
                    f"{self.server.players[end]} of 11 players in; {side.family.last_words()}"
                )

    def _pause(self, seconds: float) -> bool:
        """Wait and catch up with the server. True when it is time to look at processes again."""
        self._sleep(seconds)
        now = time.monotonic()
        survey = now - self._surveyed > SURVEY_SECONDS
        stopped = survey and not self.server.family.members()
        self.server.poll()
        if stopped and not self.server.finished:
            raise RegistaError(
                f"{self.server.name} stopped at cycle {self.server.cycle}: "
                f"{self.server.complaint()}"
            )
        for end, side in enumerate(self.sides):
            complete = self.server.players[end] >= TEAM_SIZE and self.server.coaches[end]
            if complete and side.connect_seconds is None:
                side.connect_seconds = round(now - side.started, 2)
        if survey:
            self._surveyed = now
        return survey

    def _weigh(self) -> None:
        """Often at first, so that a short game is sampled too."""
        interval = MEMORY_SECONDS if self.server.cycle > 1000 else SURVEY_SECONDS
        if time.monotonic() - self._weighed > interval:
            self._weighed = time.monotonic()
            for side in self.sides:
                side.family.sample_memory()

    def _sleep(self, seconds: float) -> None:
        if self.ground.cancelled.wait(seconds):
            raise CancelledError


def _result(fixture: Fixture, server: Server, sides: list[_Side], keeps_logs: bool) -> Game:
    log = server.game_log()
    summary = summarise_log(log)
    left, right = fixture.reorder(list(map(_conduct, sides, summary.teams, summary.statistics)))
    if not keeps_logs:
        for path in filter(None, (command_log_beside(log), log)):
            path.unlink()
    game = fixture.result(summary, log if keeps_logs else None)
    return replace(game, late_cycles=server.late_cycles, left_team=left, right_team=right)


def _conduct(side: _Side, name: str, statistics: TeamStatistics) -> Conduct:
    report = {}
    if isinstance(side.entrant, OwnTeam):
        if not (side.place.report.exists() and side.place.report.stat().st_size):
            raise RegistaError(f"{name} did not finish its game: {side.family.last_words()}")
        report = json.loads(side.place.report.read_text(encoding="utf-8"))
    return Conduct(
        name,
        side.family.cpu_seconds,
        side.family.peak_pss_mb,
        side.connect_seconds,
        statistics,
        report.get("decision_ms_p999"),
        report.get("failed_decisions"),
        report.get("server_warnings"),
        report.get("unreadable_messages"),
    )
