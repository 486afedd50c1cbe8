"""The built-in simulator's speed and memory. Run it on a quiet machine.

python benchmarks/speed.py                       everything
python benchmarks/speed.py physics logs          some of: physics cycle series logs start
python benchmarks/speed.py series --matches 1000
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import psutil

import regista
from regista.matches.builtin import BuiltinMatch
from regista.matches.results import Game as Result
from regista.matches.scribe import Scribe
from regista.matches.statistics import summarise_play
from regista.simulator.engine import step
from regista.simulator.film import REEL_LENGTH, Film
from regista.simulator.state import PLAYER_COUNT, Game
from regista.soccer.commands import Command
from regista.soccer.compiled import bind, compiled
from regista.soccer.records import raw_bytes

RUNS = 3
NAMES = ("Left", "Right")


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


@cache
def team() -> regista.Team:
    return regista.Team(regista.load_team_file("regista"))


def new_match(seed: int = 0) -> BuiltinMatch:
    return BuiltinMatch(team(), team(), seed)


@compiled
def replay(game: Game, commands: list[list[Command]]) -> None:
    for cycle in range(len(commands)):
        step(game, commands[cycle])


def physics(_: argparse.Namespace) -> None:
    """Steps through the commands of a self-play match, from its first kick-off."""
    match, tape = new_match(), []
    game = match.state.game
    while game.time == 0:  # the coaches pick their players
        match.advance(1)
    start = raw_bytes(game).copy()
    while match.advance(1):
        tape.append(match.state.commands.copy())
    commands = np.array(tape)
    run = bind(replay, game, commands)
    times = []
    for _ in range(5 * RUNS):
        raw_bytes(game)[:] = start
        times.append(cpu_seconds(run))
    print(f"physics and referee: {len(commands) / median(times):,.0f} cycles a second on one core")


def cycle(_: argparse.Namespace) -> None:
    matches = [new_match(seed) for seed in range(RUNS)]
    seconds = sum(cpu_seconds(match.finish) for match in matches)
    decisions = PLAYER_COUNT * sum(match.state.game.cycle for match in matches)
    print(f"self-play: {seconds / decisions * 1e6:.1f} µs a player-cycle, everything included")

    match, going = new_match(), True
    film = Film(match.state.game, match.state.reel)
    while going:
        going = match.advance(REEL_LENGTH)
        film.wind()
    counting = cpu_seconds(lambda: summarise_play(film.play(NAMES)))
    print(f"statistics: {counting * 1e3:.0f} ms a match of {seconds / RUNS:.2f} s")


class MemoryWatch(regista.Progress):
    def __init__(self) -> None:
        self.megabytes: list[float] = []

    def finished(self, number: int, game: Result) -> None:
        self.megabytes.append(psutil.Process().memory_info().rss / 1e6)


def series(arguments: argparse.Namespace) -> None:
    count, watch = max(arguments.matches, 2), MemoryWatch()
    played = regista.play_match(
        "regista", arguments.right, regista.MatchSettings(games=count), watch
    )
    print(f"series: {count / played.seconds * 3600:,.0f} matches an hour on {os.cpu_count()} cores")
    if played.interval:
        low, high = played.interval
        print(f"goal difference: {played.goal_difference:+.2f} ({low:+.2f} to {high:+.2f})")
    parts = np.array_split(watch.megabytes, min(4, count))
    peaks = ", ".join(f"{part.max():.0f}" for part in parts)
    print(f"memory: {peaks} MB resident at most, in successive parts of {count} matches")


def logs(arguments: argparse.Namespace) -> None:
    with TemporaryDirectory() as folder:
        scribe = Scribe(new_match(), Path(folder), NAMES, 6)
        extra = cpu_seconds(lambda: scribe.advance(10**6)) - cpu_seconds(new_match().finish)
        written = scribe.logs.close()
        print(f"writing both logs: {extra:.2f} s a match")
        log = arguments.log or written
        for title, read in (("reading", regista.read_game_log), ("summary", regista.summarise_log)):
            seconds = median(cpu_seconds(lambda read=read: read(log)) for _ in range(RUNS))
            print(f"{title} of a {log.stat().st_size / 1e6:.0f} MB game log: {seconds:.2f} s")


def start(_: argparse.Namespace) -> None:
    """`regista match` with halves of ten cycles, on an empty code cache and then on a full one."""
    command = [sys.executable, "-m", "regista.cli", "match", "--option", "server::half_time=1"]
    with TemporaryDirectory() as folder:
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        for title in ("cold start, compiling", "warm start"):
            started = time.monotonic()
            subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
            print(f"{title}: {time.monotonic() - started:.1f} s")


def main() -> None:
    parts = {part.__name__: part for part in (series, physics, cycle, logs, start)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--matches", type=int, default=100, help="the length of the series")
    parser.add_argument("--right", default="regista", help="the opponent in the series")
    parser.add_argument("--log", type=Path, help="a game log to read, in place of our own")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {unknown.pop()}")
    for name in arguments.parts or parts:
        parts[name](arguments)


if __name__ == "__main__":
    main()
