"""Shows a series while it is played, and when it is over."""

import time
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.text import Text

from ..matches.results import Conduct, Game, Series
from ..matches.series import Progress
from .output import BuildNotes, figure, note, print_table
from .statistics_table import print_averages, score_text

LOG_SECONDS = 15.0  # between lines of progress, when they go to a file
LISTED_GAMES = 50  # a longer series is only summed up


class Scoreboard(Progress):
    """A line for each running game on a terminal; an occasional line anywhere else."""

    def __init__(self, games: int) -> None:
        self.games = games
        self.title = ""
        self.states: dict[int, str] = {}
        self.logged = time.monotonic()
        self.build = BuildNotes()
        self.console = Console(stderr=True)
        self.live = Live(
            console=self.console, get_renderable=self._board, refresh_per_second=2, transient=True
        )

    def __enter__(self) -> Self:
        if self.console.is_terminal:
            self.live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.build.close()
        self.live.stop()

    def preparing(self, step: str) -> None:
        self.build.begin(step)

    def starting(self, left: str, right: str) -> None:
        self.title = f"{left} against {right}, "

    def playing(self, number: int, state: str) -> None:
        self.build.close()
        line = f"{self.title}game {number + 1} of {self.games}: {state}"
        self.states[number] = line
        if not self.console.is_terminal and time.monotonic() - self.logged > LOG_SECONDS:
            self.logged = time.monotonic()
            note(line)

    def finished(self, number: int, game: Game) -> None:
        self.states.pop(number, None)
        if self.games > 1 and game.left_team:
            note(f"game {number + 1} of {self.games} ended {_score(game)}")

    def _board(self) -> Text:
        return Text("\n".join(self.states.copy().values()))


def print_series(series: Series) -> None:
    left, right = series.teams
    if len(series.games) <= LISTED_GAMES:
        for game in series.games:
            print(f"{left} {_score(game)} {right}  (seed {game.seed})")
    print()
    print_averages("", series.teams, series.averages)
    if series.games[0].left_team:
        _print_conduct(series.games)
    if series.interval:
        low, high = series.interval
        print(
            f"\n{left} against {right}: won {series.wins}, drew {series.draws}, "
            f"lost {series.losses} in {series.seconds:.0f} s\n"
            f"goal difference {series.goal_difference:+.2f} a game "
            f"(95% interval {low:+.2f} to {high:+.2f})"
        )
    if series.folder:
        note(f"kept in {series.folder}")


def _score(game: Game) -> str:
    return score_text((game.left, game.right), game.penalties)


def _print_conduct(games: list[Game]) -> None:
    head = ("game", "team", "CPU s", "PSS MB", "joined s", "commands", "p99.9 ms", "warnings")
    teams = [
        (number, team)
        for number, game in enumerate(games, start=1)
        for team in (game.left_team, game.right_team)
        if team
    ]
    print()
    print_table(head, [(number, *_conduct_row(team)) for number, team in teams], labels=2)
    for number, team in teams:
        if lost := team.statistics.players_lost:
            print(f"game {number}: {lost} of {team.name}'s players dropped out during play")
        if failed := team.failed_decisions:
            print(f"game {number}: {failed} of {team.name}'s decisions raised an error")


def _conduct_row(team: Conduct) -> tuple[str, ...]:
    return (
        team.name,
        figure(team.cpu_seconds, ".1f"),
        figure(team.peak_pss_mb, ".0f"),
        figure(team.connect_seconds, ".1f"),
        figure(team.statistics.body_command_share, ".2%"),
        figure(team.decision_ms_p999, ".2f"),
        figure(team.server_warnings, "d"),
    )
