import numpy as np
import pytest
from pytest import approx

from regista.simulator.setup import new_game
from regista.simulator.squad import change_player_type
from regista.soccer.errors import RegistaError
from regista.soccer.modes import Side
from regista.soccer.params import default_rules
from regista.soccer.percepts import Card

SHORT = {"half_time": 5, "extra_half_time": 2}


def timeline(s, last):
    events = []
    while s.mode != last:
        s.wait_out()
        events.append((s.game.time, s.mode))
    return events


def test_a_draw_goes_to_extra_time(scene):
    s = scene("before_kick_off", penalty_shoot_outs=False, **SHORT)
    assert timeline(s, "time_over") == [
        (0, "kick_off_l"),
        (50, "before_kick_off"),
        (50, "kick_off_r"),
        (100, "before_kick_off"),
        (100, "kick_off_l"),
        (120, "before_kick_off"),
        (120, "kick_off_r"),
        (140, "time_over"),
    ]
    assert s.wait(5).game.time == 140


def test_a_lead_ends_the_match_in_normal_time(scene):
    s = scene("before_kick_off", **SHORT)
    s.calls.goals[1] = 1
    assert timeline(s, "time_over")[-1] == (100, "time_over")


def test_half_time_restores_everything_and_extra_time_only_capacity(scene):
    s = scene(**SHORT)
    player = s.players[5]
    player.stamina = player.capacity = 0
    timeline(s, "kick_off_r")
    assert (player.stamina, player.capacity) == (8000, 130600)
    player.stamina, player.capacity = 3000, 0
    timeline(s, "before_kick_off")
    assert (player.stamina, player.capacity) == (3045, 130555)
    assert s.wait_out() == 10 and player.stamina == 3495


@pytest.mark.parametrize(("golden", "mode"), [(True, "time_over"), (False, "goal_l")])
def test_golden_goal(scene, golden, mode):
    s = scene(ball=52 + 0j, golden_goal=golden)
    s.calls.halves_played, s.game.time = 2, 6100
    assert (s.touch(5, "(kick 100 0)").mode, list(s.calls.goals)) == (mode, [1, 0])


def shoot_out(scene):
    s = scene("before_kick_off", nr_normal_halfs=0, nr_extra_halfs=0)
    for index in range(1, 11):
        s.put(index, -5 + index * 1j - 5j)
        s.put(11 + index, 5 + index * 1j - 5j)
    s.wait(11)
    return s


def take_penalty(s, scores):
    """From the set-up to the end of the pause that follows the kick."""
    assert s.wait_out() in (70, 71) and s.mode.startswith("penalty_ready")
    if scores:
        team = range(1, 11) if s.calls.side == Side.LEFT else range(12, 22)
        fresh = [index for index in team if s.players[index].counts.kicks == 0]
        s.touch(fresh[0])
        s.ball.pos = s.ball.last_pos = -52 * s.calls.penalty_end + 5j
        s.ball.vel = -s.calls.penalty_end
    goals, taken = sum(s.calls.penalties_scored), sum(s.calls.penalties_taken)
    s.wait_out()
    assert (sum(s.calls.penalties_scored), sum(s.calls.penalties_taken)) == (
        goals + scores,
        taken + 1,
    )
    if s.mode != "time_over":
        s.wait_out()


def test_a_shoot_out_ends_when_one_team_cannot_catch_up(scene):
    s = shoot_out(scene)
    assert s.ball.pos == -10 * s.calls.penalty_end
    while s.mode != "time_over":
        take_penalty(s, s.calls.side == Side.RIGHT)
    assert (list(s.calls.penalties_scored), list(s.calls.penalties_taken)) == ([0, 3], [3, 3])
    assert s.game.referee.shoot_out.winner == Side.RIGHT


def test_sudden_death(scene):
    s = shoot_out(scene)
    first = s.calls.side
    for scores in [False] * 10 + [True, True, True, False]:
        take_penalty(s, scores)
    assert (s.mode, s.game.referee.shoot_out.winner) == ("time_over", first)


