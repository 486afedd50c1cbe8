import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from regista.agents.play.grid import UNKNOWN_STATE, cell_centre, cell_of, relative_state
from regista.config.presets import AS_PRINTED, MATCH, OUR_ELEMENTS, PAPER, Preset
from regista.learning import ammql
from regista.learning.ammql import Candidates, Choice, reward_in_play, reward_out_of_play
from regista.learning.experience import experience_of, pool, select_modules
from regista.learning.model_file import load_model, save_model
from regista.learning.q_model import Setting, blank_model, install, load_q_model, save_q_model
from regista.learning.q_table import MAX_LESSONS, Stored, key_of, q_value, update_q
from regista.soccer.chance import Dice, seed_dice
from regista.soccer.errors import RegistaError
from regista.soccer.records import new


class Learner:
    """Chooses between the actions 0 and 1, with every element in state 0 unless told otherwise."""

    def __init__(self, preset, model=None, exploration=0.0):
        self.model = model or blank_model("ammql", OUR_ELEMENTS)
        self.stored, self.preset, self.dice = new(Stored), new(Preset), new(Dice)
        self.tables = install(self.model, preset, self.stored)
        for name in preset.__struct_fields__:
            setattr(self.preset, name, getattr(preset, name))
        self.preset.exploration = exploration
        seed_dice(self.dice, 1)
        self.choice, self.offer = new(Choice), new(Candidates)
        self.offer.count, self.offer.actions[1] = 2, 1

    def key(self, module, action):
        return key_of(self.tables.modules[module], action, self.offer.states[action])

    def q(self, action):
        keys = [self.key(module, action) for module in range(self.tables.count)]
        return [q_value(self.stored, self.tables.lessons, key) for key in keys]

    def set_q(self, module, action, value):
        update_q(self.stored, self.tables.lessons, self.key(module, action), value, 1.0)

    def weights(self):
        return self.tables.weights[0, : self.tables.count]

    def choose(self):
        ammql.appraise(self.stored, self.tables, self.offer, 0)
        return ammql.choose(self.tables, self.preset, self.offer, 0, self.dice, self.choice)

    def learn(self, reward, terminal=True):
        following = new(Candidates) if terminal else self.offer
        ammql.learn(self.stored, self.tables, self.preset, self.choice, reward, following)

    def pooled(self, preset, *others):
        return pool(self.model, preset, [experience_of(one.tables) for one in (self, *others)])


def taught(preset, rewards, model=None):
    learner = Learner(preset, model)
    learner.offer.count = 1
    for reward in rewards:
        learner.choose()
        learner.learn(reward)
    return learner


def test_equation_1_with_the_papers_constants():
    learner = Learner(PAPER)
    learner.choose()
    learner.learn(10.0, terminal=False)
    assert learner.q(0) == pytest.approx([0.1 + 0.1 * (10 + 0.9 * 0.1 - 0.1)] * 6)
    assert learner.q(1) == [0.1] * 6


def test_equation_3_follows_the_weights_and_ties_go_to_the_first():
    learner = Learner(PAPER)
    assert learner.choose() == 0
    learner.set_q(0, 0, 3.0)
    learner.set_q(1, 1, 2.0)
    assert learner.choose() == 0
    learner.weights()[:] = 0.1, 0.5, 0.1, 0.1, 0.1, 0.1
    assert learner.choose() == 1


def test_equations_4_to_6_as_printed():
    learner = Learner(AS_PRINTED)
    learner.set_q(0, 0, 0.3)
    learner.choose()
    learner.learn(2.0)
    raised = 1 / 6 + 0.1 * 2.0 * np.array([0.75] + [0.5] * 5)
    assert learner.weights() == pytest.approx(raised / raised.sum())


def test_an_advantage_is_shared_among_the_modules_that_tell_the_two_apart():
    learner = Learner(MATCH)
    learner.offer.actions[1], learner.offer.states[1, :2] = 0, 7
    learner.choose()
    ammql.learn_advantage(
        learner.stored, learner.tables, learner.preset, learner.choice, learner.offer, 1, -3.0
    )
    assert learner.choose() == 1
    assert learner.offer.q[:2, :6].tolist() == [[-6, -6, 0, 0, 0, 0], [6, 6, 0, 0, 0, 0]]


def test_a_monolithic_table_generalises_over_nothing():
    learner = taught(PAPER, [10.0], blank_model("monolithic", OUR_ELEMENTS))
    assert learner.q(0) == pytest.approx([1.09])
    learner.offer.states[0, 5] = 1
    assert learner.q(0) == [0.1]


def test_amql_credits_a_module_whose_favourite_paid_and_replaces_the_least_fit():
    learner = Learner(replace(PAPER, mediator_rate=0.0), blank_model("amql", OUR_ELEMENTS))
    learner.set_q(0, 1, 5.0)
    learner.set_q(1, 0, 1.0)
    assert learner.choose() == 1
    learner.learn(4.0)
    assert learner.tables.fitness[:6].tolist() == [4, 0, 0, 0, 0, 0]
    assert learner.weights() == pytest.approx([1 / 6] * 6)
    model = select_modules(
        learner.pooled(PAPER), np.array([4, 0, 1, 1, 1, 1]), np.random.default_rng(0)
    )
    assert np.delete(model.modules, 1).tolist() == [1, 4, 8, 16, 32]
    assert int(model.modules[1]).bit_count() == 2
    assert Learner(PAPER, model).q(0)[1] == 0.1


