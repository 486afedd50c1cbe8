import subprocess
import sys
import threading

import pytest

from regista import RegistaError, Team, load_team_file
from regista.matches.builtin import BuiltinMatch
from regista.matches.travel import pack, unpack
from regista.matches.workers import Workers
from regista.soccer.records import raw_bytes


def test_results_come_in_order_when_the_first_finishes_last():
    third_began = threading.Event()

    def play(factor, item):
        if item == 0:
            third_began.wait()
        if item == 2:
            third_began.set()
        return factor * item

    assert list(Workers(jobs=2).map(play, 10, range(4))) == [0, 10, 20, 30]


def test_a_failure_stops_the_batch():
    begun, over = [], threading.Event()

    def play(_, item):
        begun.append(item)
        if item == 1:
            raise RegistaError("no ball")

    with pytest.raises(RegistaError, match="no ball"):
        list(Workers(jobs=1).as_finished(play, None, range(5), over))
    assert begun == [0, 1] and over.is_set()


def test_a_record_arrives_writable():
    tables = unpack(pack(Team(load_team_file()).tables))
    raw_bytes(tables)[:] = 0
    assert not tables.weights.any()


ELSEWHERE = """
import sys
from regista.matches.builtin import BuiltinMatch
from regista.matches.travel import unpack
home, (away, same) = unpack(sys.stdin.buffer.read())
match = BuiltinMatch(home, away, 3)
match.advance(300)
print(away is same, match.state.minds[5].command.neck_turn, match.state.game.ball.pos)
"""


def test_a_team_plays_the_same_in_a_process_without_its_files(tmp_path):
    (tmp_path / "habits.py").write_text("GLANCE = 7.0\n")
    (tmp_path / "mine.py").write_text(
        "from habits import GLANCE\ndef look(mind, _):\n    mind.command.neck_turn = GLANCE\n"
        "def flank(mind, _):\n    mind.run.state = int(mind.run.point.imag > 0)\n"
    )
    file = load_team_file(
        "regista", [f"stages.look={tmp_path}/mine.py:look", "off_ball.model=null"]
    )
    file.off_ball.modules.append(f"{tmp_path}/mine.py:flank")
    home, away = Team(file), Team(load_team_file())
    away.playbook.tactics.impatience = 0.02
    away.tables.weights[:] = away.tables.weights[:, ::-1].copy()
    parcel = pack((home, [away, away]))
    for name in ("habits.py", "mine.py"):
        (tmp_path / name).unlink()

    there = subprocess.run([sys.executable, "-c", ELSEWHERE], input=parcel, capture_output=True)
    here = BuiltinMatch(home, away, 3)
    here.advance(300)
    assert there.stdout.decode().strip() == f"True 7.0 {here.state.game.ball.pos}", there.stderr
    assert here.state.game.ball.pos != 0
