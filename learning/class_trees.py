"""Hierarchical multiple decision trees (Thawonmas, Hirayama and Takeda): a C4.5 tree for each
choice in a tree of classes. Over a flat taxonomy this is the paper's single tree.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..soccer.errors import RegistaError
from ..soccer.records import Floats, Ints, new_rows
from .c45.fit import check_training_set, fit_tree
from .c45.predict import class_shares, predict, verdicts
from .c45.tree import Node, Tree, check_nodes
from .hierarchy import MAX_TREES, Hierarchy, pack
from .model_file import Notes, load_model, save_model
from .taxonomy import Taxonomy, taxonomy

KIND = "class trees"


class ClassTrees(NamedTuple):
    taxonomy: Taxonomy
    trees: list[Tree]  # one for each of its choices

    @property
    def size(self) -> int:
        return sum(len(tree.nodes) for tree in self.trees)


def fit_trees(
    rows: ArrayLike,
    labels: ArrayLike,
    classes: Taxonomy,
    *,
    weights: ArrayLike | None = None,
    value_counts: ArrayLike | None = None,
    **options: Any,
) -> ClassTrees:
    """Each tree learns from the rows whose true class lies below it, and knows only its own
    classes. `labels` index `classes.labels`; the rest is as for `fit_tree`.
    """
    data = check_training_set(rows, labels, len(classes.labels), weights, value_counts)
    trees = []
    for choice in classes.choices:
        chosen, count = choice.class_of[data.labels], len(choice.classes)
        own = (chosen >= 0) & (data.weights > 0)
        if own.any():
            given: dict[str, Any] = {
                "weights": data.weights[own],
                "value_counts": data.value_counts,
            }
            trees.append(fit_tree(data.rows[own], chosen[own], count, **given, **options))
        else:  # the tree above never chooses a class that had no rows
            trees.append(Tree(new_rows(Node, 1), np.zeros((1, count)), data.rows.shape[1]))
    return ClassTrees(classes, trees)


def predict_labels(model: ClassTrees, rows: ArrayLike) -> Ints:
    """As in the paper, each tree's answer is final and picks the tree to ask next."""
    table = np.asarray(rows, np.float64)
    return model.taxonomy.descend(lambda at, own: predict(model.trees[at], table[own]), len(table))


def label_shares(model: ClassTrees, rows: ArrayLike) -> Floats:
    """Each label's probability. The largest need not be the one that `predict_labels` gives."""
    return model.taxonomy.label_shares(lambda at: class_shares(model.trees[at], rows))


def _linked_nodes(model: ClassTrees) -> Any:
    """All the trees in a row, with their classes rewritten for `choose_label`."""
    starts = np.cumsum([0, *(len(tree.nodes) for tree in model.trees)])
    nodes: Any = new_rows(Node, model.size)
    for at, (choice, tree) in enumerate(zip(model.taxonomy.choices, model.trees, strict=True)):
        links = [-starts[b] if b else choice.label(c) for c, b in enumerate(choice.below)]
        own = nodes[starts[at] : starts[at + 1]]
        own[:] = tree.nodes
        own["label"] = np.array(links)[verdicts(tree)]
    return nodes


def pack_trees(*roles: ClassTrees) -> Hierarchy:
    """One record for `choose_label`, which takes the index of one of these hierarchies."""
    if len(roles) > MAX_TREES:
        raise RegistaError(f"{len(roles)} roles have trees, and a team can hold {MAX_TREES}")
    return pack([_linked_nodes(model) for model in roles])


def save_trees(path: Path, roles: Mapping[str, ClassTrees], notes: Notes) -> None:
    """Hierarchies by name, with any notes that JSON can hold."""
    arrays, described = {}, []
    for role, (name, model) in enumerate(roles.items()):
        described.append([name, _listed(model.taxonomy), model.trees[0].attribute_count])
        for at, tree in enumerate(model.trees):
            arrays[f"nodes.{role}.{at}"] = np.asarray(tree.nodes)
            arrays[f"distributions.{role}.{at}"] = tree.distributions
    save_model(path, KIND, arrays, notes | {"roles": described})


def _listed(classes: Taxonomy, at: int = 0) -> list[Any]:
    """The declaration in lists, whose order a model file keeps."""
    pairs = zip(classes.choices[at].classes, classes.choices[at].below, strict=True)
    return [{name: _listed(classes, below)} if below else name for name, below in pairs]


def _checked_tree(nodes: object, counts: Floats, attributes: int, classes: Sequence[Any]) -> Tree:
    checked: Any = check_nodes(nodes, attributes, len(classes))
    branches = checked["branches"]
    in_order = (checked["first_child"] == 1 + np.cumsum(branches) - branches) | (branches == 0)
    if counts.shape != (len(checked), len(classes)) or not in_order.all():
        raise RegistaError("the nodes do not form a fitted tree")
    return Tree(checked, counts.astype(np.float64), attributes)


def load_trees(name_or_path: str | Path) -> tuple[dict[str, ClassTrees], Notes]:
    arrays, notes = load_model(name_or_path, KIND)
    roles = {}
    try:
        for role, (name, declaration, attributes) in enumerate(notes.pop("roles")):
            roles[name] = model = ClassTrees(taxonomy(declaration), [])
            for at, choice in enumerate(model.taxonomy.choices):
                nodes, counts = arrays[f"nodes.{role}.{at}"], arrays[f"distributions.{role}.{at}"]
                model.trees.append(_checked_tree(nodes, counts, attributes, choice.classes))
    except (RegistaError, KeyError, TypeError, ValueError) as error:
        raise RegistaError(f"{name_or_path}: damaged trees: {error}") from None
    return roles, notes
