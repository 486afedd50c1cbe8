"""The games of a series between two Regista teams on the built-in simulator."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from tempfile import TemporaryDirectory

from ..agents.team import Team
from ..simulator.film import REEL_LENGTH, Film
from ..simulator.udp.settings import read_setup
from .builtin import BuiltinMatch
from .fixture import Fixture
from .rematch import note_rematch
from .results import Game
from .rules import finite_rules
from .scribe import Scribe
from .statistics import summarise_play


class InProcess:
    """`teams` are in the order that they were given, as a fixture's names are."""

    def __init__(
        self, options: Sequence[str], cup: bool, keeps_logs: bool, cancelled: threading.Event
    ) -> None:
        self.keeps_logs, self.cancelled = keeps_logs, cancelled
        self.options, self.cup = options, cup
        self.log_version = read_setup(options).settings.game_log_version
        self.rules = finite_rules(options, cup=cup)

    def warm_up(self, teams: Sequence[Team]) -> None:
        """Compile now, so that no game's time includes it."""
        match = BuiltinMatch(teams[0], teams[1], 0, self.rules)
        if self.keeps_logs:
            with TemporaryDirectory() as folder:
                Scribe(match, Path(folder), ("A", "B"), self.log_version).logs.abandon()

    def play(self, teams: Sequence[Team], fixture: Fixture, show: Callable[[str], None]) -> Game:
        ends, names = fixture.reorder(teams), fixture.reorder(fixture.names)
        match = BuiltinMatch(*ends, fixture.seed, self.rules)
        film = Film(match.state.game, match.state.reel)
        scribe = Scribe(match, fixture.folder, names, self.log_version) if self.keeps_logs else None
        if scribe:
            note_rematch(fixture.folder, ends, fixture.seed, self.options, self.cup)
        show("playing")
        try:
            self._run(scribe.advance if scribe else match.advance, film)
        except CancelledError:
            if scribe:
                scribe.logs.abandon()
            raise
        summary = summarise_play(film.play(names))
        return fixture.result(summary, scribe.logs.close() if scribe else None)

    def _run(self, advance: Callable[[int], bool], film: Film) -> None:
        going = True
        while going:
            if self.cancelled.is_set():
                raise CancelledError
            going = advance(REEL_LENGTH)
            film.wind()
