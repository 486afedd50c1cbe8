import pytest
from pytest import approx

from regista.simulator.drill import Drill
from regista.soccer.commands import Act, Command
from regista.soccer.errors import RegistaError
from regista.soccer.modes import Mode, Side
from regista.soccer.records import new


def shoot(drill, direction):
    shot = new(Command)
    shot.act, shot.power, shot.direction = Act.KICK, 100, direction
    drill.play({9: shot})
    drill.play(cycles=10)
    return drill.game.calls.mode, drill.game.ball.pos


def test_a_saved_state_can_be_tried_in_several_ways():
    drill = Drill(seed=1)
    drill.set_play(Mode.FREE_KICK, Side.LEFT, ball=40)
    drill.place(9, 39.5)
    saved = drill.save()
    goal = shoot(drill, 0)
    drill.restore(saved)
    assert (goal[0], shoot(drill, 45)[0]) == (Mode.GOAL, Mode.GOAL_KICK)
    drill.restore(saved)
    assert shoot(drill, 0) == goal
    drill.restore(saved, seed=2)
    assert shoot(drill, 0)[1] != goal[1]


def test_a_copy_rolls_on_alone():
    drill, copy = Drill(), Drill(seed=5)
    drill.set_play(Mode.PLAY_ON, ball=10j, vel=1)
    copy.restore(drill.save())
    copy.play(cycles=10)
    assert (drill.game.time, drill.game.ball.pos, copy.game.time) == (0, 10j, 10)
    assert copy.game.ball.pos == approx(10j + (1 - 0.94**10) / 0.06, abs=1)


def test_a_new_play_forgets_an_offside_position():
    drill = Drill()
    drill.place(9, -0.5)
    drill.place(10, 30)
    shoot(drill, 90)
    drill.set_play(Mode.PLAY_ON, ball=30.2)
    drill.play()
    assert (drill.game.calls.mode, drill.game.last_touch) == (Mode.PLAY_ON, 10)


def test_mistakes_are_named():
    with pytest.raises(RegistaError, match="not 22"):
        Drill().place(22, 0j)
    with pytest.raises(RegistaError, match="KICK_IN"):
        Drill().set_play(Mode.KICK_IN)
