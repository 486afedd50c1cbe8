"""The team and the server over UDP, beside helios-base and rcssserver; and their recordings."""

import shlex
import shutil
from pathlib import Path
from typing import Any

import regista

from .bench import API, CLI, LARGER, REGISTA, Bench, fresh, halves, run, run_json, seconds

SHORT, FULL = 600, 600 * LARGER  # cycles
SERVERS = {"builtin": "`regista serve`", "rcssserver": "rcssserver"}
# Stands in for helios-base. It joins as any foreign team does.
OUR_START = f"{shlex.join(REGISTA)} team --host {{host}} --port {{port}} --name {{name}}"


def _play(bench: Bench, server: str, left: str, cycles: int, *more: object) -> dict[str, Any]:
    teams = ("--left", left, "--right", bench.helios or OUR_START)
    settings = ("--option", halves(cycles), "--seed", bench.seed, "--out", fresh())
    return run_json("match", "--server", server, *teams, *settings, *more)


def time_udp(bench: Bench) -> None:
    real = bench.has("rcssserver", shutil.which("rcssserver"))
    peer = bench.has("helios-base", bench.helios)
    for server in SERVERS if real else ["builtin"]:
        series = [_play(bench, server, "regista", cycles) for cycles in (SHORT, FULL)]
        games, size = [one["games"][0] for one in series], f"{SHORT} cycles"
        walls = (seconds(one["seconds"]) for one in series)
        bench.note(f"a match on {SERVERS[server]}", "UDP", size, *walls)
        for team, whose in {"left_team": "our", "right_team": "helios-base's"}.items():
            if peer or team == "left_team":
                costs = (f"({seconds(game[team]['cpu_seconds'])})" for game in games)
                bench.note(f"{whose} twelve agents in it", "UDP", size, *costs)
    ours, theirs = games[-1]["left_team"], games[-1]["right_team"]  # on rcssserver, if it is there
    bench.at_most("the team's memory (MB of PSS)", ours["peak_pss_mb"], 400)
    bench.at_most("99.9th percentile decision (ms)", ours["decision_ms_p999"], 10)
    bench.at_most("all twelve connected (s)", ours["connect_seconds"], 5)
    if bench.helios:
        share = ours["cpu_seconds"] / theirs["cpu_seconds"]
        bench.at_most("CPU a match, as a share of helios-base's", share, 0.5)
    if bench.helios and real and bench.has("the self-play part", bench.self_play_rate):
        wall = _play(bench, "rcssserver", bench.helios, FULL)["seconds"]
        bench.note("helios-base against itself on rcssserver", "UDP", size, "", seconds(wall))
        ratio = bench.self_play_rate / (3600 / wall)
        bench.at_least("self-play, in times rcssserver's matches an hour", ratio, 40)
    _time_recordings(bench)


def _time_recordings(bench: Bench) -> None:
    records = {}
    for cycles in (SHORT // 2, FULL // 2):
        series = _play(bench, "builtin", "regista", cycles, "--record")
        records[cycles] = Path(series["folder"], "game-001", series["teams"][0])

    def transcript(cycles: int) -> Path:
        return next(records[cycles].glob("*-9.transcript.gz"))

    jobs = {
        ("`why`, at the end", CLI): lambda n: run(
            "why", records[n], "--player=9", "--cycle", n - 9
        ),
        ("`why`, at the end", API): lambda n: regista.rerun_decision(records[n], 9, n - 9),
        ("`beliefs`", CLI): lambda n: run("beliefs", transcript(n)),
        ("`beliefs`", API): lambda n: list(regista.replay_beliefs(transcript(n))),
    }
    for (feature, interface), job in jobs.items():
        bench.scale(feature, interface, SHORT // 2, "cycles", job)
