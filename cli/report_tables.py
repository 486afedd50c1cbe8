"""The tables of a match report."""

from collections.abc import Iterable, Sequence

from ..matches.averages import Estimate
from ..matches.printable import printable
from ..matches.report.attacks import Ending, Zone
from ..matches.report.goals import Finish, Origin
from ..matches.report.shots import RANGES
from ..matches.report.survey import GameReport, Report
from ..matches.report.tally import Pooled
from .output import figure, print_table
from .statistics_table import LISTED_TEAMS, estimate_cell, score_text

# The format for one game and for several.
COUNT, SHARE, CYCLES = (".0f", ".2f"), (".0%", ".1%"), (".2f", ".2f")

Row = tuple[str, str, tuple[str, str]]  # the title, the figure's key and its formats


def _words(name: str) -> str:
    return name.replace("_", " ")


def _by_range(key: str) -> list[Row]:
    return [
        (
            f"  from {near:g} m" + (f" to {far:g} m" if band != "far" else " on"),
            f"{key}_{band}",
            SHARE,
        )
        for band, (near, far) in RANGES.items()
    ]


_SKILLS: list[Row] = [
    ("goals", "goals", COUNT),
    ("close races won", "races_won", SHARE),
    ("  after an opponent's touch", "races_won_defending", SHARE),
    ("opponents' passes cut out", "passes_cut_out", SHARE),
    ("openings to intercept taken", "openings_taken", SHARE),
    ("cycles late, intercepting", "cycles_late_intercepting", CYCLES),
    ("cycles late, receiving", "cycles_late_receiving", CYCLES),
    ("receptions under pressure", "receptions_pressed", SHARE),
    ("first touch kept, unpressed", "first_touch_unpressed", SHARE),
    ("first touch kept, pressed", "first_touch_pressed", SHARE),
    ("ball kept a second, unpressed", "ball_kept_unpressed", SHARE),
    ("ball kept a second, pressed", "ball_kept_pressed", SHARE),
    ("passes completed", "passes_completed", SHARE),
    ("  short", "passes_completed_short", SHARE),
    ("  long", "passes_completed_long", SHARE),
    ("  through", "passes_completed_through", SHARE),
    ("shots", "shots", COUNT),
    ("shots on target", "shots_on_target", SHARE),
    ("shots scored", "shots_scored", SHARE),
    *_by_range("shots_scored"),
    ("saves", "saves", SHARE),
    *_by_range("saves"),
]
_FINISHES: list[Row] = [(_words(cause), f"conceded_{cause}", COUNT) for cause in Finish]
_ORIGINS: list[Row] = [(_words(cause), f"conceded_{cause}", COUNT) for cause in Origin]
_ENDINGS: list[Row] = [(_words(ending), f"attacks_{ending}", COUNT) for ending in Ending]


def print_report(report: Report) -> None:
    names = list(report.teams)
    for first in range(0, len(names), LISTED_TEAMS):
        _print_teams(report, names[first : first + LISTED_TEAMS])
    if len(report.games) > 1:
        print("Counts are per game, and ± gives the 95% interval with games as the samples.")
    if report.gaps and len(report.games) > 1:
        print("The gap is the first team's figure less the second's; * if its interval excludes 0.")
    for path, game in report.games.items():
        _print_goals(path, game)


def _print_teams(report: Report, names: Sequence[str]) -> None:
    several = len(report.games) > 1
    teams = [report.teams[name] for name in names]
    heads = [
        printable(name) + (f" ({report.teams[name]['goals'].games})" if several else "")
        for name in names
    ]
    gaps = report.gaps if several else {}
    for title, rows in (
        ("skills", _SKILLS),
        ("goals conceded, by finish", _happened(_FINISHES, teams)),
        ("goals conceded, by origin", _happened(_ORIGINS, teams)),
        ("attacks, by ending", _happened(_ENDINGS, teams)),
    ):
        cells = [
            [heading, *(_cell(team.get(key), styles) for team in teams)]
            + ([_gap(gaps.get(key), styles[1])] if gaps else [])
            for heading, key, styles in rows
        ]
        _print_if_any([title, *heads, *(["gap  "] if gaps else [])], cells)
    for name, team in zip(names, teams, strict=True):
        style = COUNT[team["goals"].games > 1]
        cells = [
            [heading, *(format(team[f"{key}_{zone}"].mean, style) for zone in Zone)]
            for heading, key, _ in _happened(_ENDINGS, [team])
        ]
        _print_if_any([f"attacks of {printable(name)}", *map(_words, Zone)], cells)


def _happened(rows: Iterable[Row], teams: Sequence[dict[str, Pooled]]) -> list[Row]:
    return [row for row in rows if any(team[row[1]].total for team in teams)]


def _print_if_any(head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        print_table(head, rows)
        print()


def _cell(value: Pooled | None, styles: tuple[str, str]) -> str:
    cases = f" of {value.cases}" if value and styles != COUNT else ""
    return estimate_cell(value, *styles) + cases


def _gap(value: Estimate | None, style: str) -> str:
    low, high = (value and value.interval) or (0.0, 0.0)
    return figure(value, f"+{style}") + (" *" if low * high > 0 else "  ")


def _print_goals(path: str, game: GameReport) -> None:
    left, right = teams = [printable(name) for name in game.teams]
    print(f"\n{left} {score_text(game.score, game.penalties)} {right}, {printable(path)}")
    rows = [
        (
            goal.cycle,
            f"{teams[goal.side]} {goal.shirt or ''}",
            _words(goal.finish),
            _words(goal.origin),
            goal.began,
        )
        for goal in game.goals
    ]
    if rows:
        print_table(("cycle", "goal for", "finish", "origin", "began"), rows, labels=4)
