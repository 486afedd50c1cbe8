import cmath
import math

import numpy as np
import pytest
from pytest import approx

from regista.soccer.chance import Dice, disc, normal, seed_dice
from regista.soccer.commands import Act
from regista.soccer.compiled import bind
from regista.soccer.records import new, raw_bytes


@pytest.mark.parametrize(
    ("command", "run", "body"),
    [
        ("(dash 100)", 0.6, 0),
        ("(dash 250)", 0.6, 0),
        ("(dash -100)", 0, 0),
        ("(dash 100 90.4)", 0.24j, 0),
        ("(dash 100 180)", -0.42, 0),
        ("(dash (l 100 0) (r 0 0))", 0.3, 57.29578),
        ("(dash (l 100 0) (r 100 180))", 0.09, 97.40283),
    ],
)
def test_dash(scene, command, run, body):
    s = scene()
    player = s.put(5, 10)
    s.play({5: command})
    assert (player.pos, player.vel, player.body) == approx((10 + run, 0.4 * run, body))


def test_speed_is_capped(scene):
    s = scene()
    player = s.put(5, 10, vel=0.9)
    s.play({5: "(dash 100)"})
    assert player.pos == approx(11.05)


def test_speed_damps_a_turn_and_the_neck_has_limits(scene):
    s = scene()
    player = s.put(5, 10, body=150, vel=0.4)
    s.play({5: "(turn 180)(turn_neck 120)"})
    assert (player.body, player.neck) == approx((-150, 90))


def test_dashing_costs_stamina_and_resting_costs_capacity(scene):
    s = scene()
    player = s.put(5, 10)
    s.play({5: "(dash 100)"})
    assert (player.stamina, player.capacity) == (7945, 130555)


def test_an_exhausted_player_veers_and_loses_effort_and_recovery(scene):
    s = scene()
    player = s.put(5, 10)
    player.stamina = 0
    s.play({5: "(dash 100)"})
    assert player.pos == approx(10.35)
    assert player.body == approx(-9.549297)
    assert (player.effort, player.recovery, player.stamina) == approx((0.995, 0.998, 44.91))


@pytest.mark.parametrize(
    ("ball", "command", "speed"),
    [
        (0.385, "(kick 100 0)", 2.7),
        (0.735, "(kick 100 90)", 2.3625j),
        (-1.08, "(kick 50 180)", -1.35 * (0.75 - 0.695 / 2.8)),
        (1.09, "(kick 100 0)", 0),
    ],
)
def test_kick(scene, ball, command, speed):
    s = scene(ball=complex(ball))
    player = s.put(5, 0)
    s.play({5: command})
    assert (s.ball.pos, s.ball.vel) == approx((ball + speed, 0.94 * speed))
    assert player.counts.kicks == s.game.touches == (speed != 0)


def test_kicks_add_up_before_the_cap(scene):
    s = scene()
    s.put(5, -0.385)
    s.put(16, 0.385, body=180)
    s.play({5: "(kick 100 90)", 16: "(kick 100 -90)"})
    assert s.ball.pos == approx(2.7j)


def test_a_tackle_freezes_for_ten_cycles(scene):
    s = scene(ball=0.4 + 0j)
    player = s.put(5, 0)
    s.play({5: "(tackle 90)"})
    assert s.ball.pos == approx(0.4 + 1.35j)
    for _ in range(10):
        s.play({5: "(dash 100)"})
    assert (player.counts.dashes, player.pos) == approx((1, 0.6))


def test_a_tackle_never_reaches_behind(scene):
    s = scene(ball=-0.5 + 0j)
    player = s.put(5, 0)
    s.play({5: "(tackle 0)"})
    assert (s.ball.vel, player.tackle_freeze) == (0, 9)


def test_players_collide(scene):
    s = scene()
    one, other = s.put(5, 10, vel=0.4), s.put(16, 10.8)
    s.play()
    assert (one.pos, other.pos, one.vel) == approx((10.3, 10.9, -0.016))
    assert one.hit_player and other.hit_player


def test_a_slow_ball_bounces_off_a_player_and_a_fast_one_passes_through(scene):
    slow, fast = scene(), scene()
    for s, speed in ((slow, 0.8), (fast, 2.0)):
        s.put(16, 1)
        s.ball.vel = speed
        s.play()
    assert (slow.ball.pos, slow.ball.vel) == approx((0.7075, -0.0752))
    assert (slow.game.last_touch, slow.game.touches) == (16, 1)
    assert (fast.ball.pos, fast.game.touches) == (2, 0)


def test_the_ball_comes_back_off_a_post(scene):
    s = scene(ball=51 + 7.07j)
    s.ball.vel = 2
    s.play()
    assert (s.ball.pos, s.ball.vel) == approx((51.59 + 7.07j, -1.88))


def test_move_is_in_the_teams_frame_and_only_before_a_kick_off(scene):
    before, during = scene("before_kick_off"), scene()
    assert before.play({16: "(move -20 5)"}).players[16].pos == 20 - 5j
    assert during.play({16: "(move -20 5)"}).players[16].pos == 18 - 37j


def test_a_command_that_is_not_a_number_is_dropped(scene):
    s = scene()
    player = s.put(5, 10)
    s.commands[5].act, s.commands[5].power = Act.DASH, math.nan
    s.wait(1)
    assert (player.pos, player.stamina) == (10, 8000)


def test_noise_has_the_servers_distributions():
    dice = new(Dice)
    seed_dice(dice, 1)
    bell, round_noise = bind(normal, dice), bind(disc, dice)
    deviates = np.abs([bell(1.0) for _ in range(200_000)])
    shares = [(deviates > limit).mean() for limit in (0.5, 1, 2, 3, 3.6)]
    assert shares == approx([0.6171, 0.3173, 0.0455, 0.0027, 0.00032], rel=0.03, abs=2e-4)
    lengths, angles = np.transpose([cmath.polar(round_noise(2.0)) for _ in range(20_000)])
    assert np.quantile(lengths, [0.25, 0.5, 1]) == approx([0.5, 1, 2], abs=0.03)
    assert (np.abs(angles) < math.pi / 8).mean() == approx(0.125, abs=0.01)


def noisy_run(scene, seed):
    s = scene(seed=seed, player_rand=0.1, ball_rand=0.05)
    s.commands["act"], s.commands["power"] = Act.DASH, 80
    s.ball.vel = 2
    return s.wait(20)


def test_a_seed_repeats_a_run(scene):
    first, again, other = (noisy_run(scene, seed) for seed in (7, 7, 8))
    assert np.array_equal(raw_bytes(first.game), raw_bytes(again.game))
    assert first.ball.pos != other.ball.pos


def test_a_saved_game_rolls_forward_the_same_way_whoever_looks(scene):
    s = noisy_run(scene, 7)
    saved = raw_bytes(s.game).copy()
    positions = s.wait(10).players["pos"].copy()
    raw_bytes(s.game)[:] = saved
    s.players[5].gaussian, s.players[5].view_width = True, 1
    s.sense(5)
    assert np.array_equal(s.wait(10).players["pos"], positions)
