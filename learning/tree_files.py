"""Named trees in either of their files: a model (`.npz`), or rules under any other name."""

from collections.abc import Callable
from pathlib import Path

from ..soccer.errors import RegistaError
from ..soccer.files import write_text
from .named_trees import NamedTrees, load_named, save_named
from .rules import format_rules, read_rules


def _is_model(path: Path) -> bool:
    return path.suffix.lower() == ".npz"


def read_trees(path: Path, role: str | None, warn: Callable[[str], None]) -> NamedTrees:
    if _is_model(path):
        return load_named(path, role)
    if role is not None:
        raise RegistaError(f"--role: {path} is a file of rules, which has no roles")
    return read_rules(path, warn)


def write_trees(path: Path, trees: NamedTrees) -> None:
    if _is_model(path):
        save_named(path, trees)
    else:
        write_text(path, format_rules(trees) + "\n")
