"""A series of games between two teams, on either server, with ends changed after each game."""

import json
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..soccer.errors import RegistaError
from ..soccer.files import write_text
from .entrants import Entrant, OwnTeam, distinct_names, read_entrant, required_ports
from .fixture import Fixture
from .folders import fresh_folder
from .networked import Ground, play_networked
from .rcssserver import builtin_server, find_rcssserver, server_options
from .results import Game, Series, summarise_series
from .settings import MatchSettings
from .workers import Workers

if TYPE_CHECKING:
    from ..agents.team import Team

PlayFixture = Callable[[Fixture, Callable[[str], None]], Game]


class Progress:
    """Told how a series is going, possibly from several threads. This one ignores it."""

    def preparing(self, step: str) -> None:
        """Names each part that is loaded, or compiled, before the first game."""

    def starting(self, left: str, right: str) -> None:
        """Names the teams of a series; a comparison plays several."""

    def playing(self, number: int, state: str) -> None:
        """Games are numbered from 0."""

    def finished(self, number: int, game: Game) -> None:
        """Games can finish out of order."""


def play_match(
    left: str = "regista",
    right: str = "regista",
    settings: MatchSettings | None = None,
    progress: Progress | None = None,
) -> Series:
    """Play a series. Each team is a shipped name, a team file, a start command or a folder."""
    settings = settings or MatchSettings()
    return Tie(left, right, settings, progress or Progress()).play(settings.out)


class Tie:
    """Two teams that are about to meet. Every mistake that can be found before playing has been."""

    def __init__(self, left: str, right: str, settings: MatchSettings, progress: Progress) -> None:
        self.settings, self.progress = settings, progress
        self.entrants = entrants = _read_entrants(left, right, settings)
        self.names = distinct_names(entrants[0].name, entrants[1].name)
        self._cancelled = threading.Event()
        ours = [entrant for entrant in entrants if isinstance(entrant, OwnTeam)]
        self.in_process = settings.server == "builtin" and len(ours) == len(entrants)
        self.keeps_logs = bool(settings.out) or settings.games == 1 or settings.server != "builtin"
        if settings.ray is not None and not self.in_process:
            raise RegistaError("--ray needs two Regista teams and the built-in server")
        self._teams: list[Team] = []  # that play in process
        self._play_fixture = self._in_process(ours) if self.in_process else self._over_udp(ours)

    def play(self, out: Path | str | None) -> Series:
        # Over UDP a team's output is kept in any case, to say why it failed.
        folder = fresh_folder(out) if self.keeps_logs or not self.in_process else None
        games: dict[int, Game] = {}
        playing = self._games_here if self.settings.ray is None else self._games_away
        started = time.monotonic()
        self.progress.starting(*self.names)
        try:
            with closing(playing(folder or Path())) as finished:
                for number, game in finished:
                    games[number] = game
                    self.progress.finished(number, game)
        finally:
            if games:  # a series that breaks off still keeps what it has played
                series = _keep(self.names, games, time.monotonic() - started, folder)
        return series

    def _games_here(self, folder: Path) -> Generator[tuple[int, Game], None, None]:
        workers = Workers(self.settings.jobs or (None if self.in_process else 1))
        numbers = range(self.settings.games)
        return workers.as_finished(self._play_game, folder, numbers, self._cancelled)

    def _games_away(self, folder: Path) -> Generator[tuple[int, Game], None, None]:
        from .away import Tour, play_away

        settings, numbers = self.settings, range(self.settings.games)
        tour = Tour(self._teams, settings.options, settings.cup, self.keeps_logs)
        fixtures = (self._fixture(folder, number) for number in numbers)
        with closing(Workers(settings.jobs, settings.ray).map(play_away, tour, fixtures)) as games:
            for number in numbers:
                self.progress.playing(number, "on the cluster")
                yield number, next(games).bring_home()

    def _fixture(self, folder: Path, number: int) -> Fixture:
        seed, swapped = self.settings.seed + number, number % 2 == 1
        return Fixture(self.entrants, self.names, seed, swapped, folder / f"game-{number + 1:03}")

    def _play_game(self, folder: Path, number: int) -> Game:
        show = partial(self.progress.playing, number)
        return self._play_fixture(self._fixture(folder, number), show)

    def _in_process(self, ours: list[OwnTeam]) -> PlayFixture:
        from .in_process import InProcess  # a match between foreign teams needs none of our players

        settings = self.settings
        for option in ("real_time", "record"):
            if getattr(settings, option):
                flag = option.replace("_", "-")
                raise RegistaError(f"--{flag} needs a foreign team or --server rcssserver")
        ground = InProcess(settings.options, settings.cup, self.keeps_logs, self._cancelled)
        self._teams = teams = [_build(entrant, self.progress) for entrant in ours]
        self.progress.preparing("the simulator")
        ground.warm_up(teams)
        return partial(ground.play, teams)

    def _over_udp(self, ours: list[OwnTeam]) -> PlayFixture:
        settings = self.settings
        if (settings.jobs or 1) > 1 and required_ports(self.entrants):
            raise RegistaError("a tournament `start` always uses port 6000, so --jobs must be 1")
        options = server_options(settings.options, real_time=settings.real_time, cup=settings.cup)
        self.progress.preparing("the server")
        builtin = settings.server == "builtin"
        program = builtin_server(options) if builtin else find_rcssserver(settings.rcssserver)
        for entrant in ours:
            _warm_up(entrant, self.progress)
        ground = Ground(
            program, options, self.keeps_logs, settings.record, settings.timeout, self._cancelled
        )
        return partial(play_networked, ground)


def _read_entrants(left: str, right: str, settings: MatchSettings) -> tuple[Entrant, Entrant]:
    first = read_entrant(str(left), [*settings.overrides, *settings.left_overrides])
    second = read_entrant(str(right), [*settings.overrides, *settings.right_overrides])
    for overrides, teams in (
        (settings.overrides, (first, second)),
        (settings.left_overrides, (first,)),
        (settings.right_overrides, (second,)),
    ):
        if overrides and not any(isinstance(team, OwnTeam) for team in teams):
            raise RegistaError(
                f"--set {overrides[0]}: only a Regista team can be changed, not a foreign one"
            )
    return first, second


def _build(entrant: OwnTeam, progress: Progress) -> "Team":
    from ..agents.team import Team

    return Team(entrant.team_file, progress.preparing)


def _warm_up(entrant: OwnTeam, progress: Progress) -> None:
    """Fill the code cache, and find a bad formation or model, before any server starts."""
    from ..agents.client.coach import compile_coach
    from ..agents.client.player import compile_player

    team = _build(entrant, progress)
    progress.preparing("the clients")
    compile_player(team)
    compile_coach(team)


def _keep(
    names: tuple[str, str], games: dict[int, Game], seconds: float, folder: Path | None
) -> Series:
    in_order = [games[number] for number in sorted(games)]
    series = summarise_series(names, in_order, round(seconds, 3), str(folder) if folder else None)
    if folder:
        write_text(folder / "result.json", json.dumps(asdict(series), indent=2))
    return series
