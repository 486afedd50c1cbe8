"""A player is killed, or the server is."""

import psutil

from regista.soccer.modes import Mode, Side

QUICK = "simulator_step=40"


def agent_process(team_process, transcript):
    children = psutil.Process(team_process.pid).children()
    return next(c for c in children if any(f.path.endswith(transcript) for f in c.open_files()))


def stop_play(pitch, mode):
    pitch.stadium.do.set_mode(mode, Side.NEITHER)
    pitch.stadium.relay_calls()


def test_a_killed_goalie_is_covered_for_and_comes_back_at_the_next_stoppage(
    open_pitch, rerun_before, tmp_path
):
    pitch, record = open_pitch(QUICK, "coach=true"), tmp_path / "record"  # with no referee
    process, players = pitch.field_team("--record", str(record)), pitch.game.players
    pitch.until(lambda: (players["pos"][:11].imag > -34).all(), 500)
    stop_play(pitch, Mode.PLAY_ON)
    agent_process(process, "left-1.transcript.gz").kill()
    pitch.until(lambda: not players[0].present, 100)
    pitch.until(lambda: players[1].pos.real < -36, 400)
    covered = int(pitch.game.time)
    assert not players[0].present

    stop_play(pitch, Mode.BEFORE_KICK_OFF)
    pitch.until(lambda: players[0].present and players[0].pos.real < -45, 500)
    pitch.until(lambda: players[1].pos.real > -25, 200)
    report, errors = pitch.result(process)
    assert [agent["restarts"] for agent in report["agents"]] == [1] + [0] * 11
    assert (report["finished"], report["failed_decisions"]) == (True, 0)
    assert "left-1 died with status -9" in errors

    decision = rerun_before(record, 2, covered)
    assert (decision["reason"], decision["same_as_recorded"]) == ("guard_goal", True)
    assert (record / "left-1.2.transcript.gz").exists()


def test_everyone_leaves_when_the_server_falls_silent_even_one_who_waits_to_return(open_pitch):
    pitch = open_pitch(QUICK, "coach=true")
    process = pitch.field_team()
    stop_play(pitch, Mode.PLAY_ON)
    family = psutil.Process(process.pid).children()
    min(family, key=psutil.Process.create_time).kill()
    pitch.until(lambda: not pitch.game.players["present"][:11].all(), 100)
    pitch.relay.loss = 1.0
    report, errors = pitch.result(process)
    assert not any(agent["finished"] for agent in report["agents"])
    assert "no server answered" in errors
    assert not any(child.is_running() for child in family)
