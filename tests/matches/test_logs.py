"""Reading logs, and the figures counted from them."""

import gzip
import json

import numpy as np
import pytest

from regista import RegistaError, read_command_log, read_game_log, summarise_log, summarise_logs
from regista.protocol.game_log import COUNTERS, State

PLAYER = (
    "(({side} {shirt}) 3 {state:#x} -12.5 1e-05 0.25 -0 -93.292 20 4.5 6 (v h 60) (fp 0 0) "
    "(s 7500.5 1 1 1.306e+05) (f l 8) (c {kicks} 174 17 0 2 18 20 15 0 0 330 0))"
)


class Match:
    """Writes a log a frame at a time. Players 0 to 10 are the left team."""

    def __init__(self):
        self.lines = ["ULG6", "(server_param (ball_decay 0.94))", "(team 1 Red_1 null 0 0)"]
        self.time, self.kicks, self.states = 0, [0] * 22, [1] * 22
        self.call("play_on")

    def call(self, mode):
        self.lines.append(f"(playmode {self.time + 1} {mode})")

    def show(self, x, y=0, kicker=None):
        self.time += 1
        if kicker is not None:
            self.kicks[kicker] += 1
        players = " ".join(
            PLAYER.format(side="lr"[i // 11], shirt=i % 11 + 1, state=state, kicks=self.kicks[i])
            for i, state in enumerate(self.states)
        )
        self.lines.append(f"(show {self.time} ((b) {x} {y} 1.5 -0.25) {players})")

    def roll(self, kicker, *xs):
        self.show(xs[0], kicker=kicker)
        for x in xs[1:]:
            self.show(x)

    def text(self):
        return "\n".join(self.lines).encode() + b"\n"

    def save(self, folder):
        (folder / "game.rcg").write_bytes(self.text())
        return folder / "game.rcg"


@pytest.fixture
def match():
    match = Match()
    match.show(0)
    return match


def test_a_frame_is_read_to_the_last_digit(match, tmp_path):
    match.states[21] = 0x4100B
    match.show(-52.4999, 33.25, kicker=21)
    match.lines.append("(team 2 Red_1 null 3 3 4 1 2 3)")

    log = read_game_log(match.save(tmp_path))

    assert (log.time.tolist(), log.mode.tolist()) == ([1, 2], ["play_on", "play_on"])
    assert (log.ball[1], log.ball_velocity[1]) == (-52.4999 + 33.25j, 1.5 - 0.25j)
    assert log.position[1, 21] == pytest.approx(-12.5 + 1e-5j)
    assert (log.velocity[1, 21], log.body[1, 21], log.stamina[1, 21]) == (0.25, -93.292, 7500.5)
    assert log.flagged(State.YELLOW_CARD)[1].nonzero()[0].tolist() == [21]
    assert [log.counters[name][1, 21] for name in ("kick", "dash", "attentionto")] == [1, 174, 330]
    assert log.header.teams == ("Red_1", "null")
    assert (log.header.score, log.header.penalties, log.header.dropped) == ((3, 3), (4, 2), [])


@pytest.mark.parametrize(
    ("name", "saved", "frames", "dropped"),
    [
        ("a.rcg", lambda text: text.replace(b"\n", b"\r\n"), 3, []),
        ("a.rcg", lambda text: text.rstrip() + b"\0" * 99, 3, []),
        ("a.rcg.gz", gzip.compress, 3, []),
        ("a.rcg", lambda text: text[:-300], 2, ["a.rcg: the last line is cut off"]),
        (
            "a.rcg.gz",
            lambda text: gzip.compress(text)[:-4],
            3,
            ["a.rcg.gz: the compressed data ends early"],
        ),
        (
            "a.rcg",
            lambda text: text.replace(b"(b) 7 0", b"(b) nan 0"),
            2,
            ["damaged frames: 1, the first on line 6"],
        ),
    ],
)
def test_what_is_whole_is_read_and_the_rest_is_named(match, tmp_path, name, saved, frames, dropped):
    match.roll(None, 7, 8)
    (tmp_path / name).write_bytes(saved(match.text()))
    log = read_game_log(tmp_path / name)
    assert (len(log.time), log.header.dropped) == (frames, dropped)


@pytest.mark.parametrize("number", [b"1e999", b"-1e999", b"0e999", b"9" * 30])
@pytest.mark.parametrize("sound", [b" 174 ", b" 0x1 ", b" -12.5 "])
def test_a_frame_with_an_absurd_number_is_dropped(match, tmp_path, sound, number):
    match.roll(None, 7, 8)
    (tmp_path / "a.rcg").write_bytes(match.text().replace(sound, b" %b " % number, 1))
    log = read_game_log(tmp_path / "a.rcg")
    assert log.time.tolist() == [2, 3]
    assert log.header.dropped == ["damaged frames: 1, the first on line 5"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "not a game log"),
        (b"ULG\3\0\1", r"binary game log \(version 3\)"),
        (b"ULG\2\0\1", r"binary game log \(version 2\)"),
        (b"\0\1\3\0Red", r"binary game log \(version 1\)"),
        (b"0,1\tRecv Red_1: (turn 0)\n", "is a command log"),
        (b'[\n{"version":"19.0.0"}', "before the first kick-off"),
        (b"ULG6\n", "before the first kick-off"),
    ],
)
def test_other_files_are_refused_for_what_they_are(tmp_path, text, message):
    (tmp_path / "a.rcg").write_bytes(text)
    with pytest.raises(RegistaError, match=message):
        read_game_log(tmp_path / "a.rcg")


