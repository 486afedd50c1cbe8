import numpy as np
import pytest

from regista.learning.c45.fit import fit_tree
from regista.learning.class_trees import (
    fit_trees,
    label_shares,
    load_trees,
    pack_trees,
    predict_labels,
    save_trees,
)
from regista.learning.cleansing import consistent_rows
from regista.learning.descent import choose_label
from regista.learning.taxonomy import taxonomy
from regista.soccer.errors import RegistaError

ACTIONS = taxonomy(
    {"wait": None, "kick": {"pass": ["left", "right"], "shoot": None}, "dash": ["on", "back"]}
)


def demonstrations(noise=0.0, seed=0):
    rng = np.random.default_rng(seed)
    rows = rng.random((600, 2))
    labels = (rows[:, 0] * 3).astype(int) * 2 + (rows[:, 1] > 0.5)
    return rows, np.where(rng.random(600) < noise, rng.integers(6, size=600), labels)


def test_a_taxonomy_keeps_the_declared_order():
    assert ACTIONS.labels == ACTIONS.flat().labels == "wait left right shoot on back".split()  # noqa: SIM905
    assert [choice.parent for choice in ACTIONS.choices] == [None, "kick", "pass", "dash"]
    assert ACTIONS.choices[1].class_of.tolist() == [-1, 0, 0, 1, -1, -1]
    assert taxonomy(["a", {"b": ["c", "d"]}]).labels == ["a", "c", "d"]


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ({"a": ["x"], "b": ["x"]}, "'x' is declared twice"),
        ({"a": "x, y"}, "subclasses of 'a' must be a list"),
        ([["a"]], "expected the name of a class"),
        ({}, "no class"),
    ],
)
def test_a_faulty_taxonomy_is_refused(declaration, message):
    with pytest.raises(RegistaError, match=message):
        taxonomy(declaration)


def test_a_subtree_learns_from_its_true_rows_and_declares_only_its_classes():
    rows, labels = demonstrations(noise=0.3)
    alone = fit_tree(rows[labels >= 4], labels[labels >= 4] - 4, 2)
    assert fit_trees(rows, labels, ACTIONS).trees[3].nodes.tolist() == alone.nodes.tolist()


def test_the_flat_taxonomy_gives_the_single_tree():
    rows, labels = demonstrations(noise=0.3)
    (flat,) = fit_trees(rows, labels, ACTIONS.flat()).trees
    assert flat.nodes.tolist() == fit_tree(rows, labels, 6).nodes.tolist()


def test_the_hierarchy_learns_the_labels():
    model, (rows, labels) = fit_trees(*demonstrations(), ACTIONS), demonstrations(seed=1)
    assert np.mean(predict_labels(model, rows) == labels) > 0.97
    assert label_shares(model, [[0.5, np.nan]])[0] == pytest.approx([0, 0, 0.5, 0.5, 0, 0], abs=0.1)


def test_a_class_without_rows_is_never_chosen():
    rows, labels = demonstrations()
    model = fit_trees(rows[labels < 4], labels[labels < 4], ACTIONS)
    assert predict_labels(model, rows).max() == 3
    assert not label_shares(model, rows)[:, 4:].any()


def test_saved_and_packed_trees_decide_as_the_fitted_ones(tmp_path):
    rows, labels = demonstrations(noise=0.5)
    roles = {"z": fit_trees(rows, labels, ACTIONS.flat()), "a": fit_trees(rows, labels, ACTIONS)}
    save_trees(tmp_path / "t.npz", roles, {"seed": 1})
    loaded, notes = load_trees(tmp_path / "t.npz")
    packed = pack_trees(*loaded.values())
    assert (notes, loaded["a"].taxonomy.labels) == ({"seed": 1}, ACTIONS.labels)
    for role, model in enumerate(roles.values()):
        chosen = [choose_label(packed, role, row) for row in rows]
        assert chosen == predict_labels(model, rows).tolist()


def test_cleansing_drops_slips_and_keeps_the_rest():
    (rows, meant), (_, made) = demonstrations(), demonstrations(noise=0.15)
    kept = consistent_rows(rows, made, ACTIONS)
    assert kept[made != meant].mean() < 0.15
    assert kept[made == meant].mean() > 0.9


def test_cleansing_spares_rare_actions_and_lonely_rows():
    rows = np.r_[0:30, 40:70, 1000][:, None]
    labels = np.array([4] * 30 + [0] * 30 + [4])
    labels[[10, 40]], labels[50] = 3, 4
    assert np.flatnonzero(~consistent_rows(rows, labels, ACTIONS)).tolist() == [50]


def test_cleansing_settles_identical_rows_by_their_majority():
    rows = np.repeat([[0.0], [1.0]], 6, axis=0)
    labels = [0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 4, 0]
    assert np.flatnonzero(~consistent_rows(rows, labels, ACTIONS)).tolist() == [5, 11]
