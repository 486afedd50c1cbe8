import numpy as np
import pytest

from regista.learning.c45.fit import fit_tree
from regista.learning.c45.predict import predict
from regista.learning.c45.prune import deviation_for, estimated_errors, heaviest_child
from regista.learning.c45.tree import Node
from regista.soccer.errors import RegistaError
from regista.soccer.records import new_rows

NAN = np.nan


def grown(columns, labels, class_count=2, **options):
    return fit_tree(np.column_stack(columns), labels, class_count, prune=False, **options).nodes


def noisy(seed, count=600, classes=3):
    chance = np.random.default_rng(seed)
    rows = np.column_stack([chance.normal(size=(count, 3)).round(2), chance.integers(0, 4, count)])
    scores = rows @ chance.normal(size=(4, classes)) + 1.5 * chance.normal(size=(count, classes))
    return rows, scores.argmax(axis=1)


def assert_same_tree(one, other):
    for name in Node.__annotations__:
        np.testing.assert_allclose(one.nodes[name], other.nodes[name], atol=1e-9)


def information(labels, weights):
    counts = np.bincount(labels, weights)
    return -(counts[counts > 0] * np.log2(counts[counts > 0] / counts.sum())).sum()


def copy_with_errors(labels, errors_per_class):
    column = labels.copy()
    for label in (0, 1):
        column[np.flatnonzero(labels == label)[:errors_per_class]] = 1 - label
    return column


@pytest.mark.parametrize("seed", range(20))
def test_the_cut_is_the_best_by_gain_of_all_that_are_allowed(seed):
    chance = np.random.default_rng(seed)
    values, weights = chance.normal(size=200).round(1 + seed % 3), chance.uniform(0.2, 2, 200)
    labels = (values + chance.normal(0, 0.4, 200) > chance.uniform(-1.3, 1.3)).astype(int)
    sides = {cut: (values <= cut, values > cut) for cut in np.unique(values)}
    left = {
        cut: sum(information(labels[side], weights[side]) for side in both)
        for cut, both in sides.items()
        if all(weights[side].sum() >= 0.05 * weights.sum() for side in both)
    }
    root = grown([values], labels, weights=weights)[0]
    assert (root.branches, root.threshold) == (2, min(left, key=left.get))


def test_the_lowest_of_equal_cuts_wins():
    assert grown([np.arange(60)], np.repeat([0, 1, 0], 20))[0].threshold == 19


def test_the_first_of_equal_attributes_wins():
    assert grown([-np.arange(40), np.arange(40)], np.repeat([0, 1], 20))[0].attribute == 0


def test_values_closer_than_a_hundred_thousandth_are_not_cut():
    assert len(grown([np.repeat([0, 5e-6], 20)], np.repeat([0, 1], 20))) == 1
    assert len(grown([np.repeat([0, 2e-5], 20)], np.repeat([0, 1], 20))) == 3


def test_a_threshold_is_a_value_from_the_whole_training_set():
    group, value = np.repeat([0, 0, 1], 10), np.repeat([0, 10, 4], 10)
    nodes = grown([group, value], np.repeat([0, 1, 2], 10), 3, value_counts=[2, 0])
    assert (nodes[1].attribute, nodes[1].threshold) == (1, 4)


@pytest.mark.parametrize(("rows", "classes", "side"), [(400, 2, 20), (400, 4, 10), (1000, 2, 25)])
def test_each_side_of_a_cut_needs_a_tenth_of_a_class_but_at_most_25(rows, classes, side):
    values = np.arange(rows)
    assert grown([values], values < 8, classes)[0].threshold == side - 1


def test_the_penalty_for_a_cut_is_spread_over_unknown_cases_too():
    # The gain is 8 bits / 40. Five cuts cost 2.3 bits: over the 8 known cases, more than the gain.
    values, labels = [*range(8), *[NAN] * 32], [0] * 4 + [1] * 4 + [0, 1] * 16
    assert grown([values], labels)["weight"].tolist() == [40, 20, 20]


def test_unknown_cases_are_a_branch_in_the_split_information_of_a_cut():
    # The cut gains 0.43, a ratio of 0.29 with three branches; its rival's ratio is 0.39.
    labels = np.repeat([0, 1], 40)
    half_known, useless = np.where(np.arange(80) % 2, np.arange(80), NAN), np.arange(80) % 2
    for errors, winner in ((6, 1), (8, 0)):  # with 8 the rival's is 0.28
        rival = copy_with_errors(labels, errors)
        assert (
            grown([half_known, rival, useless], labels, value_counts=[0, 2, 2])[0].attribute
            == winner
        )


class TestAttributeWithManyValues:
    labels = np.repeat([0, 1], 20)
    pairs = np.arange(40) // 2  # gain 1, ratio 0.23

    def test_it_does_not_raise_the_average_gain(self):
        rival = copy_with_errors(self.labels, 3)  # gain and ratio 0.39
        assert grown([self.pairs, rival], self.labels, value_counts=[20, 2])[0].attribute == 1

    def test_it_can_still_be_chosen(self):
        rival = copy_with_errors(self.labels, 8)
        assert grown([rival, self.pairs], self.labels, value_counts=[2, 20])[0].attribute == 1

    def test_it_counts_when_every_attribute_is_like_it(self):
        assert grown([self.pairs], self.labels, value_counts=[20])[0].branches == 20

    def test_the_node_is_a_leaf_when_nothing_enters_the_average(self):
        assert len(grown([self.pairs, np.zeros(40)], self.labels, value_counts=[20, 0])) == 1


