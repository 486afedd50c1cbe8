import numpy as np
import pytest
from pytest import approx

from regista.simulator.rounding import printed, quick_bearing
from regista.simulator.sensors import sense_coach
from regista.simulator.squad import change_player_type
from regista.soccer.commands import View
from regista.soccer.geometry import polar
from regista.soccer.modes import Side
from regista.soccer.percepts import UNKNOWN_TYPE, CoachPercept
from regista.soccer.pitch import LANDMARK_NAMES, LINE_NAMES
from regista.soccer.records import new


def watcher(scene, pos=0j, body=0.0, **settings):
    """Player 5 looks every cycle, and the ball is out of its way."""
    s = scene(ball=-30 + 30j, **settings)
    s.put(5, pos, body).view_width = View.NARROW
    return s


def marks(names, rows, count):
    return {
        names[index]: (distance, direction) for index, distance, direction in rows[:count].tolist()
    }


def test_six_significant_digits_are_kept_at_every_size():
    sizes = [digits * 10.0**power for power in range(-15, 6) for digits in (1, 1.2345678, 9.999994)]
    sizes += [2.0**power * share for power in range(-50, 20) for share in (1, 1 - 1e-9)]
    values = [0.0, *sizes, *(-size for size in sizes)]
    assert [printed(value) for value in values] == [float(f"{value:.6g}") for value in values]
    assert printed(1e-140) == 0.0


def test_quick_bearing():
    angles = np.linspace(-179.9, 179.9, 701)
    assert [quick_bearing(polar(7.0, angle)) for angle in angles] == approx(angles, abs=2e-6)


@pytest.mark.parametrize(("width", "sights"), [("narrow", 6), ("normal", 3), ("wide", 2)])
def test_a_wider_view_comes_less_often(scene, width, sights):
    s = scene().play({5: f"(change_view {width})"})
    assert sum(bool(s.sense(5).sight.fresh) for _ in range(6)) == sights
    assert s.percepts[5].cycle == 6


def test_landmarks_in_the_cone(scene):
    sight = watcher(scene, 40 + 0j).sense(5).sight
    assert marks(LANDMARK_NAMES, sight.landmarks, sight.landmark_count) == {
        "g r": (12.6, 0),
        "f r 0": (17.5, 0),
        "f g r t": (14.3, -29),
        "f g r b": (14.3, 29),
        "f r t 10": (20.1, -30),
        "f r b 10": (20.1, 30),
    }


@pytest.mark.parametrize(
    ("pos", "body", "lines"),
    [
        (40 + 0j, 30, {"l r": (14.4, 60)}),
        (0j, -100, {"l t": (34.5, -80)}),
        (36j, -80, {"l t": (70.8, 80), "l b": (2.0, 80)}),
        (36j, 80, {}),
    ],
)
def test_lines(scene, pos, body, lines):
    sight = watcher(scene, pos, body).sense(5).sight
    assert marks(LINE_NAMES, sight.lines, sight.line_count) == lines


def test_a_near_player_is_seen_in_detail(scene):
    s = watcher(scene)
    s.put(11, 9.5 - 1j, body=100, vel=0.5 + 1j).neck = 90
    sight = s.play({11: "(kick 10 0)"}).sense(5).sight
    seen = sight.players[0]
    assert (sight.player_count, seen.side, seen.number, seen.goalie) == (1, Side.RIGHT, 1, True)
    assert (seen.distance, seen.direction, seen.body, seen.head) == (10, 0, 100, -170)
    assert (seen.distance_change, seen.direction_change) == approx((0.2, 2.3))
    assert seen.kicking and not s.play().sense(5).sight.players[0].kicking


def test_what_is_close_behind_is_only_felt(scene):
    s = watcher(scene)
    s.put(6, -2)
    s.put(7, -3.1)
    s.ball.pos = 2j
    sight = s.sense(5).sight
    felt = sight.players[0]
    assert (sight.player_count, felt.side, felt.detailed, abs(felt.direction)) == (1, 0, False, 180)
    assert (sight.ball_seen, sight.ball.detailed, sight.ball.direction) == (True, False, 90)


