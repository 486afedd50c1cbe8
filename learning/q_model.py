"""What a positioning learner has learned, outside a match: blank, in its file, and put to work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

import numpy as np

from ..config.presets import OUR_ELEMENTS, Preset
from ..soccer.errors import RegistaError
from ..soccer.records import Floats, Ints, layout, new
from .ammql import MAX_ELEMENTS, ROLES, Tables
from .model_file import Arrays, Notes, load_model, save_model
from .q_table import ELEMENTS_SHIFT, MAX_STORED, Entry, Stored, store

KIND = "positioning"

Elements = tuple[str | None, ...]  # each one's name, by its bit; None where the team has none


@dataclass(frozen=True)
class QModel:
    elements: Elements
    modules: Ints  # a bit for each element that the module sees
    weights: Floats  # by role and module
    entries: np.ndarray  # of `Entry`, sorted by key

    def module_names(self) -> list[str]:
        return [
            " + ".join(name or "" for bit, name in enumerate(self.elements) if module >> bit & 1)
            for module in self.modules.tolist()
        ]

    def with_modules(self, modules: Ints) -> "QModel":
        """A module that stays keeps its values and its weight, and a new one starts blank."""
        weights = np.full((ROLES, len(modules)), 1.0 / len(modules))
        _, kept, was = np.intersect1d(modules, self.modules, return_indices=True)
        weights[:, kept] = self.weights[:, was]
        if set(modules) != set(self.modules):
            weights[weights.sum(axis=1) == 0.0] = 1.0
            weights /= weights.sum(axis=1, keepdims=True)
        entries = self.entries[np.isin(self.entries["key"] >> ELEMENTS_SHIFT, modules)]
        return replace(self, modules=modules, weights=weights, entries=entries)

    def arrays(self) -> Arrays:
        return {"modules": self.modules, "weights": self.weights, "entries": self.entries}


def _arrange(names: Sequence[str], earlier: Elements) -> Elements:
    """Our elements have bits of their own, and a user's keeps the one that it had."""
    if not names or len({*names, *OUR_ELEMENTS}) > MAX_ELEMENTS:
        most = MAX_ELEMENTS - len(OUR_ELEMENTS)
        raise RegistaError(f"off_ball.modules needs at least one, and at most {most} of your own")
    if len(set(names)) < len(names):
        raise RegistaError(f"off_ball.modules has two of one name, among {', '.join(names)}")
    known = [*OUR_ELEMENTS, *earlier[len(OUR_ELEMENTS) :], *[None] * MAX_ELEMENTS][:MAX_ELEMENTS]
    elements = [name if name in names else None for name in known]
    for name in names:
        if name not in elements:
            elements[elements.index(None, len(OUR_ELEMENTS))] = name
    return tuple(elements)


def blank_model(learner: str, names: Sequence[str], earlier: Elements = ()) -> QModel:
    elements = _arrange(names, earlier)
    bits = [1 << bit for bit, name in enumerate(elements) if name]
    modules = np.array([sum(bits)] if learner == "monolithic" else bits)
    weights = np.full((ROLES, len(modules)), 1.0 / len(modules))
    return QModel(elements, modules, weights, np.zeros(0, layout(Entry)))


def install(model: QModel, preset: Preset, stored: Stored) -> Tables:
    """Fill the team's table, and give the learner that each of its players starts from."""
    cast(np.ndarray, stored.entries).view(np.uint8)[:] = 0
    stored.initial_q = preset.initial_q
    store(stored, cast(list[Entry], model.entries))
    tables = new(Tables)
    tables.count = count = len(model.modules)
    tables.modules[:count], tables.weights[:, :count] = model.modules, model.weights
    return tables


@dataclass(frozen=True)
class Setting:
    """What a model's values depend on."""

    learner: str
    preset: Preset
    formation: str  # a digest of its attacking shape

    def notes(self) -> Notes:
        actions = "candidate offsets" if self.preset.describe_candidates else "grid cells"
        return {"learner": self.learner, "actions": actions, "formation": self.formation}


