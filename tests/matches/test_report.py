"""The match report, on small plays whose answers are known."""

import json

import pytest
from typer.testing import CliRunner

from regista import RegistaError, draw_report, report_logs, summarise_log
from regista.cli.main import app
from regista.matches.report.tally import Tally, gap, pool
from regista.protocol.game_log import State

DECAY = 0.94
GOALIE = 11
DEFENDER = 12


class Scene:
    """Written for a team that attacks toward +x with players 0 to 10, and logged at either end.

    Players stand where they are put. Each team starts with its goalie and one more, who for the
    opponents marks the offside line at x = 30.
    """

    def __init__(self, folder, side=0, names=("Reds", "Blues")):
        self.folder, self.side, self.names = folder, side, names[:: 1 - 2 * side]
        self.lines, self.score, self.time = ["ULG6"], [0, 0], 0
        self.ball = self.velocity = 0j
        self.spots = {0: -50 + 0j, 1: -30 + 33j, GOALIE: 50 + 0j, DEFENDER: 30 + 33j}
        self.counts = {act: [0] * 22 for act in ("kick", "catch", "tackle")}
        self.types = [0] * 22
        self.call("play_on")

    def call(self, mode, team=None):
        suffix = "" if team is None else "_" + "lr"[team ^ self.side]
        self.lines.append(f"(playmode {self.time + 1} {mode}{suffix})")

    def show(self, flags=None):
        self.time += 1
        order = [(player + 11 * self.side) % 22 for player in range(22)]
        players = (self._player(i, p, (flags or {}).get(p, 0)) for i, p in enumerate(order))
        ball = f"{self._xy(self.ball)} {self._xy(self.velocity)}"
        self.lines.append(f"(show {self.time} ((b) {ball}) {' '.join(players)})")

    def _xy(self, point):
        point *= 1 - 2 * self.side
        return f"{point.real:.4f} {point.imag:.4f}"

    def _player(self, column, player, flags):
        state = (player in self.spots) | (0 if player % 11 else State.GOALIE) | flags
        kick, catch, tackle = (counts[player] for counts in self.counts.values())
        return (
            f"(({'lr'[column // 11]} {column % 11 + 1}) {self.types[player]} {state:#x} "
            f"{self._xy(self.spots.get(player, -37j))} 0 0 {180 * self.side} 0 (v h 60) (fp 0 0) "
            f"(s 8000 1 1 1) (c {kick} 0 0 {catch} 0 0 0 0 {tackle} 0 0 0))"
        )

    def start(self, ball):
        self.ball = complex(ball)
        self.show()

    def roll(self, cycles=1, flags=None):
        for _ in range(cycles):
            self.ball, self.velocity = self.ball + self.velocity, self.velocity * DECAY
            self.show(flags)

    def touch(self, player, act="kick"):
        self.spots[player] = self.ball
        self.counts[act][player] += 1

    def play(self, player, target, cycles, act="kick", stop=None):
        """Send the ball to arrive after `cycles`, and let it run until then or until `stop`."""
        self.touch(player, act)
        self.velocity = (target - self.ball) * (1 - DECAY) / (1 - DECAY**cycles)
        self.roll(stop or cycles)

    def settle(self, player, act="kick"):
        """Two touches, which make it that player's ball."""
        self.play(player, self.ball, 1, act)
        self.play(player, self.ball, 1)

    def whistle(self, mode, team):
        self.call(mode, team)
        self.roll()

    def score_with(self, player):
        self.play(player, 52.4 + 3j, 8)
        self.goal(0)

    def goal(self, team):
        self.score[team ^ self.side] += 1
        self.whistle("goal", team)

    def catch(self):
        self.touch(GOALIE, "catch")
        self.velocity = 0j
        self.whistle("free_kick", 1)

    def save(self, name="game.rcg"):
        teams = "(team 1 {} {} {} {})".format(*self.names, *self.score)
        (self.folder / name).write_text("\n".join([self.lines[0], teams, *self.lines[1:], ""]))
        return self.folder / name

    def report(self):
        (game,) = report_logs(self.save()).games.values()
        return game

    def figures(self, *names, team=0):
        tallies = self.report().figures[team ^ self.side]
        return [(tallies[name].total, tallies[name].cases) for name in names]

    def ending(self):
        """Of the first attack."""
        attack = self.report().attacks[0]
        assert attack.side == self.side
        return attack.ending, attack.zone

    def the_goal(self):
        (goal,) = self.report().goals
        assert (goal.cycle, goal.side) == (self.time, self.side)
        return goal.shirt, goal.finish, goal.origin


