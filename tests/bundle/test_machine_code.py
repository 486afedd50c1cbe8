"""A user's stage, compiled in one folder and loaded in another."""

import subprocess
import sys

STAGE = """
from powers import POWER

def talk(given, result):
    result[0] = POWER * given[0]
"""
PROGRAM = """
import sys
from regista.matches.bundle.machine_code import cached_stage, forbid_compiling
import numpy
from regista.agents.mind import Stage
from regista.agents.stages import stage_function
from regista.config.team_file import load_team_file

if sys.argv[1] == "play":
    forbid_compiling()
team = load_team_file("regista", ["stages.talk=team/own/mine.py:talk"])
talk, result = cached_stage(stage_function(team, Stage.TALK), "talk"), numpy.zeros(1)
talk(numpy.ones(1), result)
print(result[0], talk.targetctx.codegen().magic_tuple()[1:])
"""


def run(folder, task):
    command = [sys.executable, "-B", "-c", PROGRAM, task]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done.stdout.strip() or done.stderr.splitlines()[-1]


def times(folder):
    return {path: path.stat().st_mtime_ns for path in (folder, *folder.rglob("*"))}


def test_it_loads_elsewhere_without_compiling_or_writing_and_is_never_stale(tmp_path):
    own = tmp_path / "built" / "team" / "own"
    own.mkdir(parents=True)
    (own / "mine.py").write_text(STAGE)
    (own / "powers.py").write_text("POWER = 70")
    assert run(tmp_path / "built", "build") == "70.0 ('generic', '')"

    moved = (tmp_path / "built").rename(tmp_path / "moved")
    before = times(moved)
    assert run(moved, "play") == "70.0 ('generic', '')"
    assert times(moved) == before

    (moved / "team/own/powers.py").write_text("POWER = 80")
    assert "no machine code for talk" in run(moved, "play")
