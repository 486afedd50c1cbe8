import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regista.agents.play.modules import cell_centre, cell_of, relative_state
from regista.config.presets import AS_PRINTED, MATCH, PAPER, Preset
from regista.learning.ammql import (
    UNKNOWN_STATE,
    Candidates,
    Choice,
    choose,
    learn,
    reward_in_play,
    reward_out_of_play,
)
from regista.learning.q_tables import Experience, blank_tables, load_tables, save_tables
from regista.soccer.chance import Dice, seed_dice
from regista.soccer.errors import RegistaError
from regista.soccer.records import new


class Learner:
    """Chooses between the actions 0 and 1, always in state 0."""

    def __init__(self, preset, exploration=0.0):
        self.tables, self.preset, self.dice = blank_tables(preset), new(Preset), new(Dice)
        for name in preset.__struct_fields__:
            setattr(self.preset, name, getattr(preset, name))
        self.preset.exploration = exploration
        seed_dice(self.dice, 1)
        self.choice, self.offer = new(Choice), new(Candidates)
        self.offer.count, self.offer.actions[1] = 2, 1

    def choose(self):
        return choose(self.tables, self.preset, self.offer, 0, self.dice, self.choice)

    def learn(self, reward, terminal=True):
        learn(
            self.tables,
            self.preset,
            self.choice,
            reward,
            new(Candidates) if terminal else self.offer,
        )


def test_equation_1_with_the_papers_constants():
    learner = Learner(PAPER)
    learner.choose()
    learner.learn(10.0, terminal=False)
    assert learner.tables.q[:, 0, 0] == pytest.approx([0.1 + 0.1 * (10 + 0.9 * 0.1 - 0.1)] * 6)


def test_equation_3_follows_the_weights_and_ties_go_to_the_first():
    learner = Learner(PAPER)
    assert learner.choose() == 0
    learner.tables.q[0, 0, 0], learner.tables.q[1, 1, 0] = 3.0, 2.0
    assert learner.choose() == 0
    learner.tables.weights[0] = 0.1, 0.5, 0.1, 0.1, 0.1, 0.1
    assert learner.choose() == 1


def test_equations_4_to_6_as_printed():
    learner = Learner(AS_PRINTED)
    learner.tables.q[0, 0, 0] = 0.3
    learner.choose()
    learner.learn(2.0)
    raised = 1 / 6 + 0.1 * 2.0 * np.array([0.75] + [0.5] * 5)
    assert learner.tables.weights[0] == pytest.approx(raised / raised.sum())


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
    learner.tables.q[2, 1, 0] = -5.0
    for reward in rewards:
        learner.choose()
        learner.learn(reward)
    assert learner.tables.weights[0].sum() == pytest.approx(1.0)
    assert learner.tables.weights[0].min() > 0.0


def test_pooling_gives_the_mean_of_every_reward():
    copies = []
    for rewards in ([1.0, 2.0], [9.0]):
        learner = Learner(MATCH)
        learner.tables.visits[:, 0, 0], learner.tables.q[:, 0, 0] = 1.0, 4.0
        for reward in rewards:
            learner.learn(reward)
        copies.append(learner.tables)
    model = blank_tables(MATCH)
    model.visits[:, 0, 0], model.q[:, 0, 0] = 1.0, 4.0
    pooled = Experience(model, copies).pooled()
    assert (pooled.q[0, 0, 0], pooled.visits[0, 0, 0]) == pytest.approx((4.0, 4.0))


def test_a_model_is_refused_under_a_preset_with_other_actions(tmp_path):
    save_tables(tmp_path / "q.npz", blank_tables(PAPER), PAPER, {})
    assert load_tables(str(tmp_path / "q.npz"), AS_PRINTED).q[0, 0, 0] == pytest.approx(0.1)
    with pytest.raises(RegistaError, match="learned over grid cells"):
        load_tables(str(tmp_path / "q.npz"), MATCH)


def test_the_grid_has_16_by_11_cells_and_offsets_are_clamped():
    assert [cell_of(cell_centre(cell)) for cell in range(176)] == list(range(176))
    assert relative_state(0j, 1.0) == 8 * 11 + 5
    assert relative_state(7 - 6j, 1.0) == 9 * 11 + 4
    assert relative_state(-80 + 50j, 1.0) == 10
    assert relative_state(200 + 0j, 1.0) == UNKNOWN_STATE
