"""Every reader of files, given seeded mutations of a sound one, reads it or refuses in one line.

Run as a script, this does the same for the compiled readers under the environment's numba settings.
The server's messages have their own test, in tests/protocol.
"""

import json
import os
import random
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from regista.agents.recordings.transcript import read_transcript
from regista.config.presets import MATCH, OUR_ELEMENTS
from regista.config.team_file import dump_team_file, load_team_file
from regista.formations.files import load_formation
from regista.learning.c45.csv_files import CsvOptions
from regista.learning.c45.data_files import read_names, read_rows
from regista.learning.c45.tables import read_training_table
from regista.learning.checkpoint import Checkpoint
from regista.learning.model_file import load_model, save_model
from regista.learning.named_trees import load_named, predict_names, save_named
from regista.learning.q_model import Setting, blank_model, load_q_model, save_q_model
from regista.learning.q_table import ELEMENTS_SHIFT, Entry
from regista.learning.rules import read_rules
from regista.matches.drills.drill_file import load_drill
from regista.matches.rematch import read_note
from regista.matches.statistics import summarise_log
from regista.protocol.coach_language import read_advice
from regista.protocol.command_log import read_command_log
from regista.protocol.game_log import COUNTERS
from regista.protocol.requests import Request, read_request
from regista.protocol.scanner import DATAGRAM_LIMIT, Text, rewind
from regista.simulator.setup import new_game
from regista.simulator.udp.settings import read_setup
from regista.soccer.compiled import bind
from regista.soccer.errors import RegistaError
from regista.soccer.records import layout, new
from regista.viewer.replays import LogShow

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # damage got into the sums

MUTATIONS = int(os.environ.get("MUTATIONS", 200))  # of each file
ROOT = Path(__file__).parents[2]
SPLINTERS = [bytes([char]) for char in b"()[]{}\"':,;=-.#&*|e09 \t\r\n\0\xff"]
SPLINTERS += [b"nan", b"inf", b"1e999", b"-1", b"9" * 30, b"9" * 5000, b"null", "é²".encode()]
SPLINTERS += [b"[" * 3000, b"(" * 3000, b"[]", b"{}", b"true", b"~x"]

PLAYER = (
    "((l 1) 3 0x1 -12.5 1e-05 0.25 0 -93.2 20 (v h 60) (s 7500 1 1 1e+05) (c" + " 1" * 12 + "))"
)
GAME_LOG = "ULG6\n(server_param (ball_decay 0.94)(goal_width 14)(start_goal_l 1))\n"
GAME_LOG += "(team 1 A B 0 0)\n(playmode 1 play_on)\n"
GAME_LOG += "".join(f"(show {t} ((b) {t} 2 1.5 0) {PLAYER * 22})\n" for t in (1, 2))
JSON_PLAYER = dict.fromkeys(["unum", "type", "state", "x", "y", "vx", "vy", "body", "neck"], 1)
JSON_PLAYER |= dict.fromkeys(["stamina", *COUNTERS], 1)
JSON_SHOW = {"time": 1, "ball": {"x": 1, "y": 2, "vx": 0, "vy": 0}, "players": [JSON_PLAYER] * 22}
JSON_HEAD = [{"server_param": {"ball_decay": 0.9}}, {"playmode": {"time": 1, "mode": "play_on"}}]
JSON_LOG = json.dumps([*JSON_HEAD, {"team": {"l": {"name": "A"}, "r": {}}}, {"show": JSON_SHOW}])
COMMAND_LOG = '0,1\t(referee kick_off_l)\n1,0\tRecv A_1: (dash (l 5 -9) (r 1e2 .5))(say "(a")\n' * 2
REQUESTS = '(dash (l 5 0) (r 2 1e2))(say "a(")(ear (on opp partial))(attentionto A 1)(tackle 3 on)'

