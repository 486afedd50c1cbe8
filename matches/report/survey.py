"""The report on each of some logs, and their figures pooled by team."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ...protocol.game_log import GameLog, read_game_log
from ...protocol.log_files import find_game_logs
from ...protocol.log_rules import logged_rules
from ...soccer.errors import RegistaError
from ...soccer.params import Rules, default_rules
from ..averages import Estimate, fielded
from ..statistics import summarise_play
from .attacks import Attack, find_spells, judge_attack, tally_attacks
from .first_touch import tally_first_touch
from .goals import Goal, find_goals, tally_goals
from .interception import tally_interception
from .passes import tally_passes
from .replay import Replay
from .shots import Shot, find_shots, tally_shots
from .tally import Pooled, Tallies, Tally, gap, pool


@dataclass(frozen=True)
class GameReport:
    """Side 0 is the left team, and pairs are left first."""

    teams: tuple[str, str]
    score: tuple[int, int]
    penalties: tuple[int, int] | None
    sides: list[int]  # that a team turned up for
    figures: tuple[Tallies, Tallies]
    goals: list[Goal]
    shots: list[Shot]
    attacks: list[Attack]
    dropped: list[str]


@dataclass(frozen=True)
class Report:
    games: dict[str, GameReport]  # by path
    teams: dict[str, dict[str, Pooled]]  # by name and figure, where there was a case
    gaps: dict[str, Estimate]  # the first team less the second, if those two played every game


def report_logs(*paths: Path | str, done: Callable[[], None] = lambda: None) -> Report:
    """Report on game logs and folders of them, calling `done` after each log."""
    games = {}
    by_team: dict[str, dict[str, list[Tally]]] = defaultdict(lambda: defaultdict(list))
    for path in find_game_logs(paths):
        game = games[str(path)] = _report_game(path)
        for side in game.sides:
            for figure, tally in game.figures[side].items():
                by_team[game.teams[side]][figure].append(tally)
        done()
    teams = {
        name: {figure: value for figure, tallies in figures.items() if (value := pool(tallies))}
        for name, figures in by_team.items()
    }
    gaps = {}
    if len(teams) == 2 and all(len({g.teams[s] for s in g.sides}) == 2 for g in games.values()):
        ours, theirs = by_team.values()
        gaps = {figure: lead for figure in ours if (lead := gap(ours[figure], theirs[figure]))}
    return Report(games, teams, gaps)


def _report_game(path: Path) -> GameReport:
    log = read_game_log(path)
    header, replay = log.header, Replay(log, _rules(path, log))
    spells, shot_by_touch = list(find_spells(replay)), find_shots(replay)
    attacks = [judge_attack(replay, spell, shot_by_touch) for spell in spells]
    shots, goals = list(shot_by_touch.values()), find_goals(replay, spells)
    if unseen := max(0, sum(header.score) - len(goals)):
        header.dropped.append(f"goals in the score that no frame shows: {unseen}")
    left, right = (
        {"goals": Tally(header.score[side])}
        | tally_interception(replay, side)
        | tally_first_touch(replay, side)
        | tally_passes(replay, side)
        | tally_shots(shots, side)
        | tally_goals(goals, side)
        | tally_attacks(attacks, side)
        for side in (0, 1)
    )
    return GameReport(
        teams=header.teams,
        score=header.score,
        penalties=header.penalties,
        sides=fielded(summarise_play(log)),
        figures=(left, right),
        goals=goals,
        shots=shots,
        attacks=attacks,
        dropped=header.dropped,
    )


def _rules(path: Path, log: GameLog) -> Rules:
    try:
        return logged_rules(path, log.header)
    except RegistaError:
        log.header.dropped.append("damaged parameters: the defaults stand in for them")
        return default_rules()
