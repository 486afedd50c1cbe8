"""Reading logs, reporting on them, and imitating a team in them."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

import regista

from .bench import API, CLI, Bench, fresh, halves, run

SHORT = 600  # cycles
LOGGED_TEAM = "Logged"


@cache
def game_logs(seed: int, games: int, cycles: int) -> list[Path]:
    """Of a team in another shape than ours, against the teacher."""
    settings = regista.MatchSettings(
        games=games,
        seed=seed,
        out=fresh(),
        options=[halves(cycles)],
        left_overrides=[f"name={LOGGED_TEAM}", "formation=4-4-2"],
    )
    return [Path(game.log) for game in regista.play_match("regista", "teacher", settings).games]


def time_logs(bench: Bench) -> None:
    def log(cycles: int) -> Path:
        return game_logs(bench.seed, 1, cycles)[0]

    def logs(count: int) -> list[Path]:
        return game_logs(bench.seed, 20, 2 * SHORT)[:count]

    def validate(cycles: int) -> None:
        subprocess.run(["rcgvalidator", log(cycles)], check=True, capture_output=True)

    def read_commands(cycles: int) -> None:
        regista.read_command_log(log(cycles).with_suffix(".rcl"))

    log(10 * SHORT)
    full = bench.scale(
        "read a `.rcg`", API, SHORT, "cycles", lambda n: regista.read_game_log(log(n))
    )
    bench.at_most("reading a full game log (s)", full.wall, 1)
    if bench.has("librcsc", shutil.which("rcgvalidator")):
        bench.scale("librcsc reads it", "`rcgvalidator`", SHORT, "cycles", validate)
    of_one_log = {
        ("read a `.rcl`", API): read_commands,
        ("`log summary`", CLI): lambda n: run("log", "summary", log(n)),
        ("`log summary`", API): lambda n: regista.summarise_log(log(n)),
        ("`log report`", CLI): lambda n: run("log", "report", log(n)),
        ("`log report`", API): lambda n: regista.report_logs(log(n)),
    }
    for (feature, interface), job in of_one_log.items():
        bench.scale(feature, interface, SHORT, "cycles", job)

    team = ("--team", LOGGED_TEAM, "--out")
    of_many_logs = {
        ("`log summary`", CLI): lambda n: run("log", "summary", *logs(n)),
        ("`log observe`", CLI): lambda n: run("log", "observe", *logs(n), *team, fresh(".npz")),
        ("`log observe`", API): lambda n: regista.observe_logs(logs(n), LOGGED_TEAM),
        ("`imitate`", CLI): lambda n: run("imitate", *logs(n), *team, fresh()),
        ("`imitate`", API): lambda n: regista.imitate_team(logs(n), LOGGED_TEAM, fresh()),
    }
    for (feature, interface), job in of_many_logs.items():
        bench.scale(feature, interface, 2, f"logs of {2 * SHORT:,} cycles", job)
