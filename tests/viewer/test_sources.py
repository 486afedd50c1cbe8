"""Where frames and explanations come from, without a browser."""

import gzip
import json
import re
import shutil
import socket
from pathlib import Path

import numpy as np
import pytest

from regista import RegistaError, read_game_log, rerun_decision
from regista.agents.explain import describe_decision
from regista.agents.recordings.hindsight import Hindsight
from regista.agents.recordings.playback import recorded_shirt
from regista.matches.rematch import NOTE, note_rematch, read_note
from regista.soccer.geometry import Vec
from regista.soccer.records import new
from regista.soccer.rewind import Rewinder
from regista.viewer.replays import GrowingLogShow, LogShow, MonitorShow
from regista.viewer.tape import FRAME_BYTES

TRANSCRIPT = Path(__file__).parents[1] / "data" / "v19-synch.transcript.gz"


def frames(tape):
    return np.frombuffer(tape.frames(0, len(tape)), "<f4").reshape(-1, FRAME_BYTES // 4)


class Walk:
    total: int
    place: Vec


def test_a_run_is_rewound_from_the_nearest_mark():
    walk, steps = new(Walk), []

    def step(number):
        walk.total += number
        steps.append(number)

    rewinder = Rewinder([walk], step)
    for position, cost in ((450, 450), (410, 10), (3, 3), (401, 1), (402, 1)):
        steps.clear()
        rewinder.seek(position)
        assert (walk.total, len(steps)) == (sum(range(position)), cost)
    steps.clear()
    rewinder.forget_after(399)
    rewinder.seek(402)
    assert steps == list(range(200, 402))


def test_hindsight_agrees_with_why_in_any_order(team):
    hindsight = Hindsight(TRANSCRIPT, team)
    for cycle in (40, 12):
        hindsight.seek(cycle)
        decision = describe_decision(hindsight.mind)
        assert decision.items() <= rerun_decision(TRANSCRIPT, None, cycle, team=team).items()


def test_a_recording_beside_a_log_explains_its_player(short_log, tmp_path):
    log = shutil.copy(short_log, tmp_path)
    (record := tmp_path / "Regista_A").mkdir()
    (record / "team.yaml").write_text("name: Regista")
    shirt = recorded_shirt(TRANSCRIPT)
    shutil.copy(TRANSCRIPT, record / f"left-{shirt}.transcript.gz")
    mind = LogShow(Path(log), []).explain(20, shirt - 1)
    assert (mind["player"], mind["cycle"]) == (shirt, read_game_log(log).time[20])


def test_a_restarted_player_is_explained_from_either_transcript(short_log, tmp_path, team):
    (tmp_path / "team.yaml").write_text("name: Regista")
    whole, shirt = gzip.decompress(TRANSCRIPT.read_bytes()), recorded_shirt(TRANSCRIPT)
    joined, died, back = (whole.index(b"< (sense_body %d " % time) for time in (0, 15, 18))
    (tmp_path / f"left-{shirt}.transcript.gz").write_bytes(whole[:died])
    (tmp_path / f"left-{shirt}.2.transcript.gz").write_bytes(whole[:joined] + whole[back:])
    show, times = LogShow(short_log, [tmp_path]), read_game_log(short_log).time.tolist()
    for cycle in (10, 20, 12):
        assert show.explain(times.index(cycle), shirt - 1)["cycle"] == cycle
        assert rerun_decision(tmp_path, shirt, cycle, team=team)["cycle"] == cycle
    with pytest.raises(RegistaError, match="no decision at cycle 16"):
        show.explain(times.index(16), shirt - 1)


@pytest.mark.parametrize(
    ("team_file", "complaint"),
    [("formation: 4-4-2", "no longer gives this match"), ("stages: {look: os:abort}", "unasked")],
)
def test_a_rematch_is_checked_before_it_is_believed(short_log, tmp_path, team_file, complaint):
    folder = shutil.copytree(short_log.parent, tmp_path / "game")
    (folder / "replay-left.yaml").write_text(team_file)
    with pytest.raises(RegistaError, match=complaint):
        LogShow(folder / short_log.name, []).explain(10, 4)


def test_a_growing_log_gives_the_frames_of_the_whole(short_log, tmp_path):
    text, show = short_log.read_bytes(), GrowingLogShow(tmp_path)
    show.tick()
    (tmp_path / "game-001").mkdir()
    with (tmp_path / "game-001" / "incomplete.rcg").open("wb", buffering=0) as file:
        for start in range(0, len(text), 100_000):
            file.write(text[start : start + 100_000])
            show.tick()
    grown = frames(show.tape)
    show.finish(short_log)
    show.close()
    assert (grown == frames(show.tape)).all()


def test_a_monitor_shows_what_a_server_sends(short_log):
    lines = [line for line in short_log.read_bytes().splitlines() if line.startswith(b"(show ")]
    scene = lines[9].split(b" ", 2)[2]
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        show = MonitorShow(*server.getsockname())
        greeting, monitor = server.recvfrom(99)
        assert greeting == b"(dispinit version 5)\0"
        for message in (b"(show 0 (pm 1) (tm A null 0 0) ",) * 3 + (
            b"(show 7 (pm 3) broken",
            b"(show 8 (pm 7) (tm A B 2 1 3 0 1 2) ",
        ):
            server.sendto(message + (b"" if b"broken" in message else scene) + b"\0", monitor)
        while show.tape.teams != ("A", "B"):
            show.tick()
        show.close()
    assert frames(show.tape)[:, :6].tolist() == [[0, 0, 0, 0, 0, 0], [8, 1, 2, 1, 3, 1]]
    assert show.tape.describe()["modes"] == ["before_kick_off", "kick_in_r"]


@pytest.mark.parametrize("name", ["cup-v6", "short-json", "short-v4", "no-opponent"])
def test_the_score_of_a_real_log_is_counted_frame_by_frame(shared_data, name):
    path = shared_data / "logs" / f"{name}.rcg.gz"
    header, before_the_end = read_game_log(path).header, frames(LogShow(path, []).tape)[-2]
    assert tuple(before_the_end[2:6]) == (*header.score, *(header.penalties or (0, 0)))


def test_a_rematch_keeps_included_settings_and_includes_nothing_itself(team, tmp_path):
    (settings := tmp_path / "server.conf").write_text("server::half_time = 7")
    note_rematch(tmp_path, [team, team], 3, [f"include={settings}"], cup=False)
    settings.write_text("server::half_time = 9")
    seed, rules = read_note(tmp_path / NOTE)
    assert (seed, rules.server.half_time) == (3, 7)
    note = {"seed": 3, "options": [f"include={settings}"], "cup": False}
    (tmp_path / NOTE).write_text(json.dumps(note))
    with pytest.raises(RegistaError, match=r"replay\.json.*options"):
        read_note(tmp_path / NOTE)


def test_a_logs_absurd_settings_are_not_shown(short_log, tmp_path):
    absurd = rb"(goal_width 1e+999)(start_goal_l 1e+999)"
    text = re.sub(rb"(\(server_param .*)\)", rb"\1" + absurd + b")", short_log.read_bytes())
    (log := tmp_path / "odd.rcg").write_bytes(text)
    tape = LogShow(log, []).tape
    assert (tape.rules["goal_width"], frames(tape)[0, 2]) == (14.02, 0)
