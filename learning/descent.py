"""A decision by packed class trees, as a player makes it in a match. Nothing here fits them."""

from ..soccer.compiled import compiled
from ..soccer.records import Floats
from .c45.tree import classify
from .hierarchy import Hierarchy


@compiled
def choose_label(trees: Hierarchy, role: int, row: Floats) -> int:
    """The row's label, by the `role`th hierarchy that `pack_trees` was given.

    A node's class is a label, or if negative says how far beyond the root the next tree starts.
    """
    root = trees.roots[role]
    label = classify(trees.nodes, root, row)
    while label < 0:
        label = classify(trees.nodes, root - label, row)
    return label