@pytest.mark.parametrize(("distance", "share"), [(18, 1), (30, 0.5), (45, 0)])
def test_detail_fades_with_distance_but_the_team_does_not(scene, distance, share):
    s = watcher(scene)
    s.put(16, distance)
    numbers = [s.sense(5).sight.players[0].number for _ in range(400)]
    assert numbers.count(6) / 400 == approx(share, abs=0.08)
    assert s.percepts[5].sight.players[0].side == Side.RIGHT


def test_focus_halves_the_error_of_a_distance(scene):
    s = watcher(scene)
    s.ball.pos = 31
    assert s.sense(5).sight.ball.distance == 30
    assert s.play({5: "(change_focus 31 0)"}).sense(5).sight.ball.distance == 30.5
    body = s.play({5: "(change_focus 20 80)"}).sense(5).body
    assert (body.focus_distance, body.focus_direction, body.focus_changes) == (40, 30, 2)


@pytest.mark.parametrize(("focus", "deviation"), [(0, 0.5), (20, 0.25)])
def test_gaussian_vision(scene, focus, deviation):
    s = watcher(scene)
    s.players[5].gaussian, s.players[5].focus_distance, s.ball.pos = True, focus, 20
    distances = [s.sense(5).sight.ball.distance for _ in range(1000)]
    assert (np.mean(distances), np.std(distances)) == approx((20, deviation), abs=0.04)
    assert s.percepts[5].gaussian


def test_the_body_sense_rounds_speed_and_truncates_angles(scene):
    s = watcher(scene)
    percept = s.play({5: "(dash 77)(turn_neck 20.9)(attentionto our 3)"}).sense(5)
    body = percept.body
    assert (percept.side, percept.number, body.time, body.attention) == (Side.LEFT, 6, 1, 3)
    assert (body.speed, body.speed_direction, body.neck) == (0.18, -20, 20)
    assert (body.stamina, body.dashes, body.neck_turns) == (7968, 1, 1)


def test_one_teammate_is_heard_within_earshot(scene):
    s = watcher(scene, body=10.5)
    for index, pos in {1: 49j, 2: 10, 3: 51, 16: 5}.items():
        s.put(index, pos)
    talk = dict.fromkeys((1, 2, 3, 5, 16), '(say "go")')
    assert {s.play(talk).sense(5).hearing.speaker for _ in range(30)} == {2, 3}
    s.play({5: "(attentionto our 2)"})
    assert {s.play(talk).sense(5).hearing.speaker for _ in range(30)} == {2}
    hearing = s.percepts[5].hearing
    assert (hearing.direction, bytes(hearing.speech.text[: hearing.speech.length])) == (79, b"go")
    assert not s.play({1: '(say "12345678901")'}).sense(5).hearing.fresh


def test_an_opponents_new_type_is_unknown_until_the_coach_tells(scene):
    s = scene("before_kick_off")
    change_player_type(s.game, Side.RIGHT, 4, 9)
    assert (s.sense(16).our_types[3], s.sense(5).their_types[3]) == (9, UNKNOWN_TYPE)
    s.percepts[5].their_types[3] = 9
    assert s.sense(5).their_types[3] == 9


def test_fullstate_goes_only_to_the_side_that_has_it(scene):
    s = watcher(scene, fullstate_r=True)
    assert (s.sense(16).fullstate.ball_pos, s.sense(5).fullstate.ball_pos) == (-30 + 30j, 0)


def test_the_coach_sees_everything_but_opponents_types(scene):
    s, coach = scene("before_kick_off").wait(10), new(CoachPercept)
    s.put(5, 1.25 + 2j, body=10.6)
    sense_coach(s.game, Side.RIGHT, coach)
    assert (coach.snapshot.players[5].pos, coach.snapshot.players[5].body) == (1.25 + 2j, 11)
    assert (list(coach.our_types), list(coach.their_changes)) == ([*range(11)], [0] + [1] * 10)
    assert coach.calls == s.calls