def save_q_model(path: Path, model: QModel, setting: Setting, notes: Notes) -> None:
    save_model(path, KIND, model.arrays(), notes | setting.notes() | {"elements": model.elements})


def _are_arranged(elements: Sequence[str | None]) -> bool:
    """As `_arrange` leaves them."""
    names = [name for name in elements if name is not None]
    return (
        len(elements) <= MAX_ELEMENTS
        and all(isinstance(name, str) and name for name in names)
        and len(set(names)) == len(names)
        and all(name in (ours, None) for name, ours in zip(elements, OUR_ELEMENTS, strict=False))
        and set(elements[len(OUR_ELEMENTS) :]).isdisjoint(OUR_ELEMENTS)
    )


def model_from(arrays: Arrays, elements: Sequence[str | None]) -> QModel:
    """Raises KeyError, TypeError or ValueError unless compiled code can trust the arrays."""
    modules, weights = arrays["modules"].astype(np.int64), arrays["weights"].astype(float)
    entries = arrays["entries"].astype(layout(Entry))
    named = sum(1 << bit for bit, name in enumerate(elements) if name)
    sound = (
        modules.ndim == entries.ndim == 1
        and _are_arranged(elements)
        and 0 < len(set(modules)) == len(modules) <= MAX_ELEMENTS
        and np.all((modules > 0) & (modules & ~named == 0))
        and weights.shape == (ROLES, len(modules))
        and len(entries) <= MAX_STORED
        and np.all(np.diff(entries["key"], prepend=0) > 0)
        and np.all(entries["key"] > 0)  # a difference can overflow
        and all(np.isfinite(part).all() for part in (weights, entries["q"], entries["visits"]))
        and np.all(entries["visits"] >= 0.0)
    )
    if not sound:
        raise ValueError
    return QModel(tuple(elements), modules, weights, entries)


def _mismatch(notes: Notes, setting: Setting) -> str | None:
    wanted: dict[str, Any] = setting.notes()
    if notes.get("actions") != wanted["actions"]:
        return f"learned over {notes.get('actions')}, but the preset uses {wanted['actions']}"
    if len({name.replace("ammql", "mql") for name in (notes["learner"], setting.learner)}) > 1:
        return f"learned by {notes['learner']}, but the team's learner is {setting.learner}"
    # Offsets mean the same in any formation. Cells were only ever tried near the old positions.
    if not setting.preset.describe_candidates and notes["formation"] != setting.formation:
        return "learned over the cells of another formation, so it needs retraining"
    return None


def _unfit(name_or_path: str, problem: str) -> RegistaError:
    remedy = "use `regista train positioning`, or set off_ball.model to null"
    return RegistaError(f"{name_or_path}: {problem}; {remedy}")


def load_q_model(name_or_path: str, setting: Setting, names: Sequence[str]) -> QModel:
    """Fitted to the named elements, since the team may have dropped some and added others."""
    arrays, notes = load_model(name_or_path, KIND)
    try:
        model, problem = model_from(arrays, notes["elements"]), _mismatch(notes, setting)
    except (KeyError, TypeError, ValueError, AttributeError):
        raise _unfit(name_or_path, "its tables are missing, unsound or of the wrong size") from None
    if problem:
        raise _unfit(name_or_path, problem)
    blank = blank_model(setting.learner, names, model.elements)
    shared = sum(1 << bit for bit, name in enumerate(model.elements) if name in names)
    usable = model.modules[(model.modules & ~shared) == 0]
    if not len(usable) or (setting.learner == "monolithic" and usable[0] != blank.modules[0]):
        raise _unfit(name_or_path, "learned with other modules than the team's")
    model = replace(model.with_modules(usable), elements=blank.elements)
    if setting.learner == "amql":
        return model
    model = model.with_modules(blank.modules)
    return replace(model, weights=blank.weights) if setting.learner == "mql" else model
