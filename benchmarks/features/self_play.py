"""Matches in process, and the physics by itself."""

from functools import partial

import numpy as np
import psutil

import regista
from regista.matches.builtin import BuiltinMatch
from regista.simulator.engine import step
from regista.simulator.state import Game
from regista.soccer.commands import Command
from regista.soccer.compiled import bind, compiled
from regista.soccer.records import raw_bytes

from .bench import API, CLI, LARGER, Bench, cost_of, fresh, halves, run, typical_cost

MATCHES = 4
SHORT = 300  # cycles
COMPARED = ("regista", "formation-only")


class MemoryWatch(regista.Progress):
    def __init__(self) -> None:
        self.megabytes: list[float] = []

    def finished(self, number: int, game: object) -> None:
        self.megabytes.append(psutil.Process().memory_info().rss / 1e6)


@compiled
def _replay(game: Game, commands: list[list[Command]]) -> None:
    for cycle in range(len(commands)):
        step(game, commands[cycle])


def physics_rate(seed: int) -> float:
    """Cycles a CPU second, through the commands of a self-play match from its first kick-off."""
    team = regista.Team(regista.load_team_file())
    match, tape = BuiltinMatch(team, team, seed), []
    game = match.state.game
    while game.time == 0:  # the coaches pick their players
        match.advance(1)
    start = raw_bytes(game).copy()
    while match.advance(1):
        tape.append(match.state.commands.copy())
    steps = bind(_replay, game, np.array(tape))

    def replay() -> None:
        raw_bytes(game)[:] = start
        steps()

    return len(tape) / typical_cost(replay).cpu


def learning_cost(seed: int) -> float:
    """In per cent. The two matches take turns, so that the machine's moods fall on both alike."""
    changes = ([], ["off_ball.settings.adapting=false"])
    teams = [regista.Team(regista.load_team_file("regista", change)) for change in changes]
    spent = np.zeros(2)
    for game in range(seed, seed + 2 * MATCHES):
        matches = [BuiltinMatch(team, team, game) for team in teams]
        for _ in range(6000 // SHORT):
            spent += [cost_of(partial(match.advance, SHORT)).cpu for match in matches]
    return 100 * (spent[0] / spent[1] - 1)


def time_self_play(bench: Bench) -> None:
    seed = ("--seed", bench.seed)

    def play(games: int, progress: regista.Progress | None = None, **settings: object) -> None:
        match = regista.MatchSettings(games=games, seed=bench.seed, **settings)
        regista.play_match(settings=match, progress=progress)

    bench.scale("`match`", CLI, MATCHES, "matches", lambda n: run("match", "--games", n, *seed))
    both = bench.scale("`match`", API, MATCHES, "matches", play)
    bench.self_play_rate = 3600 * LARGER * MATCHES / both.wall
    bench.at_least("self-play (matches an hour)", bench.self_play_rate, 2500)
    bench.at_least("physics and referee (cycles a second)", physics_rate(bench.seed), 300_000)

    def logged(cycles: int) -> None:
        run("match", "--option", halves(cycles), "--out", fresh(), *seed)

    bench.scale("`match`, writing logs", CLI, 600, "cycles", logged)

    def compare(games: int) -> None:
        run("compare", *COMPARED, "--games", games, "--option", halves(SHORT), *seed)

    def compare_teams(games: int) -> None:
        settings = regista.MatchSettings(games=games, seed=bench.seed, options=[halves(SHORT)])
        regista.compare_teams(*COMPARED, settings=settings)

    bench.scale("`compare`", CLI, 5, f"pairs of {SHORT} cycles", compare)
    bench.scale("`compare`", API, 5, f"pairs of {SHORT} cycles", compare_teams)

    bench.at_most("what learning adds to a match's CPU time (%)", learning_cost(bench.seed), 15)

    watch = MemoryWatch()
    play(1000, watch, options=[halves(40)])
    _, early, _, late = (part.max() for part in np.array_split(watch.megabytes, 4))
    bench.at_most("memory gained in the second half of 1,000 short matches (MB)", late - early, 20)
