"""The paper's vocabulary, in scenes on the built-in simulator."""

import math

import numpy as np
import pytest

from regista.agents.paper.vocabulary import CLASSES, PAPER, Main, aimed_label, label_angle
from regista.agents.team import Team
from regista.config.team_file import load_team_file
from regista.matches.drills.drill_file import Drill, DrillPlayer, OutcomeRule
from regista.matches.drills.practice import Practice, Trial
from regista.soccer.errors import RegistaError


@pytest.fixture(scope="module")
def team():
    return Team(load_team_file())


@pytest.fixture
def scene(team):
    def set_scene(at=(0.0, 0.0), ball="A", facing=0.0, **others):
        players = {"A": DrillPlayer("attack", 9, at, facing=facing), **others}
        return Trial(Practice(Drill(players, ball, (OutcomeRule("any"),)), team), seed=1)

    return set_scene


def labels(trial):
    return [PAPER.classes[label] for label in trial.observations().of_role("A").labels]


def place(trial):
    return trial.pitch.game.players[8].pos


def test_the_labels_are_those_of_table_2():
    assert CLASSES.choices[0].classes == ["kick", "dash", "drib", "Shoot", "Wait", "Auto", "Keep"]
    assert len(PAPER.classes) == 63
    firsts = [PAPER.classes[main] for main in Main]
    assert firsts == ["kick-90", "dash-90", "drib-90", "ShootTop", "Wait", "Auto", "Keep"]


@pytest.mark.parametrize(("angle", "nearest"), [(4.9, 0), (5.1, 10), (-36, -40), (170, 90)])
def test_a_direction_takes_the_nearest_label(angle, nearest):
    label = aimed_label(int(Main.DASH), float(angle))
    assert (PAPER.classes[label], label_angle(label)) == (f"dash{nearest}", nearest)


def test_the_attributes_are_relative_to_the_body(scene):
    mate, opponent = DrillPlayer("attack", 7, (10, 0)), DrillPlayer("defence", 3, (18, 10))
    trial = scene(at=(10, 10), ball=(15, 5), facing=-30, B=mate, C=opponent)
    trial.advance(1)
    goal = math.degrees(math.atan2(-10, 42.5)) + 30
    expected = [10, 10, goal, -15, math.hypot(5, 5), 30, 8, -60, 10]
    assert trial.observations().rows[0] == pytest.approx(expected, abs=1.5)


def test_what_has_not_been_seen_is_unknown(scene):
    trial = scene()
    trial.advance(1)
    assert np.isnan(trial.observations().rows[0]).tolist() == [False] * 5 + [True] * 4


def test_a_dash_to_a_point_behind_turns_first_and_ends_in_waiting(scene):
    trial = scene(ball=(30, 0))
    trial.command("A", "dash", -10 - 3j)
    trial.advance(25)
    assert labels(trial)[0] == "dash-90"
    assert "dash0" in labels(trial)
    assert labels(trial)[-1] == "Wait"
    assert abs(place(trial) - (-10 - 3j)) < 1.5


@pytest.mark.parametrize(("point", "first"), [(30 - 25j, "kick-40"), (-30 + 10j, "drib90")])
def test_a_kick_goes_toward_the_point_and_ends_in_waiting(scene, point, first):
    trial = scene()
    trial.command("A", "kick", point)
    trial.advance(12)
    assert (labels(trial)[0], labels(trial)[-1]) == (first, "Wait")
    assert abs(np.angle(trial.pitch.game.ball.pos / point, deg=True)) < 10
    assert abs(trial.pitch.game.ball.pos) > 12


def test_a_dribble_brings_the_ball_along_and_ends_in_keeping_it(scene):
    trial = scene()
    trial.command("A", "dribble", 20 + 12j)
    trial.advance(60)
    assert (labels(trial)[0], labels(trial)[-1]) == ("drib30", "Keep")
    assert abs(place(trial) - (20 + 12j)) < 3
    assert abs(trial.pitch.game.ball.pos - place(trial)) < 1.1


@pytest.mark.parametrize(("y", "label"), [(-6, "ShootTop"), (1, "ShootMid"), (9, "ShootBot")])
def test_a_shot_goes_to_the_nearest_of_three_targets(scene, y, label):
    trial = scene(at=(40, 0), ball=(43, 1))
    trial.command("A", "shoot", 52.5 + 1j * y)
    trial.advance(30)
    assert (labels(trial)[0], trial.ending) == (label, "goal")
    assert round(trial.pitch.game.ball.pos.imag / 5.4) == round(y / 7)


def test_a_shot_without_a_point_avoids_the_goalie(scene):
    trial = scene(at=(40, 0), GK=DrillPlayer("defence", 1, (50, -2)))
    trial.command("A", "shoot")
    trial.advance(1)
    assert labels(trial) == ["ShootBot"]


def test_auto_fetches_the_ball_and_dribbles_toward_goal(scene):
    trial = scene(at=(0, 20), ball=(-5, 20))
    trial.command("A", "auto")
    trial.advance(45)
    assert set(labels(trial)) == {"Auto"}
    assert abs(place(trial) - 52.5) < 40
    assert abs(trial.pitch.game.ball.pos - place(trial)) < 4


def test_waiting_stays_put_and_watches_a_ball_behind(scene):
    trial = scene(ball=(-10, 1))
    trial.advance(30)
    assert place(trial) == 0
    assert trial.actors["A"].mind.world.ball.age < 5


def test_a_command_is_checked(scene):
    trial = scene()
    for command, message in [
        (("B", "wait"), "unknown role 'B'"),
        (("A", "drible", 1j), "did you mean 'dribble'"),
        (("A", "kick"), "kick needs a point"),
        (("A", "dash", complex("nan")), "dash needs a point"),
    ]:
        with pytest.raises(RegistaError, match=message):
            trial.command(*command)