def test_a_shoot_out_is_drawn_after_21_kicks(scene):
    s = shoot_out(scene)
    for _ in range(21):
        take_penalty(s, False)
    assert (s.mode, s.game.referee.shoot_out.winner) == ("time_over", Side.NEITHER)


def test_the_referee_places_the_players_for_a_penalty(scene):
    s = shoot_out(scene)
    s.players["pos"] += 20j
    s.players["pos"][[0, 11]] = 20, -20
    s.wait_out()
    shooters, keepers = (0, 11) if s.calls.side == Side.LEFT else (11, 0)
    assert s.players[keepers].pos == -40 * s.calls.penalty_end
    assert abs(s.players[shooters].pos.real) > 52.5
    assert np.abs(s.players["pos"] - s.ball.pos).min() <= 2 + 1e-9
    bystanders = ~s.players["goalie"] & (np.abs(s.players["pos"] - s.ball.pos) > 2 + 1e-9)
    assert np.abs(s.players["pos"][bystanders]).max() == approx(8.85)


@pytest.mark.parametrize(("x", "outcome"), [(45, "penalty_miss"), (30, "penalty_score")])
def test_a_penalty_is_saved_only_inside_the_area(scene, x, outcome):
    s = shoot_out(scene)
    s.wait_out()
    taker, goalie = (5, 11) if s.calls.side == Side.LEFT else (16, 0)
    s.touch(taker).ball.pos = -x * s.calls.penalty_end
    assert s.touch(goalie, "(catch 0)").mode.startswith(outcome)


def test_nobody_shoots_twice(scene):
    s = shoot_out(scene)
    taker = 1 if s.calls.side == Side.LEFT else 12
    take_penalty(s, True)
    take_penalty(s, False)
    s.wait_out()
    assert s.touch(taker).mode.startswith("penalty_miss")


PRINTED = 2e-5  # both sides of each relation are rounded to six digits


def test_types_trade_one_quality_for_another():
    types = new_game(3).rules.types[1:18]
    top_speed = 100 * types["dash_power_rate"] * types["effort_max"] / (1 - types["player_decay"])
    assert len(set(top_speed)) == 17 and top_speed.min() >= 0.75 and top_speed.max() <= 1.05
    assert types["inertia_moment"] == approx(
        5 + 25 * (types["player_decay"] - 0.4), rel=PRINTED, abs=1e-6
    )
    assert types["stamina_inc_max"] == approx(
        45 - 6000 * (types["dash_power_rate"] - 0.006), rel=PRINTED, abs=1e-6
    )
    assert types["kick_rand"] == approx(types["kickable_margin"] - 0.6, rel=PRINTED, abs=1e-6)
    assert types["effort_max"] == approx(
        1.2 - 0.004 * types["extra_stamina"], rel=PRINTED, abs=1e-6
    )


def test_whoever_the_coach_leaves_alone_gets_the_lowest_unused_type(scene):
    s = scene("before_kick_off")
    assert change_player_type(s.game, Side.LEFT, 11, 2)
    assert not change_player_type(s.game, Side.LEFT, 10, 2)
    s.wait_out()
    assert list(s.players["type_id"]) == [0, 1, *range(3, 11), 2, *range(11)]


def test_substitutions_are_limited(scene):
    s = scene("before_kick_off").wait(12)
    s.players[1].stamina, s.calls.cards[1] = 100, Card.YELLOW
    refused = [(2, 5), (2, 18), (2, -1), (0, 11), (12, 11)]
    assert not any(change_player_type(s.game, Side.LEFT, *order) for order in refused)
    made = [change_player_type(s.game, Side.LEFT, 2, kind) for kind in (11, 1, 12, 13, 14)]
    assert made == [True, False, True, True, False]
    assert (s.players[1].stamina, s.calls.cards[1]) == (8000, Card.NONE)
    assert not change_player_type(s.touch(5).game, Side.RIGHT, 2, 11)


@pytest.mark.parametrize(
    ("section", "name", "value"), [("player", "player_types", 33), ("server", "simulator_step", 0)]
)
def test_impossible_rules_are_refused_by_name(section, name, value):
    rules = default_rules()
    rules[section][name] = value
    with pytest.raises(RegistaError, match=f"{section}::{name}"):
        new_game(1, rules)
