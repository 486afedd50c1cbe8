import pytest
from pytest import approx

from regista.soccer.percepts import Card


@pytest.mark.parametrize(
    ("ball", "toucher", "velocity", "mode", "spot"),
    [
        (10 + 33j, 5, 2j, "kick_in_r", 10 + 34j),
        (10 - 33j, 16, -2j, "kick_in_l", 10 - 34j),
        (51 + 20j, 5, 2, "goal_kick_r", 47 + 9.16j),
        (51 + 20j, 16, 2, "corner_kick_l", 51.5 + 33j),
        (-51 - 20j, 5, -2, "corner_kick_r", -51.5 - 33j),
        (51 + 6j, 5, 2, "goal_l", 53 + 6j),
        (-51 + 0j, 5, -2, "goal_r", -53),
    ],
)
def test_the_ball_leaves_the_pitch(scene, ball, toucher, velocity, mode, spot):
    s = scene(ball=ball).touch(toucher, "(kick 0 0)")
    s.ball.vel = velocity
    s.play()
    assert (s.mode, s.ball.pos, s.ball.vel) == (mode, approx(spot), 0)


def test_after_a_goal_the_clock_stops_and_the_other_team_kicks_off(scene):
    s = scene(ball=52 + 0j).touch(5, "(kick 100 0)")
    assert list(s.calls.goals) == [1, 0]
    assert s.wait_out() == 51
    assert (s.mode, s.game.time, s.ball.pos) == ("kick_off_r", 2, 0)
    assert s.players[5].pos == approx(-9.45, abs=1e-4)


def test_opponents_stand_off_until_an_unused_restart_is_dropped(scene):
    s = scene("free_kick_l", 20 + 0j)
    taker, opponent = s.put(5, 19), s.put(16, 22)
    s.play()
    assert (taker.pos, opponent.pos) == approx((19, 29.45), abs=1e-4)
    assert (s.wait_out(), s.mode) == (99, "play_on")
    assert taker.pos == approx(10.55, abs=1e-4)


def test_a_stuck_ball_is_dropped_outside_the_penalty_area(scene):
    s = scene(ball=45 + 5j)
    assert (s.wait_out(), s.mode, s.ball.pos) == (101, "play_on", approx(36 + 20.16j))


def test_a_goal_kick_is_in_play_once_it_leaves_the_area(scene):
    s = scene("goal_kick_l", -47 + 9.16j)
    opponent = s.put(16, -37 - 5j)
    s.touch(0, "(kick 100 0)")
    assert (s.mode, opponent.pos) == ("goal_kick_l", approx(-35.7 - 5j))
    assert (s.wait_out(), s.mode) == (4, "play_on")


def test_a_goal_kick_that_stops_short_is_retaken_if_the_rules_say_so(scene):
    s = scene("goal_kick_l", -47 + 9.16j, proper_goal_kicks=True)
    for _ in range(3):
        assert (s.mode, s.ball.pos) == ("goal_kick_l", -47 + 9.16j)
        s.touch(0).wait_out()
    assert (s.mode, s.ball.pos) == ("free_kick_r", approx(-36 + 20.16j))


@pytest.mark.parametrize(
    ("between", "mode"), [("(turn 5)", "play_on"), ("(dash 0)", "free_kick_fault_l")]
)
def test_the_taker_may_kick_again_unless_it_has_dashed(scene, between, mode):
    assert scene("kick_in_l", 34j).touch(5).play({5: between}).touch(5).mode == mode


@pytest.mark.parametrize(("touches", "mode"), [([5], "goal_kick_r"), ([5, 6], "goal_l")])
def test_an_indirect_free_kick_needs_a_second_player(scene, touches, mode):
    s = scene("indirect_free_kick_l", 45 + 0j)
    for index in touches:
        s.touch(index, "(kick 100 0)")
    s.wait_out()
    assert s.mode == mode


def pass_forward(scene, mode, receiver_x, **settings):
    """The second-last defender stands at x = 33."""
    s = scene(mode, 10 + 0j, **settings)
    s.put(11, 50)
    s.put(9, receiver_x + 10j)
    return s.touch(5)


@pytest.mark.parametrize(
    ("restart", "x", "mode"),
    [
        ("play_on", 33.1, "offside_l"),
        ("play_on", 33.0, "play_on"),
        ("free_kick_l", 40, "offside_l"),
        ("kick_in_l", 40, "play_on"),
        ("corner_kick_l", 40, "play_on"),
    ],
)
def test_offside_is_fixed_at_the_pass(scene, restart, x, mode):
    assert pass_forward(scene, restart, x).touch(9).mode == mode


def test_offside_is_taken_from_the_line_after_a_stop(scene):
    s = pass_forward(scene, "play_on", 40).touch(9)
    assert s.ball.pos == 33 + 10j
    assert (s.wait_out(), s.mode, s.game.time) == (30, "free_kick_r", 2)


def test_a_missed_kick_near_the_ball_is_offside(scene):
    s = pass_forward(scene, "play_on", 40)
    assert s.play({9: "(kick 10 0)"}).mode == "play_on"
    s.put(9, s.ball.pos + 2j)
    assert s.play({9: "(kick 10 0)"}).mode == "offside_l"


