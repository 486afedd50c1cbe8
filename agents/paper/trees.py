"""Files of trees in the paper's vocabulary."""

from pathlib import Path

from ...learning.class_trees import ClassTrees, load_trees, pack_trees
from ...soccer.errors import RegistaError
from ...soccer.pitch import TEAM_SIZE
from ...soccer.spelling import unknown_key_message
from ..mind import Pupils
from .vocabulary import ATTRIBUTES, PAPER


def load_paper_trees(path: str | Path) -> dict[str, ClassTrees]:
    """By role."""
    roles, notes = load_trees(path)
    same_labels = all(tuple(model.taxonomy.labels) == PAPER.classes for model in roles.values())
    if notes.get("attributes") != list(ATTRIBUTES) or not same_labels:
        raise RegistaError(f"{path}: these trees do not have the paper's attributes and labels")
    return roles


def enrol(pupils: Pupils, path: str, shirts: str) -> None:
    """Give each shirt in a list such as `OP1=10, OP2=11` the trees of its role."""
    roles = load_paper_trees(path)
    pupils.trees = pack_trees(*roles.values())
    for pair in shirts.split(","):
        role, _, shirt = (word.strip() for word in pair.partition("="))
        if shirt not in map(str, range(1, TEAM_SIZE + 1)):
            raise RegistaError(f"on_ball.roles: expected ROLE=SHIRT (1 to 11), not {pair!r}")
        if role not in roles:
            raise RegistaError(f"on_ball.roles: {unknown_key_message(role, roles, 'role')}")
        if pupils.roles[index := int(shirt) - 1]:
            raise RegistaError(f"on_ball.roles: shirt {shirt} is given twice")
        pupils.roles[index] = list(roles).index(role) + 1
