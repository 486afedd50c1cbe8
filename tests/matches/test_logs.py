"""Reading logs, and the figures counted from them."""

import gzip

import pytest

from regista import RegistaError, read_game_log, summarise_log
from regista.protocol.game_log import State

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


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "not a game log"),
        (b"ULG\3\0\1", r"binary game log \(version 3\)"),
        (b'[\n{"version":"19.0.0"}', "JSON"),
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
    assert left.body_command_share is None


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
        ("nul-padded", (0, 0), None, 332),
        ("no-opponent", (2, 0), None, 277),
    ],
)
def test_real_logs(shared_data, name, score, penalties, cycles):
    summary = summarise_log(shared_data / "logs" / f"{name}.rcg.gz")
    assert (summary.score, summary.penalties, summary.cycles) == (score, penalties, cycles)
    assert summary.statistics[0].body_command_share > 0.99
    assert summary.statistics[0].shots >= score[0]
