"""A tree of classes, declared as data:

    {"Shoot": ["ShootTop", "ShootMid", "ShootBot"], "move": {"dash": [...]}, "Wait": None}

Its leaves are the labels. Each group of siblings is one choice, with a classifier of its own.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..soccer.errors import RegistaError
from ..soccer.records import Floats, Ints


class Choice(NamedTuple):
    """A choice among sibling classes."""

    parent: Any  # None at the root
    classes: list[Any]
    class_of: Ints  # by label: the one of `classes` that holds it, or -1
    below: list[int]  # by class: the choice that comes next, or 0 if the class is a label

    def label(self, chosen: int) -> int:
        """The first label that a class holds."""
        return int(np.argmax(self.class_of == chosen))


@dataclass(frozen=True, eq=False)
class Taxonomy:
    labels: list[Any]  # in the order declared; learners take and give indices into this
    choices: list[Choice]  # the root first, and parents before their children

    def flat(self) -> "Taxonomy":
        """The same labels in one choice: the single tree that a hierarchy is compared with."""
        return taxonomy(self.labels)

    def declaration(self, at: int = 0) -> dict[Any, Any]:
        choice = self.choices[at]
        pairs = zip(choice.classes, choice.below, strict=True)
        return {name: self.declaration(below) if below else None for name, below in pairs}

    def descend(self, choose: Callable[[int, Ints], Ints], row_count: int) -> Ints:
        """Each row's label, when `choose(choice, rows)` picks a class for the rows that arrive."""
        labels, reached = np.zeros((2, row_count), np.int64)
        for at, choice in enumerate(self.choices):
            if len(rows := np.flatnonzero(reached == at)):
                chosen = choose(at, rows)
                labels[rows] = np.array([*map(choice.label, range(len(choice.classes)))])[chosen]
                reached[rows] = np.array(choice.below)[chosen]
        return labels

    def label_shares(self, class_shares: Callable[[int], Floats]) -> Floats:
        """By row and label, the product of each choice's `class_shares` on the way to it."""
        shares = class_shares(0)[:, self.choices[0].class_of]
        for at, choice in enumerate(self.choices[1:], 1):
            held = choice.class_of >= 0
            shares[:, held] *= class_shares(at)[:, choice.class_of[held]]
        return shares


def _members(group: object, parent: object) -> Iterator[tuple[Any, Any]]:
    """Each class of a group, with its subclasses or None."""
    if isinstance(group, Mapping):
        for name, subclasses in group.items():
            yield name, None if subclasses in ([], (), {}) else subclasses
    elif isinstance(group, list | tuple):
        for item in group:
            if not isinstance(item, Mapping | Hashable) or item is None:
                raise RegistaError(f"expected the name of a class, not {item!r}")
            yield from _members(item, parent) if isinstance(item, Mapping) else [(item, None)]
    else:
        subject = "the classes" if parent is None else f"the subclasses of {parent!r}"
        raise RegistaError(f"{subject} must be a list or a mapping, not {group!r}")


@dataclass
class _Group:
    """A choice, while the number of labels is still unknown."""

    parent: Any
    bounds: list[int]  # the first label of each class, and the end of the last
    classes: list[Any] = field(default_factory=list)
    below: list[int] = field(default_factory=list)

    def choice(self, label_count: int) -> Choice:
        class_of = np.full(label_count, -1)
        held = np.repeat(np.arange(len(self.classes)), np.diff(self.bounds))
        class_of[self.bounds[0] : self.bounds[-1]] = held
        return Choice(self.parent, self.classes, class_of, self.below)


def taxonomy(declaration: object) -> Taxonomy:
    """From a list of labels, a mapping of classes to their subclasses, or any nesting of both."""
    labels: list[Any] = []
    groups: list[_Group] = []

    def add(members: object, parent: object) -> int:
        at, group = len(groups), _Group(parent, [len(labels)])
        groups.append(group)
        for name, subclasses in _members(members, parent):
            if subclasses is None:
                labels.append(name)
            group.below.append(0 if subclasses is None else add(subclasses, name))
            group.classes.append(name)
            group.bounds.append(len(labels))
        return at

    add(declaration, None)
    parents = [group.parent for group in groups]
    for names in (labels, parents, *(group.classes for group in groups)):
        if not names:
            raise RegistaError("no class is declared")
        if len(set(names)) < len(names):
            raise RegistaError(f"the class {max(names, key=names.count)!r} is declared twice")
    return Taxonomy(labels, [group.choice(len(labels)) for group in groups])
