import random

import numpy as np
import pytest

from regista.agents.coach.brain import coach_think
from regista.agents.coach.line_up import worth
from regista.agents.coach.mind import CoachMind
from regista.formations.formation import Role
from regista.soccer.commands import KEEP, CoachOrders
from regista.soccer.compiled import bind
from regista.soccer.geometry import polar
from regista.soccer.modes import Mode, Side
from regista.soccer.params import default_rules
from regista.soccer.percepts import UNKNOWN_TYPE, Card, CoachPercept
from regista.soccer.records import new

ROLES = np.array([0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6])


class Scene:
    """A left coach. Each type is slower than the one before, by `spread` of type 0's pace."""

    def __init__(self, spread=0.004):
        self.memory, self.percept, self.orders = new(CoachMind), new(CoachPercept), new(CoachOrders)
        self.rules, self.chance = default_rules(), random.Random(0)
        for index in range(18):
            kind = self.rules.types[index]
            kind.player_decay = 0.4 + 0.0005 * index
            kind.dash_power_rate = 0.01 * (1 - kind.player_decay) * (1 - spread * index)
        self.percept.side = Side.LEFT
        self.snapshot, self.calls = self.percept.snapshot, self.percept.calls
        self.players = self.snapshot.players
        self.players["present"], self.players["pos"] = True, 20 + 20j
        self.think = bind(coach_think, self.memory, self.percept, self.rules, ROLES, self.orders)

    def kick_off(self, time=1):
        self.percept.our_types[:] = range(11)
        self.snapshot.time = time
        self.call(Mode.PLAY_ON)
        return self

    def call(self, mode, side=Side.NEITHER):
        self.calls.mode, self.calls.side = mode, side
        self.calls.mode_changes += 1
        self.think()
        return {n: kind for n, kind in enumerate(self.orders.new_types, 1) if kind != KEEP}

    def run(self, slot, type_id, power, cycles):
        """With the server's noise, and its rounding."""
        player, kind = self.players[slot], self.rules.types[type_id]
        for _ in range(cycles):
            step = player.vel + power * kind.dash_power_rate
            step += polar(self.chance.uniform(0, 0.1 * abs(step)), self.chance.uniform(-180, 180))
            player.pos, player.vel = np.round(player.pos + step, 4), step * kind.player_decay
            self.snapshot.time += 1
            assert not self.think()


def test_the_fastest_go_to_the_striker_and_centre_backs_and_no_type_goes_twice():
    scene = Scene(spread=0.01)
    line_up = scene.call(Mode.BEFORE_KICK_OFF)
    assert (line_up[11], line_up[2], line_up[3], line_up[1]) == (0, 1, 2, 10)
    assert sorted(line_up.values()) == list(range(11))
    assert not scene.think()


def test_a_player_gets_his_type_when_he_arrives():
    scene = Scene()
    scene.players[10].present = False
    assert 11 not in scene.call(Mode.BEFORE_KICK_OFF)
    scene.players[10].present = True
    assert scene.call(Mode.BEFORE_KICK_OFF) == {11: 0}


def test_the_line_up_keeps_to_the_servers_limits():
    scene = Scene()
    scene.rules.player.player_types, scene.rules.player.pt_max = 3, 2
    assert sorted(scene.call(Mode.BEFORE_KICK_OFF).values()) == [0, 0, 1, 1, 2, 2]


def test_midfielders_value_stamina_and_goalies_safe_hands():
    rules = default_rules()
    server, plain, other = rules.server, rules.types[0], rules.types[1]
    other.dash_power_rate, other.stamina_inc_max = 0.0058, 52
    assert worth(server, other, Role.MIDFIELDER) > worth(server, plain, Role.MIDFIELDER)
    assert worth(server, other, Role.STRIKER) < worth(server, plain, Role.STRIKER)
    other.dash_power_rate, other.catchable_area_l_stretch = 0.006, 1.3
    assert worth(server, other, Role.GOALIE) < worth(server, plain, Role.GOALIE)


def test_an_opponents_type_is_announced_once_at_a_stoppage_and_again_after_a_change():
    scene = Scene().kick_off()
    for type_id in (7, 15):
        scene.percept.their_changes[4] += 1
        scene.call(Mode.PLAY_ON)
        scene.run(11 + 4, type_id, power=70, cycles=15)
        scene.call(Mode.OFFSIDE, Side.LEFT)
        assert scene.orders.announce
        assert list(scene.orders.opponent_types[3:6]) == [UNKNOWN_TYPE, type_id, UNKNOWN_TYPE]
        assert not scene.think()


def test_types_of_one_decay_are_told_apart_by_their_thrust():
    scene = Scene().kick_off()
    scene.rules.types["player_decay"] = 0.4
    scene.rules.types["dash_power_rate"][:3] = 0.006, 0.004, 0.005
    scene.rules.player.player_types = 3
    scene.run(11, 2, power=100, cycles=20)
    assert scene.memory.dossiers[0].verdict == 2


def test_nothing_is_said_once_the_allowance_is_spent():
    scene = Scene().kick_off()
    scene.rules.server.say_coach_cnt_max = 0
    scene.run(11, 3, power=70, cycles=15)
    scene.call(Mode.GOAL, Side.LEFT)
    assert not scene.orders.announce


def test_stamina_is_estimated_from_accelerations():
    scene = Scene().kick_off()
    scene.run(5, 5, power=80, cycles=100)
    legs = scene.memory.legs[5]
    assert legs.stamina == pytest.approx(8000 - 100 * (80 - 45), abs=150)
    assert legs.capacity == pytest.approx(130600 - 100 * 45, abs=50)


def worn_out(time, spread=0.004):
    """Number 6 in the second half, with nothing left to recover from."""
    scene = Scene(spread).kick_off(time)
    scene.calls.halves_played = 1
    legs = scene.memory.legs[5]
    legs.capacity, legs.stamina, legs.spending = 0.0, 3000.0, 45.0
    return scene


def test_a_worn_out_player_gives_way_to_the_best_unused_type_once():
    scene = worn_out(time=5600)
    assert scene.call(Mode.KICK_IN, Side.RIGHT) == {6: 11}
    assert not scene.think()


def test_nobody_is_replaced_for_the_last_few_cycles():
    assert worn_out(time=5970).call(Mode.KICK_IN, Side.RIGHT) == {}


def test_no_order_is_given_when_play_could_resume_first():
    scene = worn_out(time=5600)
    assert scene.call(Mode.PLAY_ON) == {}
    scene.players[15].pos = 1 + 0j
    assert scene.call(Mode.KICK_IN, Side.RIGHT) == {}
    assert scene.call(Mode.PENALTY_SETUP, Side.RIGHT) == {}


def test_no_more_substitutions_than_the_server_allows():
    scene = worn_out(time=5600)
    scene.memory.substitutions = 3
    assert scene.call(Mode.GOAL, Side.RIGHT) == {}


@pytest.mark.parametrize(("spread", "changes"), [(0.001, {10: 11}), (0.03, {})])
def test_a_booked_player_is_replaced_only_by_one_nearly_as_good(spread, changes):
    scene = Scene(spread).kick_off(time=1000)
    scene.calls.cards[9] = Card.YELLOW
    assert scene.call(Mode.FOUL_CHARGE, Side.LEFT) == changes


def test_half_time_restores_everyone():
    scene = worn_out(time=3000)
    assert scene.call(Mode.BEFORE_KICK_OFF) == {}
    assert scene.memory.legs[5].capacity == 130600
