"""`regista compare`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from .match import (
    TEAM_HELP,
    Cup,
    Jobs,
    Program,
    Seed,
    Timeout,
    match_settings,
)
from .options import Json, Overrides, Ray, Server, ServerOptions
from .output import note, print_json, print_table

if TYPE_CHECKING:
    from ..matches.compare import Comparison
    from ..matches.results import Series


def compare(
    context: Context,
    a: Annotated[str, Argument(metavar="A", help=f"The team before the change. {TEAM_HELP}")],
    b: Annotated[str, Argument(metavar="B", help="The team after it, likewise.")],
    against: Annotated[
        list[str] | None, Option(metavar="TEAM", help="An opponent; regista if none. Repeatable.")
    ] = None,
    games: Annotated[int, Option(help="For each of A and B against each opponent.")] = 100,
    overrides: Overrides = None,
    left_overrides: Annotated[
        list[str] | None,
        Option("--set-a", metavar="KEY=VALUE", help="Override a key of A's team file."),
    ] = None,
    right_overrides: Annotated[
        list[str] | None,
        Option("--set-b", metavar="KEY=VALUE", help="Override a key of B's team file."),
    ] = None,
    server: Server = "builtin",
    jobs: Jobs = None,
    ray: Ray = None,
    seed: Seed = 0,
    out: Annotated[Path | None, Option(metavar="DIR", help="Keep results and logs here.")] = None,
    cup: Cup = False,
    options: ServerOptions = None,
    rcssserver: Program = None,
    timeout: Timeout = 180.0,
    as_json: Json = False,
) -> None:
    """Did my change help? Play A and B against the same opponents, with the same seeds."""
    from ..matches.compare import compare_teams
    from .scoreboard import Scoreboard

    settings = match_settings(context)
    with Scoreboard(games) as scoreboard:
        comparison = compare_teams(a, b, against or ["regista"], settings, scoreboard)
    if as_json:
        print_json(asdict(comparison))
    else:
        _print_comparison(comparison)


def _print_comparison(comparison: "Comparison") -> None:
    rows = [
        _row(f"{letter}: {series.teams[0]}", series)
        for pair in comparison.series
        for letter, series in zip("AB", pair, strict=True)
    ]
    print_table(("team", "against", "won", "drew", "lost", "goal difference"), rows, labels=2)
    low, high = comparison.interval
    print(
        f"\nB minus A: {comparison.difference:+.2f} goals a game "
        f"(95% interval {low:+.2f} to {high:+.2f}), "
        f"from {comparison.matches} matches in {comparison.seconds:.0f} s\n{_verdict(comparison)}"
    )
    if comparison.folder:
        note(f"kept in {comparison.folder}")


def _row(team: str, series: "Series") -> tuple[object, ...]:
    record = series.wins, series.draws, series.losses
    return (team, series.teams[1], *record, f"{series.goal_difference:+.2f}")


def _verdict(comparison: "Comparison") -> str:
    if comparison.better:
        return f"{comparison.better} is better."
    if comparison.matches_needed is None:
        return "Not resolved: there is no difference so far."
    return (
        f"Not resolved: a difference of this size needs about {comparison.matches_needed} "
        f"more matches (--games {comparison.games_needed} in all)."
    )
