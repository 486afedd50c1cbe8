"""The commands, run in this process as the `regista` script runs them."""

import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from regista import load_team_file
from regista.cli.main import app, main

SHORT = ("--option", "server::half_time=10")


@pytest.fixture
def regista(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    handler = signal.getsignal(signal.SIGTERM)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["regista", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code or 0, *capsys.readouterr()

    yield run
    signal.signal(signal.SIGTERM, handler)


def as_json(result):
    status, output, errors = result
    assert status == 0, errors
    return json.loads(output)


def test_version(regista):
    status, output, _ = regista("--version")
    assert (status, output.split()[0]) == (0, "regista")


def test_init_writes_a_team_that_loads_and_never_overwrites(regista, tmp_path):
    assert regista("init")[0] == 0
    assert load_team_file(tmp_path / "team.yaml").name == "MyTeam"

    (tmp_path / "team.yaml").write_text("name: Mine")
    assert regista("init") == (1, "", "regista: team.yaml already exists; give another name\n")
    assert (tmp_path / "team.yaml").read_text() == "name: Mine"


def test_a_formation_follows_the_ball(regista):
    back, front = (
        as_json(regista("formation", "show", "4-3-3", "--ball", x, -5, "--json"))["positions"]
        for x in (-30, 30)
    )
    assert len(back) == 11
    assert all(forward[0] > behind[0] for behind, forward in zip(back[1:], front[1:], strict=True))


def test_log_summary(regista, shared_data):
    log = shared_data / "logs/cup-v6.rcg.gz"
    summary = as_json(regista("log", "summary", log, "--json"))
    assert (summary["teams"], summary["score"]) == (["heliosL", "heliosR"], [0, 0])
    assert ["penalties", "3", "4"] in map(str.split, regista("log", "summary", log)[1].splitlines())


def test_a_built_in_series_repeats_on_any_number_of_cores(regista, tmp_path):
    command = ("match", "--games", 3, "--seed", 5, *SHORT, "--json")
    alone = as_json(regista(*command, "--jobs", 1))
    shared = as_json(regista(*command, "--jobs", 3, "--out", "run"))
    assert [(game["seed"], game["swapped"]) for game in alone["games"]] == [
        (5, False),
        (6, True),
        (7, False),
    ]
    assert [game | {"log": None} for game in shared["games"]] == alone["games"]
    assert [path.name for path in tmp_path.iterdir()] == ["run"]
    assert json.loads((tmp_path / "run/result.json").read_text()) == shared

    survey = as_json(regista("log", "summary", "run", "--json"))
    for name, averages in zip(shared["teams"], shared["averages"], strict=True):
        assert survey["teams"][name]["kicks"] == averages["kicks"]
    assert "±" in regista("log", "summary", "run")[1]


def test_means_are_printed_in_an_ascii_locale(regista, tmp_path):
    regista("match", "--games", 2, *SHORT, "--out", "run")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "regista.cli", "log", "summary", "run"]
    assert "±" in subprocess.check_output(command, env=ascii_only, encoding="utf-8")


def test_a_single_game_keeps_its_logs(regista, tmp_path):
    status, output, _ = regista("match", *SHORT)
    assert (status, "possession" in output) == (0, True)
    assert sorted(log.suffix for log in tmp_path.glob("logs/*/*/*.rc?")) == [".rcg", ".rcl"]


def test_a_team_compared_with_itself_plays_the_same_games(regista):
    command = ("compare", "regista", "regista", "--against", "formation-only", "--games", 2, *SHORT)
    comparison = as_json(regista(*command, "--json"))
    ((first, second),) = comparison["series"]
    assert first["games"] == second["games"]
    assert (comparison["difference"], comparison["matches"]) == (0, 4)
    assert "no difference" in regista(*command)[1]


def test_a_setting_in_a_comparison_changes_both_teams_and_no_opponent(regista):
    command = ("compare", "regista", "regista", "--set", "name=Reds", "--games", 2)
    ((first, second),) = as_json(regista(*command, *SHORT, "--json"))["series"]
    assert first["teams"] == second["teams"] == ["Reds", "Regista"]


def test_a_game_on_rcssserver_can_be_questioned_afterwards(regista, rcssserver):
    command = ("match", "--server", "rcssserver", "--right", "formation-only", *SHORT)
    quick = ("--option", "server::kick_off_wait=20")
    (game,) = as_json(regista(*command, *quick, "--record", "--out", "run", "--json"))["games"]
    team = game["left_team"]
    assert (team["server_warnings"], team["failed_decisions"]) == (0, 0)
    assert team["statistics"]["body_command_share"] >= 0.99

    record = "run/game-001/Regista"
    decision = as_json(regista("why", record, "--player", 9, "--cycle", 50, "--json"))
    assert decision["same_as_recorded"]
    rows = regista("beliefs", f"{record}/left-9.transcript.gz")[1].splitlines()
    assert rows[0] == "cycle,x,y,body,ball_x,ball_y,ball_vx,ball_vy"
    assert len(rows) > 200


def test_a_silent_server_is_one_line(regista):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        port = silent.getsockname()[1]
        status, _, errors = regista("player", "-h", "127.0.0.1", "-p", port, "--wait", 0)
    assert status == 1
    assert errors.splitlines()[-1].startswith(f"regista: no server answered at 127.0.0.1:{port}")


def test_a_team_that_never_played_leaves_no_report_and_overwrites_none(regista, tmp_path):
    command = ("team", "--team", "absent.yaml", "--report", "report.json")
    assert "absent.yaml" in regista(*command)[2]
    assert list(tmp_path.iterdir()) == []

    (tmp_path / "report.json").write_text("mine")
    assert "report.json" in regista(*command)[2]
    assert (tmp_path / "report.json").read_text() == "mine"


def test_the_manual_names_every_command():
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
    for name, command in get_command(app).commands.items():
        for part in getattr(command, "commands", [""]):
            assert f"`{name} {part}".strip() in manual


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("match --gmes 2", "--gmes"),
        ("match --games 0", "--games"),
        ("match --timeout 0", "--timeout"),
        ("match --left absent.yaml", "absent.yaml"),
        ("match --set nmae=Reds", "nmae"),
        ("match --server rcssserver --rcssserver absent", "absent"),
        ("match --option server::game_log_version=3", "game_log_version"),
        ("match --option server::half_time=0", "half_time"),
        ("compare regista absent.yaml", "absent.yaml"),
        ("compare regista regista --games 1", "--games"),
        ("log summary .", "no .rcg"),
        ("team --port 70000", "--port"),
        ("log summary absent.rcg", "absent.rcg"),
        ("formation show 4-3-3 --phase lunch", "lunch"),
        ("formation show 9-0-1", "9-0-1"),
        ("why absent --player 2 --cycle 1", "absent"),
        ("why . --player 2 --cycle 1", "no transcript"),
        ("train drill --out absent/trees.npz", "absent/trees.npz"),
        ("train trees --out absent/trees.npz", "absent/trees.npz"),
        ("beliefs absent", "absent"),
        ("init absent/team.yaml", "absent/team.yaml"),
    ],
)
def test_a_mistake_is_one_line_that_names_it(regista, arguments, cause):
    status, output, errors = regista(*arguments.split())
    assert status != 0
    assert output == ""
    (message,) = (line for line in errors.splitlines() if not line.startswith("compiling "))
    assert cause in message
