"""A hierarchy of C4.5 trees, packed into one record for compiled code, and its model file."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from ..soccer.errors import RegistaError
from ..soccer.records import Ints, new
from .c45.tree import Node, check_nodes
from .model_file import load_model, save_model

KIND = "trees"
MAX_TREES = 8
MAX_ROLES = 8
MAX_NODES = 20_000


class Hierarchy:
    roots: Annotated[list[int], MAX_TREES]  # where each tree starts in `nodes`
    role_roots: Annotated[Ints, MAX_ROLES, MAX_TREES]  # the same, unless a role has its own tree
    nodes: Annotated[list[Node], MAX_NODES]


def pack(trees: Sequence[list[Node]], own: Mapping[tuple[int, int], list[Node]] = {}) -> Hierarchy:
    """`own` holds, by role and tree, those that a role uses in place of the shared `trees`."""
    every = [*trees, *own.values()]
    *starts, size = accumulate(map(len, every), initial=0)
    if size > MAX_NODES:
        raise RegistaError(f"the trees have {size:,} nodes, and a team can hold {MAX_NODES:,}")
    hierarchy = new(Hierarchy)
    for start, nodes in zip(starts, every, strict=True):
        hierarchy.nodes[start : start + len(nodes)] = nodes
    hierarchy.roots[: len(trees)] = starts[: len(trees)]
    hierarchy.role_roots[:] = hierarchy.roots
    for place, start in zip(own, starts[len(trees) :], strict=True):
        hierarchy.role_roots[place] = start
    return hierarchy


def pack_named(
    trees: Mapping[str, list[Node]], names: Sequence[str], roles: Sequence[str] = ()
) -> Hierarchy:
    """A shared tree goes by its name, such as `pass`, and a role's own by `striker.pass`."""
    places = {
        f"{role}.{name}": (row, column)
        for row, role in enumerate(roles[:MAX_ROLES])
        for column, name in enumerate(names)
    }
    if not {*names} <= {*trees} <= {*names, *places}:
        raise RegistaError(f"expected the trees {', '.join(names)}, and found {', '.join(trees)}")
    own = {place: trees[name] for name, place in places.items() if name in trees}
    return pack([trees[name] for name in names], own)


def save_hierarchy(
    path: Path,
    trees: Mapping[str, list[Node]],
    attributes: Sequence[str],
    notes: dict[str, Any],
    roles: Sequence[str] = (),
) -> None:
    """`roles` names every role, in the order of their numbers, if any has trees of its own."""
    arrays = {name: np.asarray(nodes) for name, nodes in trees.items()}
    per_role = {"per_role": list(roles)} if roles else {}
    save_model(path, KIND, arrays, notes | per_role | {"attributes": list(attributes)})


def load_hierarchy(
    name_or_path: str, names: Sequence[str], attributes: Sequence[str], class_count: int
) -> Hierarchy:
    arrays, notes = load_model(name_or_path, KIND)
    if notes.get("attributes") != list(attributes):
        raise RegistaError(f"{name_or_path}: these trees judge other attributes than the team's")
    try:
        trees = {name: check_nodes(arrays[name], len(attributes), class_count) for name in arrays}
        return pack_named(trees, names, notes.get("per_role", ()))
    except RegistaError as error:
        raise RegistaError(f"{name_or_path}: {error}") from None