@pytest.fixture(params=[0, 1], ids=["left", "right"])
def scene(request, tmp_path):
    return Scene(tmp_path, request.param)


def regista(*arguments):
    return CliRunner().invoke(app, ["log", "report", *map(str, arguments)], catch_exceptions=False)


def test_passes_are_short_long_or_through(scene):
    scene.start(-20)
    scene.play(5, -10, 6)
    scene.play(6, 15, 15)
    scene.play(7, 35 + 10j, 15)
    scene.settle(8)

    kinds = (f"passes_completed_{kind}" for kind in ("short", "long", "through"))
    assert scene.figures("passes_completed", *kinds) == [(3, 3), (1, 1), (1, 1), (1, 1)]


def test_a_pass_cut_out_early_is_as_long_as_it_was_meant_to_be(scene):
    scene.spots |= {6: 10 + 0j, 15: -20 + 0.5j}
    scene.start(-25)
    scene.play(5, 10, 25, stop=3)
    scene.settle(15)

    assert scene.figures("passes_completed_short", "passes_completed_long") == [(0, 0), (0, 1)]
    assert scene.figures("passes_cut_out", team=1) == [(1, 1)]
    assert scene.ending() == ("pass_cut_out", "middle_third")


@pytest.mark.parametrize(("winner", "won"), [(6, 1), (15, 0)])
def test_a_race_is_close_when_both_could_be_there_together(scene, winner, won):
    scene.spots |= {6: 10 + 5j, 15: 10 - 5j}
    scene.start(0)
    scene.play(5, 10, 10)
    scene.settle(winner)

    assert scene.figures("races_won") == [(won, 1)]
    assert scene.figures("races_won_defending", team=1) == [(1 - won, 1)]


def test_an_opening_that_is_not_taken(scene):
    scene.spots |= {6: 20 + 0j, 15: 10 + 2j}
    scene.start(0)
    scene.play(5, 20, 14)
    scene.settle(6)

    assert scene.figures("openings_taken", "races_won", team=1) == [(0, 1), (0, 0)]


@pytest.mark.parametrize(("type_id", "late"), [(0, 9), (1, 4)])
def test_lateness_follows_the_logged_player_type(scene, type_id, late):
    """The ball lies still, 4.9 m beyond reach: 6 cycles away at top speed, 11 at half."""
    scene.lines.append("(player_type (id 1)(dash_power_rate 0.003))")
    scene.spots[6], scene.types[6] = -6.0 + 0j, type_id
    scene.start(0)
    scene.touch(15)
    scene.spots[15] = 30j
    scene.roll(16)
    scene.settle(6)

    assert scene.figures("cycles_late_intercepting") == [(late, 1)]


def test_first_touches_with_and_without_pressure(scene):
    scene.spots[15] = 22 + 0j
    scene.start(0)
    scene.play(5, 10, 6)
    scene.play(6, 10.5, 12)
    scene.play(6, 20, 6)
    scene.play(7, 20.5, 2)  # under control at first
    scene.play(7, 21.5, 2)
    scene.settle(15)

    assert scene.figures("first_touch_unpressed", "ball_kept_unpressed") == [(1, 1), (1, 1)]
    assert scene.figures("first_touch_pressed", "ball_kept_pressed") == [(1, 1), (0, 1)]
    assert scene.ending() == ("dribble_lost", "final_third")


def test_a_catch_is_a_save_only_of_a_shot_on_target(scene):
    for aim in (3j, 9j):
        scene.call("play_on")
        scene.start(38)
        scene.play(9, 52.5 + aim, 7, stop=5)
        scene.catch()

    assert [shot.result for shot in scene.report().shots] == ["saved", "wide"]
    assert scene.figures("shots_on_target", "shots_scored_middle") == [(1, 2), (0, 2)]
    assert scene.figures("saves", "saves_close", team=1) == [(1, 1), (0, 0)]
    assert scene.ending() == ("shot_saved", "penalty_area")


