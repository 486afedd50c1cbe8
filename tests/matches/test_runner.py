"""The match runner, with small stand-ins for the server and the teams."""

import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from regista import MatchSettings, RegistaError, play_match
from regista.matches import entrants
from regista.matches.rcssserver import free_ports

FAKES = Path(__file__).parent / "fakes"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux adopts orphans")


def install(script, body):
    script.parent.mkdir(exist_ok=True)
    script.write_text(f"#!/bin/sh\n{body}\n")
    script.chmod(0o755)
    return script


def run_fake(name):
    return f"exec {shlex.join([sys.executable, str(FAKES / name)])}"


class Ground:
    def __init__(self, folder):
        self.folder = folder
        self.server = install(folder / "rcssserver", f'{run_fake("server.py")} "$@"')

    def team(self, name, arguments="12"):
        script = install(self.folder / name / "start.sh", f'{run_fake("team.py")} "$@"')
        return f"{shlex.quote(str(script))} {{port}} {{name}} {arguments}"

    def play(self, left, right, **settings):
        settings = MatchSettings(
            "rcssserver", rcssserver=self.server, out=self.folder / "out", **settings
        )
        return play_match(left, right, settings)

    def started(self):
        return [int(pid) for file in self.folder.glob("*/pids") for pid in file.read_text().split()]

    def survivors(self):
        assert self.started()
        return [pid for pid in self.started() if psutil.pid_exists(pid)]


@pytest.fixture
def ground(tmp_path):
    return Ground(tmp_path)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_series_changes_ends_and_reports_by_team(ground):
    series = ground.play(ground.team("Reds"), ground.team("Blues"), games=2, jobs=2, seed=7)

    assert [(g.left, g.right, g.seed) for g in series.games] == [(2, 1, 7), (1, 2, 8)]
    assert [game.left_team.name for game in series.games] == ["Reds", "Reds"]
    assert (series.wins, series.draws, series.losses) == (1, 0, 1)
    assert json.loads((ground.folder / "out/result.json").read_text())["wins"] == 1
    assert ground.survivors() == []

    outputs = [Path(game.log).with_name("server.log").read_text() for game in series.games]
    first, second = (dict(w.split("=") for w in text.split() if "=" in w) for text in outputs)
    assert first["seed"] != second["seed"]
    assert first["server::port"] != second["server::port"]
    assert (first["player::random_seed"], second["player::random_seed"]) == ("7", "8")
    assert (first["server::synch_mode"], first["server::nr_extra_halfs"]) == ("true", "0")
    assert first["home"] != str(Path.home())


@on_linux
def test_an_escaped_orphan_is_counted_and_ended_and_old_results_stay(ground):
    (ground.folder / "out").mkdir()
    (ground.folder / "out/result.json").write_text("mine")

    series = ground.play(ground.team("Reds", "12 works escapes"), ground.team("Reds"))

    busy, idle = series.games[0].left_team, series.games[0].right_team
    assert (busy.name, idle.name) == ("Reds_A", "Reds_B")
    assert busy.cpu_seconds >= 0.3
    assert busy.peak_pss_mb > 0.5
    assert ground.survivors() == []
    assert (ground.folder / "out/result.json").read_text() == "mine"


def test_a_tournament_folder_is_started_once_for_each_agent(ground, monkeypatch):
    ports = free_ports()
    monkeypatch.setattr(entrants, "TOURNAMENT_PORTS", ports)
    start = f'echo "$@" >>calls; {run_fake("team.py")} {ports.player} Visitors 1'
    folder = install(ground.folder / "bundle/start", start).parent.resolve()

    game = ground.play(ground.team("Reds"), str(folder)).games[0]

    assert game.right_team.name == "Visitors"
    calls = (folder / "calls").read_text().splitlines()
    assert calls == [f"127.0.0.1 {folder} {number}" for number in range(1, 13)]


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        ("4 quits", {}, "Blues never fully joined: its processes ended with 4 of 11.*no formation"),
        ("10", {"timeout": 2}, "Blues never fully joined: 2 s passed with 10 of 11"),
        ("12", {"timeout": 2, "options": ["server::fault=hang"]}, "stood at cycle 0 for 2 s"),
        ("12", {"options": ["server::fault=crash"]}, "rcssserver stopped.*Segmentation fault"),
    ],
)
def test_a_game_that_cannot_finish_says_why(ground, arguments, settings, message):
    with pytest.raises(RegistaError, match=message):
        ground.play(ground.team("Blues", arguments), ground.team("Reds"), **settings)
    assert ground.survivors() == []


def test_the_server_s_complaint_about_an_option_is_passed_on(ground):
    with pytest.raises(RegistaError, match=r"did not start.*no parameter called 'bogus'"):
        ground.play(ground.team("Reds"), ground.team("Blues"), options=["server::bogus=1"])


@pytest.mark.parametrize(
    ("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_a_signal_leaves_no_process_behind(ground, sent, status):
    command = [
        *(sys.executable, "-m", "regista.cli", "match", "--server=rcssserver"),
        *(f"--rcssserver={ground.server}", "--option=server::fault=hang", "--games=3"),
        *(f"--left={ground.team('Reds')}", f"--right={ground.team('Blues')}"),
    ]
    # A test run in the background would otherwise pass its deafness to Ctrl-C on.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, cwd=ground.folder, stderr=subprocess.PIPE, text=True) as runner:
        signal.signal(signal.SIGINT, handler)
        wait_until(lambda: len(ground.started()) == 2)
        family = psutil.Process(runner.pid).children(recursive=True)
        runner.send_signal(sent)
        assert "Traceback" not in runner.stderr.read()
    assert runner.returncode == status
    wait_until(lambda: not any(map(alive, family)))


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
