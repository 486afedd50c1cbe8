"""What a training run has done so far, kept beside its model until the run is over.

A checkpoint is a folder of model files, each written whole or not at all. So a run that keeps all
its state in one part, or only ever adds parts, can be killed at any moment.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..soccer.errors import RegistaError
from .model_file import Arrays, Notes, load_model, save_model

KIND = "checkpoint"
_SETTINGS = "settings"


def checkpoint_folder(out: Path) -> Path:
    return out.with_name(f"{out.name}.checkpoint")


def has_checkpoint(out: Path) -> bool:
    return (checkpoint_folder(out) / f"{_SETTINGS}.part").exists()


def has_progress(out: Path) -> bool:
    """False for a run that failed before it had anything to save, as on a wrong address."""
    return has_checkpoint(out) and len(list(checkpoint_folder(out).glob("*.part"))) > 1


def _flat(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


class Checkpoint:
    """Of the run that makes `out`. `settings` is all that decides the result, as JSON can hold it.

    With `resume` it takes up an earlier run, if there is one. Without, it discards that run.
    """

    def __init__(self, out: Path, settings: Mapping[str, Any], resume: bool = False) -> None:
        self.folder = checkpoint_folder(out)
        wanted = dict(_flat(json.loads(json.dumps(settings))))  # as they will be read
        if resume and (earlier := self.load(_SETTINGS)):
            self._check(earlier[1], wanted)
        else:
            self.remove()
            self.save({}, wanted, _SETTINGS)

    def _check(self, earlier: Notes, wanted: Notes) -> None:
        for name in wanted | earlier:
            if earlier.get(name) != wanted.get(name):
                was, now = (json.dumps(settings.get(name)) for settings in (earlier, wanted))
                raise RegistaError(f"cannot resume {self.folder}: {name} was {was}, and is {now}")

    def save(self, arrays: Arrays, notes: Notes, part: str = "state") -> None:
        save_model(self._path(part), KIND, arrays, notes)

    def load(self, part: str = "state") -> tuple[Arrays, Notes] | None:
        """None if the run has not come that far."""
        return load_model(self._path(part), KIND) if self._path(part).exists() else None

    def remove(self) -> None:
        """Call this once the model is saved."""
        # The settings first: without them the rest counts for nothing.
        self._path(_SETTINGS).unlink(missing_ok=True)
        for path in (*self.folder.glob("*.part"), *self.folder.glob(".*.part.*")):
            path.unlink()
        with suppress(OSError):  # anything else in it is not ours
            self.folder.rmdir()

    def _path(self, part: str) -> Path:
        return self.folder / f"{part}.part"