SPOTS = [(-50, 0), *((-30 + 4 * n, (-1) ** n * 2 * n) for n in range(10))]
STATIC = "Formation Static\n" + "".join(f"{n} R {x} {y}\n" for n, (x, y) in enumerate(SPOTS, 1))
SECTIONS = "Formation DelaunayTriangulation 2\nBegin Roles\n"
SECTIONS += "".join(f"{n} Role 0\n" for n in range(1, 12)) + "End Roles\nBegin Samples 2 1\n"
SECTIONS += "----- 0 -----\nBall 0 0\n" + STATIC.partition("\n")[2].replace(" R", "")
SECTIONS += "End Samples\nEnd\n"
HELIOS = {
    "method": "DelaunayTriangulation",
    "role": [{"number": n, "name": "Role"} for n in range(1, 12)],
    "data": [
        {"ball": {"x": 0, "y": 0}} | {n: {"x": x, "y": y} for n, (x, y) in enumerate(SPOTS, 1)}
    ],
}
NAMES = "shoot, pass.\nx: continuous.\nmarker: tight, free. | a comment\n"
RULES = "attribute x: continuous\nattribute marker: tight, free\nchoose: shoot, pass\n"
RULES += "if x <= 3 and marker = free then shoot\nif x > 3 then pass\nif marker = tight then pass\n"


def read_data(path):
    path.with_suffix(".names").write_text(NAMES)
    return read_rows(path, read_names(path.with_suffix(".names")))


def read_requests(path):
    datagram, text, request = path.read_bytes()[:DATAGRAM_LIMIT], new(Text), new(Request)
    text.chars[: len(datagram)] = list(datagram)
    bind(rewind, text)(len(datagram))
    read = bind(read_request, text, request)
    while read():
        assert text.at <= len(datagram)
    if text.failed:
        raise RegistaError(f"{path}: illegal command form")


def read_coach_language(path):
    if not read_advice(path.read_bytes().decode("latin-1"), 128):
        raise RegistaError(f"{path}: could not parse")


def show_log(path):
    json.dumps(LogShow(path, []).state(), allow_nan=False)  # as a browser reads it


def read_replay_note(path):
    new_game(*read_note(path))


COMPILED = {
    "game.rcg": (summarise_log, GAME_LOG),
    "json.rcg": (summarise_log, JSON_LOG),
    "commands.rcl": (read_command_log, COMMAND_LOG),
    "requests": (read_requests, REQUESTS),
}
PLAIN = {
    "team.yaml": (load_team_file, dump_team_file(load_team_file())),
    "formation.yaml": (load_formation, (ROOT / "tests/formations/small.yaml").read_text()),
    "static.conf": (load_formation, STATIC),
    "sections.conf": (load_formation, SECTIONS),
    "helios.conf": (load_formation, json.dumps(HELIOS)),
    "drill.yaml": (load_drill, (ROOT / "matches/drills/shipped/two-against-two.yaml").read_text()),
    "plays.csv": (partial(read_training_table, options=CsvOptions()), 'x,y,c\n1.5,"a",u\n?,b,v\n'),
    "plays.names": (read_names, NAMES),
    "plays.data": (read_data, "1.5, tight, shoot.\n?, free, pass\n"),
    "plays.rules": (read_rules, RULES),
    "server.conf": (
        lambda path: read_setup([f"include={path}"]),
        "# a\nserver::half_time = 30\nserver::game_log_dir = 'a b' /* c */ player::pt_max=2\n",
    ),
    "shown.rcg": (show_log, GAME_LOG),
    "shown-json.rcg": (show_log, JSON_LOG),
    "replay.json": (read_replay_note, '{"seed":3,"options":["server::half_time=15"],"cup":false}'),
    "left-1.transcript": (lambda path: list(read_transcript(path)), "< (think)\n> (done)\n"),
    "advice": (read_coach_language, '(say (info (6000 (true) (dont our {0} (pass {3}) "a"))))'),
}


def mutated(dice, sound):
    data = bytearray(sound)
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(data) + 1)
        end = start + dice.choice([0, 0, 1, 1, 3, 20, 10_000])
        data[start:end] = dice.choice([b"", data[start:end] * 2, *dice.sample(SPLINTERS, 3)])
    return bytes(data)


def check_reader(path, read, sound, count):
    path.write_text(sound)
    read(path)
    dice, refusals = random.Random(path.name), 0
    for _ in range(count):
        path.write_bytes(mutated(dice, sound.encode()))
        try:
            read(path)
        except RegistaError as error:
            refusals += 1
            assert path.name in str(error)
    assert 0 < refusals < count


@pytest.mark.parametrize("name", PLAIN)
def test_a_mutated_file_is_read_or_refused_by_name(tmp_path, name):
    check_reader(tmp_path / name, *PLAIN[name], count=MUTATIONS)


