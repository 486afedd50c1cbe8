import subprocess
import sys
from typing import Annotated

import numpy as np
import pytest

from regista.learning.c45.fit import fit_tree
from regista.learning.c45.predict import class_shares, predict
from regista.learning.c45.printing import format_tree
from regista.learning.c45.tree import Node, check_nodes, classify, explain
from regista.learning.model_file import load_model, save_model
from regista.soccer.compiled import compiled
from regista.soccer.errors import RegistaError
from regista.soccer.records import Floats, new

ATTRIBUTES, CLASSES = ["marker", "distance"], ["pass", "shoot", "hold"]
VALUES = [["none", "tight", "double"], []]


@pytest.fixture
def tree():
    """Hold when marked; otherwise shoot from up to 12 m, and pass from further out."""
    rows = np.repeat([[0, 12], [0, 30], [1, 12], [1, 30]], [4, 6, 6, 9], axis=0)
    labels = np.repeat([1, 0, 2], [4, 6, 15])
    return fit_tree(rows, labels, 3, value_counts=[3, 0], prune=False)


class Forest:
    nodes: Annotated[list[Node], 16]
    row: Annotated[Floats, 2]


@compiled
def ask(forest, root):
    return classify(forest.nodes, root, forest.row)


def test_trees_packed_into_a_record_decide_from_their_own_roots(tree):
    forest = new(Forest)
    forest.nodes[5 : 5 + len(tree.nodes)] = tree.nodes
    answers = []
    for row in ([0, 12], [0, 12.1], [1, 5]):
        forest.row[:] = row
        answers.append(ask(forest, 5))
    assert answers == [1, 0, 2]
    assert explain(forest.nodes, 5, np.array([0, 20.5]), ATTRIBUTES) == [
        "marker = 0",
        "distance 20.5 > 12",
    ]


@pytest.mark.parametrize("marker", [-1.0, 3.0, np.nan, np.inf])
def test_a_value_that_has_no_branch_ends_the_decision_at_its_test(tree, marker):
    row = np.array([marker, 5.0])
    assert classify(tree.nodes, 0, row) == 2
    assert explain(tree.nodes, 0, row, ATTRIBUTES) == ["marker is unknown"]


def test_an_unknown_value_is_shared_out_by_training_weight(tree):
    rows = [[np.nan, 5], [0, np.nan], [np.nan, np.nan], [2, 5]]
    shares = [[0, 0.4, 0.6], [0.6, 0.4, 0], [0.24, 0.16, 0.6], [0, 0, 1]]
    np.testing.assert_allclose(class_shares(tree, rows), shares)
    assert predict(tree, rows).tolist() == [2, 0, 2, 2]


def test_rows_of_the_wrong_width_are_refused(tree):
    with pytest.raises(RegistaError, match="rows of 2 values"):
        predict(tree, [[1.0]])


def test_leaves_are_printed_before_subtrees(tree):
    assert format_tree(tree, ATTRIBUTES, CLASSES, VALUES).splitlines() == [
        "marker = tight: hold (15.0)",
        "marker = double: hold (0.0)",
        "marker = none:",
        "|   distance <= 12 : shoot (4.0)",
        "|   distance > 12 : pass (6.0)",
    ]


def test_a_subtree_too_wide_for_the_page_is_printed_after_the_rest(tree):
    lines = format_tree(tree, ["marker", "d" * 70], CLASSES, VALUES).splitlines()
    assert lines[2:8] == [
        "marker = none:[S1]",
        "",
        "",
        "Subtree [S1]",
        "",
        "d" * 70 + " <= 12 : shoot (4.0)",
    ]


def test_a_lone_leaf_is_printed_with_its_errors():
    tree = fit_tree([[0], [0], [0]], [1, 1, 0], 3, prune=False)
    assert format_tree(tree, ["x"], CLASSES) == "shoot (3.0/1.0)"


def test_nodes_from_a_model_file_are_checked_and_ready(tree, tmp_path):
    save_model(tmp_path / "tree.npz", "trees", {"nodes": tree.nodes}, {})
    nodes = check_nodes(load_model(tmp_path / "tree.npz", "trees")[0]["nodes"], 2, 3)
    assert nodes[1].threshold == 12
    assert classify(nodes, 0, np.array([0.0, 3.0])) == 1


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("first_child", 1, "leads back"),
        ("first_child", -2, "leads back"),
        ("first_child", 5, "leads beyond"),
        ("first_child", 2**63 - 1, "leads beyond"),
        ("attribute", 2, "tests an attribute"),
        ("attribute", -1, "tests an attribute"),
        ("label", 3, "has a class"),
        ("branches", 1, "has a wrong number"),
        ("threshold", np.nan, "has a threshold"),
    ],
)
def test_unsafe_nodes_are_refused(tree, field, value, message):
    tree.nodes[field][1] = value
    with pytest.raises(RegistaError, match=f"node 1 of the decision tree {message}"):
        check_nodes(tree.nodes, 2, 3)


def test_other_arrays_are_not_trees(tree):
    for array in (np.zeros(3), tree.nodes[:0]):
        with pytest.raises(RegistaError, match="not a decision tree"):
            check_nodes(array, 2, 3)


def test_deciding_does_not_import_the_fitting_code(tmp_path):
    code = "import sys, regista.learning.c45.tree; print(*(m for m in sys.modules if 'c45.' in m))"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.split() == ["regista.learning.c45.tree"]
