"""A folder of trials that people play: kept or dropped, and learned from."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...agents.paper.vocabulary import PAPER
from ...learning.class_trees import ClassTrees
from ...learning.observations import Observations, join, load_observations, save_observations
from ...soccer.errors import RegistaError
from .teaching import Method, save_paper_trees

DROPPED, LEARNED = "dropped", "learned"  # subfolders, which `--from DIR` does not read


class Entry(NamedTuple):
    data: Observations
    kept: bool


class Lesson(NamedTuple):
    trees: dict[str, ClassTrees]
    data: Observations
    path: Path


class TrialBook:
    """Dropping a trial moves its file, so nothing is ever lost. `entries` go by file name."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise RegistaError(f"{folder} is a file; trials need a folder")
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        files = [*folder.glob("[!.]*.npz"), *folder.glob(f"{DROPPED}/[!.]*.npz")]
        self.entries = {
            file.name: Entry(load_observations(file, PAPER), file.parent == folder)
            for file in sorted(files, key=lambda file: (file.name, file.parent == folder))
        }

    def path(self, name: str, kept: bool) -> Path:
        return self.folder / name if kept else self.folder / DROPPED / name

    def add(self, data: Observations, kept: bool) -> str:
        names = (f"trial-{number:04}.npz" for number in count(len(self.entries) + 1))
        name = next(n for n in names if not any(self.path(n, k).exists() for k in (True, False)))
        save_observations(self.path(name, kept), data)
        self.entries[name] = Entry(data, kept)
        return name

    def keep(self, name: str, kept: bool) -> None:
        if name not in self.entries:
            raise RegistaError(f"there is no trial named {name!r}")
        if self.entries[name].kept != kept:
            if (target := self.path(name, kept)).exists():
                raise RegistaError(f"{target} exists already")
            target.parent.mkdir(exist_ok=True)
            self.path(name, not kept).rename(target)
            self.entries[name] = self.entries[name]._replace(kept=kept)

    def learn(self, roles: list[str], method: Method) -> Lesson:
        """Trees for those of `roles` that the kept trials show, saved under a new name."""
        kept = [entry.data for entry in list(self.entries.values()) if entry.kept]
        if not kept:
            raise RegistaError("there is nothing to learn from: keep at least one trial")
        data = join(kept)
        trees = {role: method.fit(own) for role in roles if len(own := data.of_role(role))}
        if not trees:
            raise RegistaError(f"the kept trials show none of the roles {', '.join(roles)}")
        paths = (self.folder / LEARNED / f"trees-{number}.npz" for number in count(1))
        path = next(path for path in paths if not path.exists())
        save_paper_trees(path, trees, data)
        return Lesson(trees, data, path)