def test_a_goalie_who_only_gets_a_foot_to_it_has_not_saved(scene):
    scene.start(42)
    scene.play(9, 52.5, 5, stop=4)
    scene.play(GOALIE, 52.4 + 2j, 2, "tackle")
    scene.goal(0)

    assert scene.figures("saves_close", team=1) == [(0, 1)]
    assert scene.the_goal()[:2] == (10, "loose_ball")


def test_a_parry_is_a_save_and_the_goal_after_it_a_rebound(scene):
    scene.start(38)
    scene.play(9, 52.5, 7, stop=5)
    scene.touch(GOALIE, "catch")
    scene.velocity *= -1
    scene.roll(flags={GOALIE: State.CATCH_FAILED})
    scene.play(DEFENDER, 42, 4)
    scene.score_with(10)

    assert scene.figures("saves", team=1) == [(1, 2)]
    assert scene.the_goal()[:2] == (11, "rebound")


def test_a_defender_blocks_a_shot(scene):
    scene.start(30)
    scene.play(9, 52.5, 12, stop=2)
    scene.settle(DEFENDER)

    assert scene.ending() == ("shot_blocked", "final_third")
    assert scene.figures("saves", team=1) == [(0, 0)]


@pytest.mark.parametrize(
    ("start", "received", "shot", "finish"),
    [
        (45 + 25j, 44 + 2j, 44 + 2j, "cross"),
        (20, 38 + 12j, 42 + 10j, "through_ball"),
        (10, 20, 40, "dribble"),
        (40 + 10j, 40, 41, "pass"),
    ],
)
def test_a_goal_is_named_for_its_last_pass(scene, start, received, shot, finish):
    scene.start(start)
    scene.play(7, received, 12)
    scene.play(9, shot, 20)
    scene.score_with(9)

    assert scene.the_goal()[:2] == (10, finish)
    assert scene.figures("conceded", f"conceded_{finish}", team=1) == [(1, 1), (1, 1)]


@pytest.mark.parametrize(
    ("mode", "spot", "delay", "origin"),
    [
        ("free_kick", 30, 1, "set_piece"),
        ("play_on", 30, 1, "own_third_turnover"),
        ("play_on", 0, 1, "counter_attack"),
        ("free_kick", 30, 100, "build_up"),
    ],
)
def test_a_quick_goal_is_put_down_to_how_the_attack_began(scene, mode, spot, delay, origin):
    scene.start(spot)
    scene.settle(15)
    if mode != "play_on":
        scene.whistle(mode, 0)
        scene.call("play_on")
    scene.play(7, 40 + 15j, 20)
    scene.play(9, 40 + 14j, delay)
    scene.score_with(9)

    assert scene.the_goal()[2] == origin


def test_an_own_goal(scene):
    scene.start(40)
    scene.play(DEFENDER, 52.4, 8)
    scene.goal(0)

    assert scene.the_goal()[:2] == (None, "own_goal")
    assert scene.figures("shots") == [(0, 1)]


@pytest.mark.parametrize(
    ("call", "team", "ending"),
    [
        ("offside", 0, "offside"),
        ("kick_in", 1, "out"),
        ("goal_kick", 1, "out"),
        ("corner_kick", 0, "set_piece_won"),
        ("foul_charge", 1, "fouled"),
        ("free_kick_fault", 0, "offence"),
        ("time_over", None, "stopped"),
    ],
)
def test_the_whistle_ends_an_attack(scene, call, team, ending):
    scene.start(-30)
    scene.play(5, -25 + 30j, 20)
    scene.whistle(call, team)

    assert scene.ending() == (ending, "own_third")


def test_a_tackle_in_the_same_cycle_as_the_kick(scene):
    scene.start(0)
    scene.play(5, 1, 2)
    scene.touch(15, "tackle")
    scene.play(5, -5, 5)
    scene.settle(16)

    assert scene.ending() == ("tackled", "middle_third")


def test_one_stray_touch_does_not_end_an_attack(scene):
    scene.start(0)
    scene.play(5, 10, 6)
    scene.play(15, 0, 6)
    scene.settle(6)

    assert [attack.ending for attack in scene.report().attacks] == ["stopped"]


