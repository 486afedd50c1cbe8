"""Run as a script, this fields a team on the given port."""

import os
import select
import signal
import subprocess
import sys

import pytest

from regista.agents.client.squad import run_team
from regista.agents.team import Team
from regista.config.team_file import load_team_file
from regista.soccer.errors import RegistaError


@pytest.fixture
def squad(server, team):
    """The process of a whole team that has joined. The coach is given the players' port."""
    command = [sys.executable, "-P", __file__, str(server.address[1])]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        for number in range(1, 12):
            server.admit(f"(init l {number} before_kick_off)").hear()
        server.admit("(init l ok)").hear()
        yield process
        process.kill()


def all_gone(process):
    """Every child holds the output pipe, so its end means that none is left."""
    output, errors = process.communicate(timeout=20)
    return output.split(), errors


def test_twelve_reports_come_back_even_if_one_agent_loses_its_server(server, squad):
    server.seats[3].tell("(server_param (synch_mode 1))", "(think)")
    server.seats[3].socket.close()
    for seat in server.seats[:3] + server.seats[4:]:
        seat.tell("(hear 0 referee time_over)")
    agents = [*(f"left-{number}" for number in range(1, 12)), "left-coach"]
    assert all_gone(squad) == ([f"{name}:{name != 'left-4'}" for name in agents], "")


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.kill, signal.SIGKILL)],
)
def test_everyone_says_bye_and_no_process_is_left(server, squad, send, number):
    send(squad.pid, number)
    assert all_gone(squad) == ([], "")
    assert all(select.select([seat.socket], [], [], 0)[0] for seat in server.seats)
    assert [seat.hear() for seat in server.seats] == ["(bye)"] * 12


def test_an_earlier_recording_is_refused_before_anyone_joins(server, team, tmp_path):
    (tmp_path / "left-1.transcript.gz").write_text("earlier")
    with pytest.raises(RegistaError, match="already holds a recording"):
        run_team(team, *server.address, server.address[1], record=tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: sys.exit(130))
    port = int(sys.argv[1])
    team_file = load_team_file("teacher", ["off_ball.learner=formation"])
    for report in run_team(Team(team_file), "127.0.0.1", port, port):
        print(f"{report.agent}:{report.finished}")
