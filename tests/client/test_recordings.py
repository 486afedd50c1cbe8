import gzip
import subprocess
import sys

import pytest

from regista.agents.client.player import run_player
from regista.agents.recordings.beliefs import replay_beliefs
from regista.agents.recordings.folder import find_transcript, save_team_file
from regista.agents.recordings.playback import Playback
from regista.agents.recordings.transcript import read_transcript
from regista.agents.recordings.why import rerun_decision
from regista.config.team_file import load_team_file
from regista.protocol.command_writer import command_text
from regista.protocol.inbox import CoachInbox
from regista.soccer.errors import RegistaError
from regista.soccer.params import default_rules
from regista.soccer.percepts import CoachPercept, Percept
from regista.soccer.records import new

SYNCH_19, REAL_TIME_18 = "v19-synch.transcript.gz", "v18-real-time-fullstate.transcript.gz"


def playback_of(path):
    return Playback(path, new(Percept), default_rules())


@pytest.mark.parametrize(("name", "is_19"), [(SYNCH_19, True), (REAL_TIME_18, False)])
def test_every_message_of_a_real_server_is_read(recordings, name, is_19):
    playback = playback_of(recordings / name)
    decisions = sum(playback.decisions())
    percept = playback.inbox.percept
    assert (playback.inbox.unreadable, playback.inbox.complaints) == (0, {})
    assert (percept.two_legs, percept.gaussian) == (is_19, is_19)
    assert decisions == sum(b"(turn_neck" in line.datagram[:80] for line in sent(recordings / name))


def sent(path):
    return [line for line in read_transcript(path) if line.sent]


def test_every_message_to_a_coach_is_read(recordings):
    inbox = CoachInbox(new(CoachPercept), default_rules(), "Regista")
    for line in read_transcript(recordings / "v19-coach.transcript.gz"):
        if not line.sent:
            inbox.feed(line.datagram)
    assert (inbox.unreadable, inbox.complaints) == (0, {})
    assert len(set(inbox.percept.our_types)) == 11
    assert inbox.percept.snapshot.players["present"].all()


def test_beliefs_are_in_the_servers_frame(recordings):
    """With fullstate they are exact, so the playback's own snapshots are the truth."""
    playback = playback_of(recordings / REAL_TIME_18)
    percept = playback.inbox.percept
    rows = replay_beliefs(recordings / REAL_TIME_18)
    checked = 0
    for row, _ in zip(rows, playback.decisions(), strict=True):
        state = percept.fullstate
        if state.fresh:
            me = state.players[11 + percept.number - 1]
            assert (row.cycle, complex(row.x, row.y)) == (state.time, me.pos)
            assert complex(row.ball_vx, row.ball_vy) == state.ball_vel
            assert (row.body - me.body + 180) % 360 == pytest.approx(180)
            checked += 1
    assert checked > 30


def test_a_row_for_each_think_of_another_teams_transcript(shared_data):
    rows = list(replay_beliefs(shared_data / "transcripts" / "right-7.transcript.gz"))
    assert (len(rows), rows[-1].cycle) == (6890, 6000)


def test_a_cycles_datagrams_add_up_to_one_command(tmp_path):
    path = tmp_path / "real-time"
    path.write_text(
        "> (init Us (version 18))\n< (init l 2 play_on)\n< (sense_body 1)\n> (ear (off opp))\n"
        "< (see 1)\n> (dash 50)\n> (turn_neck 9)\n< (sense_body 2)\n> (turn 3)\n"
    )
    playback = playback_of(path)
    sight = playback.inbox.percept.sight
    seen = [(bool(sight.fresh), command_text(playback.sent)) for _ in playback.decisions()]
    assert seen == [(True, "(turn_neck 0)"), (False, "(dash 50 0)(turn_neck 9)")]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b"\r\n",
        lambda text: gzip.compress(text)[:-4],
    ],
    ids=["plain", "windows", "cut off"],
)
def test_a_transcript_however_it_was_saved(recordings, tmp_path, save):
    path = tmp_path / "copy"
    path.write_bytes(save(gzip.decompress((recordings / SYNCH_19).read_bytes())))
    assert list(read_transcript(path)) == list(read_transcript(recordings / SYNCH_19))


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"< (think)\ncycle,x,y\n", "line 2"),
        (b"", "not a player's transcript"),
        (b"\x1f\x8b" + b"junk" * 9, "bad: "),
    ],
)
def test_what_is_no_transcript_is_refused_by_name(tmp_path, content, complaint):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(RegistaError, match=complaint):
        list(replay_beliefs(tmp_path / "bad"))


@pytest.fixture
def recording(server, team, recordings, tmp_path):
    """Today's brain, recorded while it is told what a real server once said."""
    running = server.start(run_player, team, name="Regista", record=tmp_path)
    seat = server.admit()
    for line in read_transcript(recordings / SYNCH_19):
        if not line.sent:
            seat.tell(line.datagram.decode())
            while line.datagram == b"(think)" and not seat.hear().endswith("(done)"):
                pass
    return tmp_path, int(running.result().agent.split("-")[1])


def test_a_decision_is_made_again_exactly(recording):
    folder, number = recording
    for cycle, stopped in ((0, 3), (25, 0), (70, 0)):
        decision = rerun_decision(folder, number, cycle, stopped=stopped)
        assert decision["same_as_recorded"]
        assert decision["sent"] == decision["recorded"] != "(turn_neck 0)"
    with pytest.raises(RegistaError, match="no decisions at cycle 9000"):
        rerun_decision(folder, number, 9000)
    with pytest.raises(RegistaError, match="no transcript"):
        rerun_decision(folder, number % 11 + 1, 25)


@pytest.mark.parametrize(
    ("cycle", "stopped", "life", "stopped_in_it"),
    [
        (5, 0, "", 0),
        (7, 0, "", 0),
        (8, 1, ".2", 1),
        (9, 1, ".2", 1),
        (9, 2, ".4", 0),
        (10, 0, ".4", 0),
    ],
)
def test_a_restarted_players_decision_is_found(tmp_path, cycle, stopped, life, stopped_in_it):
    for name, times in {"": [4, 5], ".2": [8, 8, 9, 9], ".3": [], ".4": [9, 10]}.items():
        text = "".join(f"< (sense_body {time})\n> (turn 1)\n" for time in times)
        (tmp_path / f"left-7{name}.transcript.gz").write_text(text)
    path = tmp_path / f"left-7{life}.transcript.gz"
    assert find_transcript(tmp_path, 7, cycle, stopped) == (path, stopped_in_it)


def test_a_decision_is_made_again_under_the_debugger(recording):
    script = (
        "import sys, pathlib, regista.agents.recordings.why as why\n"
        "sys.exit(why.debug_decision(pathlib.Path(sys.argv[1]), int(sys.argv[2]), 25))"
    )
    command = [sys.executable, "-P", "-c", script, *map(str, recording)]
    keys = "step\nnext\np int(mind.percept.body.time) * 1001\ncontinue\n"
    session = subprocess.run(command, input=keys, capture_output=True, text=True, check=True)
    assert "brain.py" in session.stdout
    assert "25025" in session.stdout


def test_another_team_cannot_record_into_the_same_folder(team, tmp_path):
    save_team_file(tmp_path, load_team_file("teacher"))  # of a team that never joined
    save_team_file(tmp_path, team.file)
    (tmp_path / "left-1.transcript.gz").touch()
    save_team_file(tmp_path, team.file)
    with pytest.raises(RegistaError, match="already holds a recording"):
        save_team_file(tmp_path, load_team_file("teacher"))
    assert load_team_file(tmp_path / "team.yaml") == team.file