def test_a_shoot_out_counts_for_nothing(scene):
    scene.call("penalty_taken", 0)
    scene.start(40)
    scene.play(9, 52.4, 8)
    scene.whistle("penalty_score", 0)

    game = scene.report()
    assert (game.shots, game.goals, game.attacks) == ([], [], [])


def test_awkward_logs_get_a_report(tmp_path):
    empty = Scene(tmp_path, names=("null", "null"))
    empty.spots = {}
    empty.start(0)
    lone = Scene(tmp_path, names=("null", "null"))
    lone.spots = {5: 0j}
    lone.lines.append("(player_type (id 99)(player_decay 0.4))")
    lone.start(0)
    lone.play(5, 20, 15)
    lone.goal(0)
    lone.score[0] += 1
    cut = lone.save("cut.rcg")
    cut.write_text(cut.read_text() + "(show 18 ((b) 1")

    assert report_logs(empty.save()).teams == {}
    assert regista(empty.save()).exit_code == 0
    report = report_logs(tmp_path)
    assert (report.teams["null"]["goals"].games, report.gaps) == (1, {})
    assert report.games[str(cut)].dropped == [
        "cut.rcg: the last line is cut off",
        "damaged parameters: the defaults stand in for them",
        "goals in the score that no frame shows: 1",
    ]
    json.dumps(json.loads(regista(tmp_path, "--json").stdout), allow_nan=False)


def test_teams_are_pooled_by_name_at_either_end(tmp_path):
    for number in range(4):
        scene = Scene(tmp_path, number % 2)
        scene.start(40)
        if number:
            scene.score_with(9)
        scene.save(f"{number}.rcg")

    report = report_logs(tmp_path)

    assert (report.teams["Reds"]["goals"].mean, report.teams["Blues"]["saves"].cases) == (0.75, 3)
    assert report.gaps["goals"].interval == pytest.approx((-0.0456, 1.5456), abs=1e-4)
    assert "+0.75 ± 0.80" in regista(tmp_path).stdout


def test_a_share_weighs_cases_alike_and_takes_games_as_samples():
    games = [Tally(90, 100), Tally(10, 50), Tally(0, 0), Tally(50, 50)]

    share = pool(games)

    assert (share.mean, share.games, share.cases) == (0.75, 3, 200)
    assert share.interval[1] - share.mean == pytest.approx(4.3027 * 0.20654, abs=1e-3)
    assert pool([Tally(3, 3), Tally(2, 2)]).interval is None
    assert (pool([Tally(0, 0)]), gap(games, [Tally(0, 0)] * 4)) == (None, None)


def test_names_stay_text_in_tables_and_pictures(tmp_path):
    pytest.importorskip("matplotlib")
    scene = Scene(tmp_path, names=("[/b]:smile:", "$\\oops$\x1b[2J"))
    scene.start(40)
    scene.score_with(9)

    printed = regista(scene.save(), "--out", tmp_path / "a.svg").stdout

    assert "[/b]:smile: 10" in printed
    assert "\x1b" not in printed
    summary = CliRunner().invoke(app, ["log", "summary", str(scene.save())]).stdout
    assert "$\\oops$\\x1b[2J" in summary
    assert "$\\oops$\\x1b[2J: shots" in (tmp_path / "a.svg").read_text()
    with pytest.raises(RegistaError, match="end the picture's name"):
        draw_report(report_logs(scene.save()), tmp_path / "a.txt")


@pytest.mark.parametrize("name", ["full-v6", "cup-v6", "short-json", "nul-padded", "no-opponent"])
def test_real_logs_add_up_and_agree_with_the_summary(shared_data, name):
    path = shared_data / "logs" / f"{name}.rcg.gz"
    (game,) = report_logs(path).games.values()

    for side, summary in enumerate(summarise_log(path).statistics):
        ours, theirs = game.figures[side], game.figures[1 - side]
        assert ours["attacks_goal"].total == theirs["conceded"].total == summary.goals
        assert ours["passes_completed"] == Tally(summary.passes_completed, summary.passes_tried)
        assert ours["shots"].total == summary.shots
        assert ours["attacks_offside"].total == summary.offsides
        assert ours["shots_on_target"].total == theirs["saves"].cases
