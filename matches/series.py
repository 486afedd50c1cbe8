"""A series of games between two teams, on either server, with ends changed after each game."""

import json
import os
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ..soccer.errors import RegistaError
from .entrants import Entrant, OwnTeam, TournamentTeam, distinct_names, read_entrant
from .networked import Fixture, Ground, play_networked
from .rcssserver import find_rcssserver, server_options
from .results import Game, Series, summarise_series
from .rules import rules_from_options

if TYPE_CHECKING:
    from ..agents.team import Team

LARGEST_SEED = 2**31 - 1  # rcssserver reads an int


class Progress:
    """Told how a series is going, possibly from several threads. This one ignores it."""

    def preparing(self, step: str) -> None:
        """Names each part that is loaded, or compiled, before the first game."""

    def playing(self, number: int, state: str) -> None:
        """Games are numbered from 0."""

    def finished(self, number: int, game: Game) -> None:
        """Games can finish out of order."""


@dataclass(frozen=True)
class MatchSettings:
    """The options of `regista match`, which docs/commands.md describes."""

    server: str = "builtin"
    games: int = 1
    jobs: int | None = None
    seed: int = 0
    out: Path | str | None = None
    cup: bool = False
    options: Sequence[str] = ()
    overrides: Sequence[str] = ()
    left_overrides: Sequence[str] = ()
    right_overrides: Sequence[str] = ()
    # For rcssserver only.
    rcssserver: Path | str | None = None
    real_time: bool = False
    record: bool = False
    timeout: float = 180.0

    def __post_init__(self) -> None:
        if self.server not in ("builtin", "rcssserver"):
            raise RegistaError(f"--server {self.server}: expected builtin or rcssserver")
        if self.games < 1 or (self.jobs is not None and self.jobs < 1):
            raise RegistaError("--games and --jobs must be at least 1")
        if not 0 <= self.seed <= LARGEST_SEED - self.games:
            raise RegistaError(f"--seed must be from 0 to {LARGEST_SEED - self.games}")
        for option in ("rcssserver", "real_time", "record"):
            if self.server == "builtin" and getattr(self, option):
                raise RegistaError(f"--{option.replace('_', '-')} needs --server rcssserver")


def play_match(
    left: str = "regista",
    right: str = "regista",
    settings: MatchSettings | None = None,
    progress: Progress | None = None,
) -> Series:
    """Play a series. Each team is a shipped name, a team file, a start command or a folder."""
    settings, progress = settings or MatchSettings(), progress or Progress()
    entrants = _read_entrants(left, right, settings)
    names = distinct_names(entrants[0].name, entrants[1].name)
    cancelled = threading.Event()
    if settings.server == "builtin":
        play = _builtin_games(entrants, settings, progress)
        folder = _fresh_folder(settings.out) if settings.out else None
        jobs = settings.jobs or os.cpu_count() or 1
    else:
        ground = _prepare_ground(entrants, settings, progress, cancelled)
        folder = _fresh_folder(settings.out)
        first = Fixture(entrants, names, settings.seed, False, folder)
        play = partial(_networked_game, ground, first, progress)
        jobs = settings.jobs or 1
    games: dict[int, Game] = {}
    started = time.monotonic()
    pool = ThreadPoolExecutor(jobs)
    try:
        numbers = {pool.submit(play, number): number for number in range(settings.games)}
        for future in as_completed(numbers):
            games[numbers[future]] = future.result()
            progress.finished(numbers[future], future.result())
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
        if games:  # a series that breaks off still keeps what it has played
            series = _keep(names, games, time.monotonic() - started, folder)
    return series


def _read_entrants(left: str, right: str, settings: MatchSettings) -> tuple[Entrant, Entrant]:
    first = read_entrant(str(left), [*settings.overrides, *settings.left_overrides])
    second = read_entrant(str(right), [*settings.overrides, *settings.right_overrides])
    for option, overrides, teams in (
        ("--set", settings.overrides, (first, second)),
        ("--set-left", settings.left_overrides, (first,)),
        ("--set-right", settings.right_overrides, (second,)),
    ):
        if overrides and not any(isinstance(team, OwnTeam) for team in teams):
            raise RegistaError(f"{option} changes Regista teams only, not a foreign team")
    return first, second


