import pytest

from regista.agents.skills.intercept import running_range
from regista.agents.skills.kick import kick_toward
from regista.agents.skills.run import run_along, sprint_power
from regista.agents.world.beliefs import new_world
from regista.agents.world.tracking import follow_types
from regista.simulator.drill import Drill
from regista.soccer.commands import Act, Command
from regista.soccer.geometry import polar
from regista.soccer.modes import Mode
from regista.soccer.params import default_rules
from regista.soccer.percepts import Percept
from regista.soccer.records import new


def noiseless_drill():
    rules = default_rules()
    rules.server.player_rand = rules.server.ball_rand = rules.types[0].kick_rand = 0.0
    return Drill(0, rules)


def exact_world(game, two_legs=True):
    world, player = new_world(), game.players[6]
    world.me.number, world.two_legs = 7, two_legs
    follow_types(world, new(Percept))
    world.me.pos, world.me.vel, world.me.body = player.pos, player.vel, player.body
    world.ball.pos, world.ball.vel = game.ball.pos, game.ball.vel
    return world


def distance_run(heading, two_legs):
    drill = noiseless_drill()
    drill.place(6, 10 + 10j)
    predicted = running_range(exact_world(drill.game, two_legs), abs(heading), 8, 100.0)
    for _ in range(8):
        command = new(Command)
        run_along(exact_world(drill.game, two_legs), command, heading, 100.0)
        drill.play({6: command})
    return predicted, ((drill.game.players[6].pos - 10 - 10j) * polar(1, -heading)).real


@pytest.mark.parametrize("two_legs", [True, False])
@pytest.mark.parametrize("heading", [0.0, 30.0, -60.0, 100.0, -170.0])
def test_a_run_covers_the_distance_that_interception_counts_on(heading, two_legs):
    predicted, covered = distance_run(heading, two_legs)
    assert covered == pytest.approx(predicted, abs=0.02)


def test_steering_with_two_legs_beats_turning():
    assert distance_run(30.0, True)[1] > distance_run(30.0, False)[1] + 0.5


@pytest.mark.parametrize(
    ("ball", "vel", "speed", "kicks"),
    [
        (0.6 + 0j, 0j, 2.0, 1),
        (-0.6 + 0j, 0j, 2.9, 2),
        (0.6 + 0j, 0j, 2.9, 3),
        (-0.9 + 0.3j, -1.0 + 0j, 2.9, 3),
    ],
)
def test_a_sequence_of_kicks_reaches_the_wanted_velocity(ball, vel, speed, kicks):
    drill = noiseless_drill()
    drill.place(6, 0j)
    drill.set_play(Mode.PLAY_ON, ball=ball, vel=vel)
    for taken in (1, 2, 3):
        command, start = new(Command), drill.game.ball.pos
        released = kick_toward(exact_world(drill.game), command, 30 + 0j, speed, 4 - taken)
        assert command.act == Act.KICK
        drill.play({6: command})
        if released:
            break
    step = drill.game.ball.pos - start
    assert taken <= kicks
    assert step == pytest.approx(speed * (30 - start) / abs(30 - start), abs=0.04 * speed)


def test_a_sprint_never_spends_what_recovery_depends_on(team):
    world, tactics = exact_world(noiseless_drill().game), team.playbook.tactics
    world.me.capacity, world.me.stamina = 1e5, 2400 + tactics.sprint_reserve + 30
    assert sprint_power(world, tactics) == pytest.approx(30)