def test_an_opponents_touch_or_the_rules_can_lift_offside(scene):
    assert pass_forward(scene, "play_on", 40).touch(16).touch(9).mode == "play_on"
    assert pass_forward(scene, "play_on", 40, use_offside=False).touch(9).mode == "play_on"


def test_a_goalie_catches_and_may_move_twice(scene):
    s = scene(ball=-45 + 0j)
    goalie, striker = s.put(0, -46), s.put(16, -43)
    s.play({0: "(catch 0)"})
    assert (s.mode, s.calls.caught) == ("free_kick_l", True)
    assert (goalie.pos, striker.pos) == approx((-45.385, -35.55), abs=1e-4)
    for y in (5, 10, 15):
        s.play({0: f"(move -40 {y})"})
    assert (s.ball.pos, goalie.counts.moves) == approx((-39.615 + 10j, 3))
    assert s.play({0: "(kick 50 0)"}).mode == "play_on"
    assert not s.calls.caught


def test_a_missed_catch_bars_the_next_for_five_cycles(scene):
    s = scene(ball=-45 + 0j)
    s.put(0, -46)
    s.play({0: "(catch 90)"})
    assert [s.play({0: "(catch 0)"}).mode for _ in range(5)] == ["play_on"] * 4 + ["free_kick_l"]


def test_a_parry_turns_the_ball_back(scene):
    s = scene(ball=-45 + 0j, catch_probability=0)
    s.put(0, -46)
    s.ball.vel = -1 + 0.5j
    s.play({0: "(catch 0)"})
    assert (s.mode, s.ball.pos) == ("play_on", approx(-44 + 0.5j))


def test_only_the_goalie_catches_and_only_in_its_area(scene):
    assert scene(ball=-45 + 0j).touch(5, "(catch 0)").mode == "play_on"
    s = scene(ball=-30 + 0j).touch(0, "(catch 0)")
    assert (s.mode, s.wait_out(), s.mode) == ("catch_fault_l", 30, "free_kick_r")


def test_carrying_the_ball_out_of_the_area_is_a_fault(scene):
    s = scene(ball=-45 + 0j).touch(0, "(catch 0)").play({0: "(move -30 0)"})
    assert (s.mode, s.ball.pos) == ("catch_fault_l", approx(-29.615))


@pytest.mark.parametrize(
    ("kickers", "mode"),
    [
        ([5], "back_pass_l"),
        ([5, 0], "back_pass_l"),
        ([5, 16], "free_kick_l"),
        ([16, 0], "free_kick_l"),
    ],
)
def test_back_pass(scene, kickers, mode):
    s = scene(ball=-50 + 3j)
    for index in kickers:
        s.touch(index, "(kick 0 0)").put(index, 10j + index)
    assert s.touch(0, "(catch 0)").mode == mode
    if mode == "back_pass_l":
        assert (s.ball.pos, s.wait_out(), s.mode) == (-47 + 3j, 30, "indirect_free_kick_r")


def tackle_from_behind(s, command, running=True, x=0.0):
    s.game.rules.types["foul_detect_probability"] = 1
    s.game.rules.server.tackle_exponent = s.game.rules.server.foul_exponent = 100
    s.play({16: "(dash 0)" if running else "(turn 0)"})
    s.ball.pos = x + 1.3
    s.put(5, x)
    s.put(16, x + 0.7)
    return s.play({5: command})


@pytest.mark.parametrize(
    ("command", "running", "mode", "card", "floored"),
    [
        ("(tackle 0)", False, "play_on", Card.NONE, 0),
        ("(tackle 0)", True, "foul_charge_l", Card.NONE, 0),
        ("(tackle 0 on)", False, "foul_charge_l", Card.NONE, 4),
        ("(tackle 0 on)", True, "foul_charge_l", Card.YELLOW, 4),
    ],
)
def test_fouls(scene, command, running, mode, card, floored):
    s = tackle_from_behind(scene(), command, running)
    assert (s.mode, s.calls.cards[5], s.players[16].foul_freeze) == (mode, card, floored)


def test_a_foul_in_the_offenders_area_gives_an_indirect_free_kick(scene):
    s = tackle_from_behind(scene(), "(tackle 0)", x=-50.0)
    assert (s.ball.pos, s.wait_out(), s.mode) == (-47, 30, "indirect_free_kick_r")


def test_a_second_yellow_card_sends_a_player_off(scene):
    s = scene()
    s.calls.cards[5] = Card.YELLOW
    tackle_from_behind(s, "(tackle 0 on)").play({5: "(dash 100)"})
    assert (s.calls.cards[5], s.players[5].present, s.players[5].pos) == (
        Card.RED,
        False,
        -18 - 37j,
    )


def test_illegal_defence(scene):
    s = scene(ball=-20 + 0j, illegal_defense_number=3)
    for index in range(3):
        s.put(index, -45 + index * 2j)
    s.touch(16)
    assert (s.wait_out(), s.mode, s.ball.pos) == (19, "illegal_defense_l", -41.5)
    assert (s.wait_out(), s.mode) == (31, "free_kick_r")
