"""The manual's YAML loads and its Python runs, in a folder with the files that they mention."""

import gzip
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, chdir
from pathlib import Path

import pytest
import yaml

from regista import MatchSettings, load_formation, play_match
from regista.agents.client.trainer import Trainer
from regista.learning.rules import read_rules
from regista.learning.taxonomy import taxonomy
from regista.matches.drills.drill_file import load_drill

FREE_PORTS = ["server::port=0", "server::coach_port=0", "server::olcoach_port=0"]
BRIEF_MATCH = ["server::half_time=1", "server::nr_normal_halfs=1", "server::nr_extra_halfs=0"]
BRIEF_MATCH += ["server::penalty_shoot_outs=false", "server::game_over_wait=1"]
NO_WAITING = ["server::synch_mode=true", "server::connect_wait=1", "server::kick_off_wait=1"]
# By page: what is replaced in its examples, to make them cheap and to make them end.
SMALLER = {
    "commands.md": {"games=20": "games=2"},
    "protocol.md": {"range(50)": "range(2)", "6002)": "6002, on_joined=kick_off(6001))"},
    "scale.md": {"range(10)": "range(1)"},
    "serve.md": {'"server::port=7000"': f"*{[*FREE_PORTS, *BRIEF_MATCH, *NO_WAITING]}"},
    "tactics.md": {
        "Schedule(20, 2)": "Schedule(1, 2)",
        "Tuning(": "Tuning(population=4, series=2, options=['server::half_time=3'], ",
    },
}
LOADERS = {
    "team.yaml": lambda name: play_match(
        name, "regista", MatchSettings(options=["server::half_time=3"])
    ),
    "my-shape.yaml": load_formation,
    "my-drill.yaml": load_drill,
    "classes.yaml": lambda name: taxonomy(yaml.safe_load(Path(name).read_bytes())),
}


@pytest.fixture(scope="module")
def belongings(regista, tmp_path_factory):
    """What a reader of those pages would have made by then."""
    folder = tmp_path_factory.mktemp("reader")
    with chdir(folder):
        short = ("--option", "server::half_time=30")
        regista("match", "--set-right", "name=helios-base", "--out", "run", *short)
        regista("drill", "--record", "trials", "--trials", "8")
        regista("train", "drill", "--from", "trials", "--out", "better.npz", "--test-trials", "1")
    shutil.copytree(folder / "run", folder / "logs")
    for log in folder.glob("run/*/*.rc[gl]"):
        (folder / f"game{log.suffix}.gz").write_bytes(gzip.compress(log.read_bytes(), 1))
    return folder


@pytest.fixture
def folder(belongings, monkeypatch, tmp_path):
    monkeypatch.chdir(shutil.copytree(belongings, tmp_path / "reader"))


@pytest.fixture
def server_for(folder):
    """Starts the server that an example joins, and gives the example with that server's ports."""
    with ExitStack() as stack:

        def start(code):
            options = [*FREE_PORTS, *BRIEF_MATCH, "server::coach_w_referee=true"]
            command = [sys.executable, "-m", "regista.cli", "serve", *options]
            server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(server.terminate)
            ports = re.findall(r" (\d+)[,\n]", server.stdout.readline().decode())
            for _ in range(11 if "Trainer(" in code else 0):  # players for it to move
                player = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
                player.settimeout(60)
                player.sendto(b"(init Regista (version 19))\0", ("127.0.0.1", int(ports[0])))
                player.recv(8192)
            return re.sub(r"\b600([012])\b", lambda usual: ports[int(usual[1])], code)

        yield start


def kick_off(trainer_port):
    """Once the last agent is in, however long the team took to load."""

    def on_joined(name):
        if "coach" in name:
            with Trainer("127.0.0.1", trainer_port) as trainer:
                trainer.start()

    return on_joined


def test_yaml_examples_load(yaml_block, folder):
    for block in yaml_block.page.blocks:
        if block is yaml_block or (block.file_name and block.language == "python"):
            block.save()
    assert LOADERS[yaml_block.file_name](yaml_block.file_name) is not None


def test_the_example_of_rules_loads(manual, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (block,) = (block for block in manual["trees.md"].blocks if block.file_name == "plays.rules")
    block.save()
    trees = read_rules(Path("plays.rules"), pytest.fail)
    assert list(trees.model.taxonomy.labels) == ["shoot", "pass", "hold the ball"]


def test_python_examples_run(python_block, folder, server_for):
    code = python_block.text
    if "SoccerEnv" in code:
        pytest.importorskip("pettingzoo", reason="needs the pettingzoo extra")
    for large, small in SMALLER.get(python_block.page.name, {}).items():
        assert large in python_block.page.text
        code = code.replace(large, small)
    if '"localhost"' in code:
        code = server_for(code)
    exec(compile(code, python_block.page.name, "exec"), {"input": print, "kick_off": kick_off})