def test_a_player_whose_lessons_are_full_keeps_them_and_plays_on():
    learner = Learner(PAPER)
    for key in range(1, MAX_LESSONS + 2):
        update_q(learner.stored, learner.tables.lessons, key * 4093, float(key), 1.0)
    last = [
        q_value(learner.stored, learner.tables.lessons, (MAX_LESSONS + i) * 4093) for i in (0, 1)
    ]
    assert last == [MAX_LESSONS, 0.1]


def test_equation_7():
    preset = Learner(PAPER).preset
    assert reward_out_of_play(preset, 100.0, 0) == 100.0
    assert reward_out_of_play(preset, 100.0, preset.window) == pytest.approx(10.0)
    assert reward_in_play(preset, 12.5, 22.5) == pytest.approx(10 * 10 / 40)
    assert reward_in_play(preset, 12.5, -0.5) == pytest.approx(-10 * 13 / 65)
    assert reward_in_play(preset, 52.5, 52.5) == 0.0


@settings(deadline=None, max_examples=30, derandomize=True)
@given(st.lists(st.floats(-1000, 1000), max_size=40))
def test_repaired_weights_stay_a_distribution(rewards):
    learner = Learner(PAPER, exploration=0.5)
    learner.set_q(2, 1, -5.0)
    for reward in rewards:
        learner.choose()
        learner.learn(reward)
    assert learner.weights().sum() == pytest.approx(1.0)
    assert learner.weights().min() > 0.0


def test_pooling_at_a_rate_of_one_over_visits_gives_the_mean_of_every_reward():
    model = taught(MATCH, [4.0]).pooled(MATCH)
    pooled = taught(MATCH, [1.0, 2.0], model).pooled(MATCH, taught(MATCH, [13.0], model))
    assert pooled.entries[["q", "visits"]].tolist() == [(5.0, 4.0)] * 6


def test_pooling_at_a_fixed_rate_goes_as_far_as_one_player_would_and_never_past_the_reward():
    players = [taught(PAPER, [10.0]) for _ in range(3)]
    assert players[0].pooled(PAPER, *players[1:]).entries["q"] == pytest.approx(
        taught(PAPER, [10.0] * 3).q(0)
    )


def saved(tmp_path, learner, preset, names=OUR_ELEMENTS):
    model = taught(preset, [9.0], blank_model(learner, names)).pooled(preset)
    save_q_model(tmp_path / "q.npz", model, Setting(learner, preset, "4-3-3"), {})
    return str(tmp_path / "q.npz")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        (Setting("ammql", MATCH, "4-3-3"), "learned over grid cells"),
        (Setting("amql", PAPER, "4-3-3"), "learned by ammql"),
        (Setting("ammql", PAPER, "edited"), "another formation, so it needs retraining"),
    ],
)
def test_a_model_is_refused_where_its_values_mean_nothing(tmp_path, setting, message):
    with pytest.raises(RegistaError, match=message):
        load_q_model(saved(tmp_path, "ammql", PAPER), setting, OUR_ELEMENTS)


def test_offsets_carry_over_to_another_formation_and_other_modules(tmp_path):
    path = saved(tmp_path, "ammql", MATCH, [*OUR_ELEMENTS, "gap", "wing"])
    names = ["wing", "fresh", *OUR_ELEMENTS[4:]]
    model = load_q_model(path, Setting("ammql", MATCH, "edited"), names)
    learner = Learner(MATCH, model)
    values = dict(zip(model.module_names(), learner.q(0), strict=True))
    assert values == {name: 0.0 if name == "fresh" else 9.0 for name in names}
    assert learner.weights().sum() == pytest.approx(1.0)


@pytest.mark.parametrize("damage", ["modules", "weights", "entries"])
def test_tables_that_compiled_code_could_not_trust_are_refused(tmp_path, damage):
    path = saved(tmp_path, "ammql", MATCH)
    arrays, notes = load_model(path, "positioning")
    arrays[damage] = np.concatenate([arrays[damage]] * 2)
    save_model(tmp_path / "q.npz", "positioning", arrays, notes)
    with pytest.raises(RegistaError, match="of the wrong size"):
        load_q_model(path, Setting("ammql", MATCH, "4-3-3"), OUR_ELEMENTS)


def test_the_grid_has_16_by_11_cells_and_offsets_are_clamped():
    assert [cell_of(cell_centre(cell)) for cell in range(176)] == list(range(176))
    assert relative_state(0j, 1.0) == 8 * 11 + 5
    assert relative_state(7 - 6j, 1.0) == 9 * 11 + 4
    assert relative_state(-80 + 50j, 1.0) == 10
    assert relative_state(200 + 0j, 1.0) == UNKNOWN_STATE