def _build(entrant: OwnTeam, progress: Progress) -> "Team":
    from ..agents.team import Team  # a match between foreign teams needs none of our players

    return Team(entrant.team_file, progress.preparing)


def _warm_up(entrant: OwnTeam, progress: Progress) -> None:
    """Fill the code cache, and find a bad formation or model, before any server starts."""
    from ..agents.client.coach import compile_coach
    from ..agents.client.player import compile_player

    team = _build(entrant, progress)
    progress.preparing("the clients")
    compile_player(team)
    compile_coach(team)


def _builtin_games(
    entrants: Sequence[Entrant], settings: MatchSettings, progress: Progress
) -> Callable[[int], Game]:
    ours = [entrant for entrant in entrants if isinstance(entrant, OwnTeam)]
    if len(ours) < len(entrants):
        raise RegistaError("a foreign team needs the real server: add --server rcssserver")
    rules = rules_from_options(settings.options, cup=settings.cup)
    from .builtin import BuiltinMatch, play_builtin

    teams = [_build(entrant, progress) for entrant in ours]
    progress.preparing("the simulator")
    BuiltinMatch(teams[0], teams[1], settings.seed, rules)  # so that no game's time includes it

    def play(number: int) -> Game:
        seed, swapped = settings.seed + number, number % 2 == 1
        first, second = (1, 0) if swapped else (0, 1)
        progress.playing(number, "playing")
        result = play_builtin(teams[first], teams[second], seed, rules)
        goals, shoot_out = result.goals, result.penalties
        penalties = (shoot_out[first], shoot_out[second]) if shoot_out and any(shoot_out) else None
        return Game(goals[first], goals[second], seed, swapped, penalties)

    return play


def _prepare_ground(
    entrants: Sequence[Entrant],
    settings: MatchSettings,
    progress: Progress,
    cancelled: threading.Event,
) -> Ground:
    if (settings.jobs or 1) > 1 and any(isinstance(team, TournamentTeam) for team in entrants):
        raise RegistaError("a tournament `start` always uses port 6000, so --jobs must be 1")
    options = server_options(settings.options, real_time=settings.real_time, cup=settings.cup)
    program = find_rcssserver(settings.rcssserver)
    for entrant in entrants:
        if isinstance(entrant, OwnTeam):
            _warm_up(entrant, progress)
    return Ground(program, options, settings.record, settings.timeout, cancelled)


def _networked_game(ground: Ground, first: Fixture, progress: Progress, number: int) -> Game:
    fixture = first._replace(
        seed=first.seed + number,
        swapped=number % 2 == 1,
        folder=first.folder / f"game-{number + 1:03}",
    )
    progress.playing(number, "starting rcssserver")
    return play_networked(ground, fixture, partial(progress.playing, number))


def _fresh_folder(out: Path | str | None) -> Path:
    """`out` itself if nothing is in it; otherwise a new folder in it, named after the time."""
    base = Path(out or "logs").absolute()
    base.mkdir(parents=True, exist_ok=True)
    if out and not any(base.iterdir()):
        return base
    stamp, copies = time.strftime("%Y%m%d-%H%M%S"), count(2)
    folder = base / stamp
    while True:
        try:
            folder.mkdir()
            return folder
        except FileExistsError:
            folder = base / f"{stamp}-{next(copies)}"


def _keep(
    names: tuple[str, str], games: dict[int, Game], seconds: float, folder: Path | None
) -> Series:
    in_order = [games[number] for number in sorted(games)]
    series = summarise_series(names, in_order, round(seconds, 3), str(folder) if folder else None)
    if folder:
        (folder / "result.json").write_text(json.dumps(asdict(series), indent=2), encoding="utf-8")
    return series
