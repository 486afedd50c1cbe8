"""Our trees against those that Quinlan's release 8 prints for its sample data."""

import re

import numpy as np
import pytest

from regista.learning.c45.data_files import read_names, read_rows
from regista.learning.c45.fit import fit_tree
from regista.learning.c45.predict import predict
from regista.learning.c45.printing import format_tree

SETS = ["golf", "labor-neg", "vote", "hypo", "monk1", "monk3", "soybean"]


def expected(path):
    head, pruned, unpruned = re.split(r"== \w+ tree ==", path.read_text(encoding="utf-8"))
    figures = dict(line.split(": ") for line in head.strip().splitlines())
    return figures, {"pruned": pruned.strip(), "unpruned": unpruned.strip()}


def around_soybeans_tie(text):
    """What is printed above the tied node, its subtree, and what follows."""
    return re.split(r"\n\|   \|   leaves = (?:ab)?norm:\n", text)


def with_seed_discolor_first(names, rows, labels, prune):
    """At the tie, four tests have a gain ratio of exactly 1 and the first declared wins.

    Release 8's rounding favours the last, so declaring that one earlier must give its subtree.
    """
    order = list(range(len(names.attributes)))
    first, last = map(names.attributes.index, ("plant-growth", "seed-discolor"))
    order.insert(first, order.pop(last))
    attributes, values = ([each[i] for i in order] for each in (names.attributes, names.values))
    counts = [len(each) for each in values]
    tree = fit_tree(rows[:, order], labels, len(names.classes), value_counts=counts, prune=prune)
    return format_tree(tree, attributes, names.classes, values)


@pytest.mark.parametrize("stage", ["unpruned", "pruned"])
@pytest.mark.parametrize("data_set", SETS)
def test_the_tree_is_release_8s(shared_data, data_set, stage):
    stem = shared_data / "c45" / data_set
    figures, printed = expected(stem.with_suffix(".expected.txt"))
    names = read_names(stem.with_suffix(".names"))
    rows, labels = read_rows(stem.with_suffix(".data"), names)

    tree = fit_tree(
        rows,
        labels,
        len(names.classes),
        value_counts=names.value_counts,
        prune=stage == "pruned",
    )

    text, wanted = format_tree(tree, names.attributes, names.classes, names.values), printed[stage]
    if stage == "pruned":
        estimate = tree.nodes["errors"][tree.nodes["branches"] == 0].sum() / len(rows)
        assert f"{100 * estimate:.1f}" == figures["estimated_error_percent"]
        if figures["pruning_changed_tree"] == "no":  # release 8 then prints no estimates
            text, wanted = (re.sub(r"/[\d.]+\)", ")", each) for each in (text, wanted))
    if data_set == "soybean":
        above, _, below = around_soybeans_tie(text)
        reordered = with_seed_discolor_first(names, rows, labels, stage == "pruned")
        assert [above, around_soybeans_tie(reordered)[1], below] == around_soybeans_tie(wanted)
    else:
        assert (text, len(tree.nodes)) == (wanted, int(figures[f"{stage}_size"]))
    for part, suffix in (("train", ".data"), ("test", ".test")):
        if f"{part}_cases" in figures:
            rows, labels = read_rows(stem.with_suffix(suffix), names)
            errors = np.count_nonzero(predict(tree, rows) != labels)
            assert len(rows) == int(figures[f"{part}_cases"])
            assert errors == int(figures[f"{stage}_{part}_errors"])
