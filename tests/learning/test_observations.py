from dataclasses import replace

import numpy as np
import pytest

from regista.learning.model_file import load_model, save_model
from regista.learning.observations import (
    Episode,
    Vocabulary,
    join,
    load_observations,
    observe,
    save_observations,
)
from regista.soccer.errors import RegistaError

WORDS = Vocabulary("toy", ("x", "y"), ("stay", "go"))


def trial(number, roles=("OP1", "OP2", "OP2"), source="program", outcome="success", **more):
    episode = Episode(f"trial {number}", source, outcome, **more)
    rows = [[number, 0.0], [number, np.nan], [number, 2.0]]
    return observe(WORDS, episode, rows, [0, 1, 1], roles=roles, cycles=[5, 5, 6])


def test_a_folder_loads_as_one_set_whatever_roles_each_file_has(tmp_path):
    save_observations(tmp_path / "a.npz", trial(1, notes={"seed": 4}))
    save_observations(tmp_path / "b.npz", trial(2, roles=[9, 10, 9], source="logs", outcome="2-0"))
    (tmp_path / "._a.npz").write_bytes(b"what macOS leaves on a memory stick")
    data = load_observations(tmp_path, WORDS)
    assert [data.roles[role] for role in data.role] == ["OP1", "OP2", "OP2", "9", "10", "9"]
    assert data.episode.tolist() == [0, 0, 0, 1, 1, 1]
    assert data.episodes[0].notes == {"seed": 4}
    assert np.isnan(data.rows[1, 1])
    assert data.of_role("9").cycle.tolist() == [5, 6]
    assert data.with_outcome("2-0").sources() == ["logs"]
    assert len(data.of_role("nobody")) == 0


def test_a_role_that_the_program_played_is_not_credited_to_the_person():
    data = trial(1, source="person", role_sources={"OP2": "program"})
    assert data.sources() == ["person", "program"]
    assert data.of_role("OP2").sources() == ["program"]


def test_a_split_keeps_episodes_whole():
    training, held_out = join([trial(number) for number in range(10)]).split(0.3, seed=1)
    assert (len(training), len(held_out)) == (21, 9)
    assert not set(training.rows[:, 0]) & set(held_out.rows[:, 0])
    for row, episode in zip(held_out.rows, held_out.episode, strict=True):
        assert held_out.episodes[episode].name == f"trial {row[0]:.0f}"
    with pytest.raises(RegistaError, match="at least 2 episodes"):
        trial(1).split(0.5, seed=1)


def test_an_episode_may_have_no_rows(tmp_path):
    empty = observe(WORDS, Episode("idle", "person"), [], [], roles="OP1", cycles=[])
    save_observations(tmp_path / "idle.npz", join([empty, trial(1)]))
    assert load_observations(tmp_path).episode.tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"labels": np.array([0, 1, 2])}, "`labels` must lie between 0 and 1"),
        ({"weights": np.zeros(3)}, "`weights` must be finite and above 0"),
        ({"rows": np.zeros((3, 5))}, "`rows` has the shape"),
        ({"cycle": np.zeros(2, int)}, "`cycle` does not hold"),
        ({"vocabulary": Vocabulary("other", ("x", "y"), ("a", "b"))}, "in the 'other' vocabulary"),
        ({"episodes": (Episode("trial", "robot"),)}, "Invalid enum value 'robot'"),
    ],
)
def test_a_bad_file_is_named(tmp_path, change, message):
    save_observations(tmp_path / "a.npz", trial(1))
    save_observations(tmp_path / "b.npz", replace(trial(2), **change))
    with pytest.raises(RegistaError, match=f"b.npz: {message}"):
        load_observations(tmp_path)


def test_a_later_version_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(RegistaError, match="holds no observations"):
        load_observations(tmp_path)
    save_observations(tmp_path / "a.npz", trial(1))
    arrays, notes = load_model(tmp_path / "a.npz", "observations")
    save_model(tmp_path / "a.npz", "observations", arrays, notes | {"version": 2})
    with pytest.raises(RegistaError, match="version 2; this Regista reads 1"):
        load_observations(tmp_path)
