"""Prediction for many rows, unknown values included."""

import numpy as np
from numpy.typing import ArrayLike

from ...soccer.compiled import compiled
from ...soccer.errors import RegistaError
from ...soccer.records import Floats, Ints
from .tree import Node, Tree, branch_for

BLOCK = 2048  # rows at a time, since each has a share for every class


@compiled
def _add_leaf(leaf: Node, distribution: Floats, share: float, out: Floats) -> None:
    if leaf.weight > 0.0:
        for label in range(len(out)):
            out[label] += share * distribution[label] / leaf.weight
    else:
        out[leaf.label] += share


@compiled
def _spread(tree: Tree, rows: Floats, stack: Ints, shares: Floats, out: Floats) -> None:
    """An unknown value sends the row down every branch, shared out by training weight."""
    for row in range(len(rows)):
        stack[0], shares[0], waiting = 0, 1.0, 1
        while waiting:
            waiting -= 1
            at, share = stack[waiting], shares[waiting]
            node = tree.nodes[at]
            if not node.branches:
                _add_leaf(node, tree.distributions[at], share, out[row])
                continue
            branch = branch_for(node, rows[row, node.attribute])
            if branch < node.branches:
                stack[waiting] = node.first_child + branch
                waiting += 1
            else:
                for child in range(node.first_child, node.first_child + node.branches):
                    stack[waiting] = child
                    shares[waiting] = share * tree.nodes[child].weight / node.weight
                    waiting += 1


def _checked(tree: Tree, rows: ArrayLike) -> Floats:
    table = np.ascontiguousarray(rows, np.float64)
    if table.ndim != 2 or table.shape[1] != tree.attribute_count:
        raise RegistaError(f"expected rows of {tree.attribute_count} values, not {table.shape}")
    return table


def class_shares(tree: Tree, rows: ArrayLike) -> Floats:
    """For each row, the share of every class. NaN is an unknown value."""
    table = _checked(tree, rows)
    size, classes = tree.distributions.shape
    out = np.zeros((len(table), classes))
    _spread(tree, table, np.empty(size, np.int64), np.empty(size), out)
    return out


def predict(tree: Tree, rows: ArrayLike) -> Ints:
    """Each row's class. As in C4.5, the class declared first wins a tie."""
    table = _checked(tree, rows)
    blocks = np.array_split(table, 1 + len(table) // BLOCK)
    return np.concatenate([class_shares(tree, block).round(12).argmax(axis=1) for block in blocks])


def verdicts(tree: Tree) -> Ints:
    """The class that `predict` gives at each node. It differs from the node's own only in a tie."""
    nodes = np.asarray(tree.nodes)
    shares = tree.distributions / np.maximum(nodes["weight"], np.finfo(float).tiny)[:, None]
    return np.where(nodes["weight"] > 0, shares.round(12).argmax(axis=1), nodes["label"])