@pytest.mark.parametrize("part", ["settings", "state"])
def test_a_mutated_checkpoint_is_whole_or_refused_by_name(tmp_path, part):
    out, settings = tmp_path / "m.npz", {"seed": 1}
    checkpoint = Checkpoint(out, settings)
    checkpoint.save({"q": np.arange(3.0)}, {"round": 2})
    path = checkpoint.folder / f"{part}.part"
    sound, dice, refusals = path.read_bytes(), random.Random(part), 0
    for _ in range(MUTATIONS):
        path.write_bytes(mutated(dice, sound))
        try:
            arrays, notes = Checkpoint(out, settings, resume=True).load()
            assert (arrays["q"].tolist(), notes) == ([0.0, 1.0, 2.0], {"round": 2})
        except RegistaError as error:
            refusals += 1
            assert path.name in str(error)
    assert 0 < refusals < MUTATIONS


def spoil_tables(dice, arrays, notes):
    odd = dice.choice([None, "", 3, [], ["a"], {}, "flank", *OUR_ELEMENTS[:2]])
    whole = dice.choice([-1, 0, 1, 2, 3, 128, 2**62, -(2**63)])
    real = dice.choice([np.nan, np.inf, -1.0, 0.0, 1e9])
    name, at = dice.choice(list(arrays)), dice.randrange(7)
    holder, key, value = dice.choice(
        [
            (notes, dice.choice(list(notes)), odd),
            (notes["elements"], at, odd),
            (arrays, name, dice.choice([arrays[name][1:], arrays[name][None], np.zeros(7)])),
            (arrays["modules"], at, whole),
            (arrays["weights"], at, real),
            (arrays["entries"]["key"], at, whole),
            (arrays["entries"][dice.choice(["q", "visits"])], at, real),
        ]
    )
    holder[key] = value


@pytest.mark.parametrize("learner", ["ammql", "amql"])
def test_mutated_positioning_tables_are_sound_or_refused_by_name(tmp_path, learner):
    """With a valid digest, as a faulty tool would save them."""
    path, names = tmp_path / "q.npz", [*OUR_ELEMENTS, "flank"]
    model, setting = blank_model(learner, names), Setting(learner, MATCH, "")
    entries = np.ones(len(names), layout(Entry))
    entries["key"] = model.modules << ELEMENTS_SHIFT
    dice, refusals, kept = random.Random(learner), 0, names[1:]
    for _ in range(MUTATIONS):
        save_q_model(path, replace(model, entries=entries), setting, {})
        arrays, notes = load_model(path, "positioning")
        spoil_tables(dice, arrays, notes)
        save_model(path, "positioning", arrays, notes)
        try:
            loaded = load_q_model(str(path), setting, kept)
        except RegistaError as error:
            refusals += 1
            assert path.name in str(error)
        else:
            assert {*" + ".join(loaded.module_names()).split(" + ")} <= {*kept}
            assert len(set(loaded.modules)) == len(loaded.modules)
            assert np.isfinite(loaded.weights).all() and np.isfinite(loaded.entries["q"]).all()
            assert (loaded.entries["visits"] >= 0).all()  # a rate is 1 / (visits + 1)
    assert 0 < refusals < MUTATIONS


def check_trees(path, count):
    """With a valid digest, as a faulty tool would save them."""
    dice, rows = random.Random(0), np.random.default_rng(0).random((50, 2)) * [6, 2]
    path.write_text(RULES)
    save_named(path, read_rules(path))
    sound, notes = load_model(path, "class trees")
    rows[::3, 1], refusals = np.nan, 0
    for _ in range(count):
        arrays = {name: array.copy() for name, array in sound.items()}
        nodes = arrays["nodes.0.0"]
        field = dice.choice(["branches", "first_child", "attribute", "discrete", "label"])
        nodes[field][dice.randrange(len(nodes))] = dice.choice([-1, 0, 1, 2, 3, 5, 2**62, -(2**63)])
        save_model(path, "class trees", arrays, notes)
        try:
            assert set(predict_names(load_named(path), rows)) <= {"shoot", "pass"}
        except RegistaError as error:
            refusals += 1
            assert path.name in str(error)
    assert 0 < refusals < count


def test_the_compiled_readers_stay_in_bounds(tmp_path):
    command = [sys.executable, "-P", "-W", "error::RuntimeWarning", __file__, str(tmp_path)]
    subprocess.run(command, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, check=True)


if __name__ == "__main__":
    for name, (read, sound) in COMPILED.items():
        check_reader(Path(sys.argv[1], name), read, sound, 2 * MUTATIONS)
    check_trees(Path(sys.argv[1], "trees.npz"), 300)