def test_passes_shots_and_possession(match, tmp_path):
    match.roll(5, 1, 2)  # a dribble
    match.roll(5, 4, 6, 8)  # a pass to 9
    match.roll(9, 10, 12, 14)  # which an opponent cuts out
    match.roll(13, 13.5)  # and loses at once
    match.roll(9, 15, 30, 40)
    match.roll(9, 42.5, 45, 50)  # a shot
    match.call("goal_l")
    match.show(53)
    match.call("offside_r")
    match.roll(None, 0, 0)

    left, right = summarise_log(match.save(tmp_path)).statistics

    assert (left.passes_tried, left.passes_completed, left.shots) == (2, 1, 1)
    assert (right.passes_tried, right.shots, right.offsides, left.offsides) == (0, 0, 1, 0)
    assert (left.possession, right.possession) == (15 / 16, 1 / 16)
    assert (left.kicks, right.kicks, left.body_command_share) == (5, 1, None)


@pytest.mark.parametrize("side", [0, 1])
def test_a_pass_into_a_challenge_counts_alike_at_both_ends(match, tmp_path, side):
    ours, theirs = 11 * side, 11 - 11 * side
    match.roll(ours + 5, 1, 3, 5)
    match.kicks[theirs + 2] += 1
    match.roll(ours + 9, 5.5, 6)

    statistics = summarise_log(match.save(tmp_path)).statistics

    assert (statistics[side].passes_tried, statistics[side].passes_completed) == (1, 1)
    assert statistics[side].possession == (4 - side) / 6


def test_a_pass_to_an_offside_player_is_not_completed(match, tmp_path):
    match.roll(5, 1, 3, 5)
    match.call("offside_l")
    match.roll(9, 5, 5)

    left, _ = summarise_log(match.save(tmp_path)).statistics

    assert (left.passes_tried, left.passes_completed, left.offsides) == (1, 0, 1)


def test_a_player_is_idle_only_when_free_to_act(match, tmp_path):
    match.states[3:] = [0] * 19
    match.states[1] = State.PRESENT | State.TACKLE
    match.show(0, kicker=0)
    match.states[2] = State.PRESENT | State.KICK_FAILED
    match.show(0)
    match.call("kick_in_l")
    match.show(0)

    left, right = summarise_log(match.save(tmp_path)).statistics

    assert (left.idle_cycles, right.idle_cycles) == (2, 0)


def test_a_folder_of_logs_is_averaged_by_game(tmp_path):
    for goals in (0, 1, 2, 5):
        match = Match()
        match.states[11:] = [0] * 11
        match.show(0)
        match.lines.append(f"(team 1 Red_1 null {goals} 0)")
        (tmp_path / f"game-{goals}").mkdir()
        last = match.save(tmp_path / f"game-{goals}")
    last.with_suffix(".rcg.gz").write_bytes(gzip.compress(last.read_bytes()))
    (tmp_path / "incomplete.rcg").write_text("ULG6")

    survey = summarise_logs(tmp_path, last)

    assert (len(survey.games), list(survey.teams)) == (4, ["Red_1"])
    assert survey.overall["goals"].mean == 2.0
    assert survey.overall["goals"].interval == pytest.approx((-1.4374, 5.4374), abs=1e-4)
    assert "body_command_share" not in survey.overall


def json_entries(server):
    counts = dict.fromkeys(COUNTERS, 3) | {"kick": 7}
    player = {
        "side": "l",
        "unum": 1,
        "type": 4,
        "state": 9,
        "x": -49.5,
        "y": 2,
        "vx": 0.25,
        "vy": 0,
    }
    player |= {"body": 90, "neck": -20, "stamina": 7000.5}
    player |= counts if server == 19 else {"count": counts}
    left = {"name": "Red_1", "score": 2, "pen_score": 4}
    right = {"name": None, "score": 2, "pen_score": 3}
    teams = [left | {"side": "l"}, right | {"side": "r"}]
    parameters = {"ball_decay": 0.9, "landmark_file": "~/a.xml"}
    show = {"ball": {"x": 1, "y": -2.5, "vx": 0.5, "vy": 0}, "players": [player] * 22}
    entries = [
        ("server_param", parameters if server == 19 else {"params": parameters}),
        ("playmode", {"time": 1, "mode": "play_on"}),
        ("team", {"l": left, "r": right} if server == 19 else {"teams": teams}),
        *(("show", {"time": time} | show) for time in (1, 2, 2)),
    ]
    return [{kind: body} if server == 19 else {"type": kind} | body for kind, body in entries]


