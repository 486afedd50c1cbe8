"""A hierarchy of C4.5 trees, packed into one record for compiled code, and its model file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from ..soccer.errors import RegistaError
from ..soccer.records import new
from .c45.tree import Node, check_nodes
from .model_file import load_model, save_model

KIND = "trees"
MAX_TREES = 8
MAX_NODES = 20_000


class Hierarchy:
    roots: Annotated[list[int], MAX_TREES]  # where each tree starts in `nodes`
    nodes: Annotated[list[Node], MAX_NODES]


def pack(trees: Sequence[list[Node]]) -> Hierarchy:
    if (size := sum(map(len, trees))) > MAX_NODES:
        raise RegistaError(f"the trees have {size:,} nodes, and a team can hold {MAX_NODES:,}")
    hierarchy, start = new(Hierarchy), 0
    for index, nodes in enumerate(trees):
        hierarchy.roots[index] = start
        hierarchy.nodes[start : start + len(nodes)] = nodes
        start += len(nodes)
    return hierarchy


def save_hierarchy(
    path: Path, trees: Mapping[str, list[Node]], attributes: Sequence[str], notes: dict[str, Any]
) -> None:
    arrays = {name: np.asarray(nodes) for name, nodes in trees.items()}
    save_model(path, KIND, arrays, notes | {"attributes": list(attributes)})


def load_hierarchy(
    name_or_path: str, names: Sequence[str], attributes: Sequence[str], class_count: int
) -> Hierarchy:
    arrays, notes = load_model(name_or_path, KIND)
    if notes.get("attributes") != list(attributes) or set(arrays) != set(names):
        raise RegistaError(f"{name_or_path}: these trees judge other attributes than the team's")
    try:
        return pack([check_nodes(arrays[name], len(attributes), class_count) for name in names])
    except RegistaError as error:
        raise RegistaError(f"{name_or_path}: {error}") from None
