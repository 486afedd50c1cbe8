"""A tree as C4.5 prints it."""

from collections import namedtuple
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .tree import NODE, Node, Tree, ValueNames, condition

WIDTH = 80
INDENT = "|   "
_WEIGHT_WIDTH = 8  # allowed for a leaf's weight and errors when judging whether a line fits
# Python reads its fields many times faster than a record's.
_PlainNode: Any = namedtuple("_PlainNode", NODE.names or ())  # type: ignore[misc]


@dataclass
class _Printer:
    nodes: list[Node]
    attribute_names: Sequence[str]
    class_names: Sequence[str]
    value_names: ValueNames | None
    moved_out: list[Node] = field(default_factory=list)

    def leaf(self, node: Node) -> str:
        errors = f"/{node.errors:.1f}" if node.errors > 0 else ""
        return f"{self.class_names[node.label]} ({node.weight:.1f}{errors})"

    def branches(self, node: Node) -> list[tuple[str, Node]]:
        """Each branch's heading and child, leaves first."""
        name, end = self.attribute_names[node.attribute], ":" if node.discrete else " :"
        children = self.nodes[node.first_child : node.first_child + node.branches]
        headed = [
            (f"{name} {condition(node, branch, self.value_names)}{end}", child)
            for branch, child in enumerate(children)
        ]
        return sorted(headed, key=lambda pair: bool(pair[1].branches))

    def width(self, node: Node) -> int:
        return max(
            len(heading)
            + (0 if child.branches else len(self.class_names[child.label]) + _WEIGHT_WIDTH)
            for heading, child in self.branches(node)
        )

    def lines(self, node: Node, depth: int) -> Iterator[str]:
        for heading, child in self.branches(node):
            start = INDENT * depth + heading
            if not child.branches:
                yield f"{start} {self.leaf(child)}"
            elif len(INDENT) * (depth + 1) + self.width(child) > WIDTH:
                self.moved_out.append(child)
                yield f"{start}[S{len(self.moved_out)}]"
            else:
                yield start
                yield from self.lines(child, depth + 1)


def format_tree(
    tree: Tree,
    attribute_names: Sequence[str],
    class_names: Sequence[str],
    value_names: ValueNames | None = None,
) -> str:
    """Leaves show (weight/errors). Parts too deep for the page follow as [S1], [S2] and so on."""
    nodes: Any = [*map(_PlainNode._make, np.asarray(tree.nodes).tolist())]
    printer, root = _Printer(nodes, attribute_names, class_names, value_names), nodes[0]
    if not root.branches:
        return printer.leaf(root)
    lines = list(printer.lines(root, 0))
    for number, subtree in enumerate(printer.moved_out, 1):  # grows as it is printed
        lines += ["", "", f"Subtree [S{number}]", "", *printer.lines(subtree, 0)]
    return "\n".join(lines)