@pytest.mark.parametrize(
    ("server", "heading", "indent"), [(19, "", None), (19, "", 2), (18, "JSON\n", None)]
)
def test_json_logs_of_both_servers(tmp_path, server, heading, indent):
    text = heading + json.dumps(json_entries(server), indent=indent)
    (tmp_path / "whole.rcg").write_text(text)
    (tmp_path / "cut.rcg").write_text(text[:-300])

    log, cut = read_game_log(tmp_path / "whole.rcg"), read_game_log(tmp_path / "cut.rcg")

    assert (log.time.tolist(), log.mode[2], log.ball[2]) == ([1, 2, 2], "play_on", 1 - 2.5j)
    assert (log.position[2, 21], log.stamina[2, 21], log.type_id[2, 21]) == (-49.5 + 2j, 7000.5, 4)
    assert (log.counters["kick"][0, 0], log.counters["attentionto"][0, 0]) == (7, 3)
    assert (log.header.teams, log.header.penalties) == (("Red_1", "null"), (4, 3))
    assert (log.header.server_params, log.header.dropped) == ({"ball_decay": 0.9}, [])
    assert (len(cut.time), cut.header.dropped) == (2, ["cut.rcg: the last line is cut off"])


@pytest.mark.parametrize("sound", ['"kick": 7', '"x": -49.5'])
def test_a_json_frame_with_an_absurd_number_is_dropped(tmp_path, sound):
    absurd = f"{sound.split()[0]} {10**19}"
    (tmp_path / "a.rcg").write_text(json.dumps(json_entries(19)).replace(sound, absurd, 1))
    log = read_game_log(tmp_path / "a.rcg")
    assert (log.time.tolist(), log.header.dropped) == ([2, 2], ["damaged entries: 1"])


def test_every_command_and_call_is_a_row(tmp_path):
    (tmp_path / "a.rcl").write_bytes(
        b"0,12\t(referee kick_off_l)\r\n"
        b'1,0\tRecv Red_1_11: (dash (l 50 -90) (r 1e2 .5))(say "(kick 1 2")(done)\n'
        b"stray words\n"
        b"1,0\tRecv Red_1_Coach: (change_player_type 2 17)\n"
        b"2,3\tRecv null_1: (turn -3.5\n"
        b"3,0\tRecv null_1: (tur\0\0"
    )

    log = read_command_log(tmp_path / "a.rcl")

    assert log.name.tolist() == ["kick_off_l", "dash", "say", "done", "change_player_type", "turn"]
    assert log.sender[[0, 1, 4]].tolist() == ["referee", "Red_1_11", "Red_1_Coach"]
    assert (log.time.tolist(), log.stopped.tolist()) == ([0, 1, 1, 1, 1, 2], [12, 0, 0, 0, 0, 3])
    assert log.player(("Red_1", "null")).tolist() == [-1, 10, 10, 10, -1, 11]
    assert (log.arguments[1].tolist(), log.arguments[5, 0]) == ([50, -90, 100, 0.5], -3.5)
    assert np.isnan(log.arguments[2]).all()
    assert log.text(2) == '(say "(kick 1 2")'
    assert log.dropped == ["a.rcl: the last line is cut off", "a.rcl: lines without a time: 1"]


def test_body_commands_are_counted_for_everyone_on_the_pitch(match, tmp_path):
    match.states[2:] = [0] * 20
    match.states[2] = State.RED_CARD
    match.states[1] = State.PRESENT | State.TACKLE
    match.show(0)
    (tmp_path / "game.rcl").write_text(
        "1,0\tRecv Red_1_1: (turn_neck 3)(dash 100)(done)\n"
        "1,0\tRecv Red_1_1: (turn 5)\n"
        '1,0\tRecv Red_1_11: (say "x")(kick 10 0)\n'
        '2,0\tRecv Red_1_1: (say "(kick 1 0)")(turn_neck 3)\n'
        "2,0\tRecv Red_1_2: (turn 0)\n"
        "3,0\t(referee time_over)\n"
    )

    left, _ = summarise_log(match.save(tmp_path)).statistics

    assert left.body_command_share == 3 / (11 + 2)
    assert left.players_lost == 8


@pytest.mark.parametrize(
    ("name", "score", "penalties", "cycles"),
    [
        ("full-v6", (2, 5), None, 6000),
        ("cup-v6", (0, 0), (3, 4), 1414),
        ("short-v4", (1, 0), None, 800),
        ("short-v5", (1, 1), None, 800),
        ("short-json", (0, 2), None, 800),
        ("nul-padded", (0, 0), None, 332),
        ("no-opponent", (2, 0), None, 277),
    ],
)
def test_real_logs(shared_data, name, score, penalties, cycles):
    summary = summarise_log(shared_data / "logs" / f"{name}.rcg.gz")
    assert (summary.score, summary.penalties, summary.cycles) == (score, penalties, cycles)
    assert summary.statistics[0].body_command_share > 0.99
    assert summary.statistics[0].shots >= score[0]