def test_an_empty_branch_has_the_parents_class_and_no_share_of_the_unknowns():
    nodes = grown([[0] * 3 + [2] * 9 + [NAN] * 4], [0] * 3 + [1] * 13, value_counts=[3])
    assert nodes[["label", "weight"]].tolist() == [(1, 16), (0, 4), (1, 0), (1, 12)]


def test_the_last_of_equally_heavy_branches_is_the_one_to_raise():
    nodes = new_rows(Node, 5)
    nodes["weight"] = [20, 7, 3, 7, 3]
    nodes[0].first_child, nodes[0].branches = 1, 4
    assert heaviest_child(nodes, nodes[0]) == 3


@pytest.mark.parametrize(
    ("weight", "errors", "estimate"),
    [(6, 0, 1.238), (16, 1, 2.507), (16, 0.5, (1.328 + 2.507) / 2), (1.4, 1, 1 + 0.67 * 0.4)],
)
def test_pessimistic_estimates(weight, errors, estimate):
    assert deviation_for(0.25) == pytest.approx(0.6925)
    assert estimated_errors(weight, errors, 0.25, 0.6925) == pytest.approx(estimate, abs=1e-3)


def test_a_lower_confidence_prunes_harder():
    rows, labels = noisy(0)
    sizes = [len(fit_tree(rows, labels, 3, confidence=each).nodes) for each in (0.01, 0.25)]
    assert 1 < sizes[0] < sizes[1] < len(fit_tree(rows, labels, 3, prune=False).nodes)


@pytest.mark.parametrize("seed", range(4))
def test_a_weight_counts_as_that_many_rows(seed):
    rows, labels = noisy(seed)
    chance = np.random.default_rng(seed)
    rows[chance.random(rows.shape) < 0.1 * (seed % 2)] = NAN
    times, kinds = chance.integers(0, 4, len(rows)), [0, 0, 0, 4]
    assert_same_tree(
        fit_tree(rows, labels, 3, weights=times, value_counts=kinds),
        fit_tree(rows.repeat(times, axis=0), labels.repeat(times), 3, value_counts=kinds),
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_shortcut_for_complete_data_prunes_as_the_full_trial_does(seed):
    rows, labels = noisy(seed)
    with_unknowns = np.column_stack([rows, np.full(len(rows), NAN)])
    assert_same_tree(
        fit_tree(rows, labels, 3, value_counts=[0, 0, 0, 4]),
        fit_tree(with_unknowns, labels, 3, value_counts=[0, 0, 0, 4, 0]),
    )


def test_one_row_or_no_attributes_give_a_leaf():
    assert fit_tree([[1.0]], [1], 2).nodes[["branches", "label"]].tolist() == [(0, 1)]
    assert fit_tree(np.zeros((6, 0)), [1, 2] * 3, 3).nodes["label"].tolist() == [1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rows": [[0], [np.inf]]}, "row 1: a value is infinite"),
        ({"rows": [0, 1]}, "a table of rows"),
        ({"labels": [0, 2]}, "row 1: the class must be 0 to 1"),
        ({"labels": [0.5, 1]}, "row 0: the class"),
        ({"labels": [0]}, "one label and one weight"),
        ({"weights": [1, -1]}, "row 1: the weight"),
        ({"weights": [0, 0]}, "no training rows"),
        ({"value_counts": [1]}, "row 1: attribute 0 must be a whole number from 0 to 0"),
        ({"value_counts": [0, 0]}, "per column"),
        ({"min_cases": 0}, "min_cases"),
        ({"confidence": 25}, "confidence"),
    ],
)
def test_bad_training_data_is_refused(change, message):
    with pytest.raises(RegistaError, match=message):
        fit_tree(**{"rows": [[0], [1]], "labels": [0, 1], "class_count": 2, **change})


@pytest.mark.parametrize("seed", range(6))
def test_prunings_short_cuts_change_nothing(seed):
    """A column of unknown values is never tested, but makes pruning recount every case."""
    rng = np.random.default_rng(seed)
    rows = np.column_stack([rng.normal(size=(1500, 3)), rng.integers(4, size=(1500, 2))])
    labels = (rows @ rng.normal(size=(5, 4)) + 2 * rng.normal(size=(1500, 4))).argmax(axis=1)
    weights = rng.uniform(0.2, 2, 1500) if seed % 2 else None
    quick = fit_tree(rows, labels, 4, weights=weights, value_counts=[0, 0, 0, 4, 4])
    padded = np.column_stack([rows, np.full(1500, np.nan)])
    slow = fit_tree(padded, labels, 4, weights=weights, value_counts=[0, 0, 0, 4, 4, 0])
    assert quick.nodes.tolist() == slow.nodes.tolist()
    np.testing.assert_allclose(quick.distributions, slow.distributions)


def test_a_pruned_tree_keeps_no_rows_for_its_lost_nodes():
    chance = np.random.default_rng(0)
    rows, labels = chance.integers(3, size=(500, 5)), chance.integers(4, size=500)
    tree = fit_tree(rows, labels, 4, value_counts=[3] * 5)
    assert (
        1
        < len(tree.nodes)
        < len(fit_tree(rows, labels, 4, value_counts=[3] * 5, prune=False).nodes)
    )
    assert tree.distributions.base is None
    assert tree.distributions.sum(axis=1) == pytest.approx(tree.nodes["weight"])


def test_many_rows_of_the_wrong_width_are_refused_by_their_own_shape():
    tree = fit_tree(np.zeros((2, 2)), [0, 1], 2)
    with pytest.raises(RegistaError, match=r"rows of 2 values, not \(5000, 3\)"):
        predict(tree, np.zeros((5000, 3)))
