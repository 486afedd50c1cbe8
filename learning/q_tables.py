"""AMMQL's tables outside a match: blank ones, pooling experience, and their model file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from ..config.presets import Preset
from ..soccer.errors import RegistaError
from ..soccer.records import layout, new
from .ammql import MAX_VISITS, MODULES, Tables
from .model_file import load_model, save_model

KIND = "positioning"


def blank_tables(preset: Preset) -> Tables:
    tables = new(Tables)
    tables.q[:], tables.weights[:] = preset.initial_q, 1.0 / MODULES
    return tables


class Experience:
    """What players' copies of one model have learned, as sums that can be added up."""

    def __init__(self, model: Tables, copies: Iterable[Tables] = ()) -> None:
        self.model = model
        self.visits, self.change = np.zeros(model.q.shape), np.zeros(model.q.shape)
        self.weight_change, self.weight_copies = np.zeros(model.weights.shape), 0.0
        for copy in copies:
            seen = np.nonzero(copy.visits != model.visits)
            self.visits[seen] += copy.visits[seen] - model.visits[seen]
            self.change[seen] += (copy.q[seen] - model.q[seen]) * copy.visits[seen]
            self.weight_change += copy.weights - model.weights
            self.weight_copies += (copy.weights != model.weights).any(axis=1, keepdims=True)

    def add(self, other: "Experience") -> None:
        self.visits += other.visits
        self.change += other.change
        self.weight_change += other.weight_change
        self.weight_copies += other.weight_copies

    def pooled(self) -> Tables:
        """With rates of 1/visits, exactly the mean of every target that any copy saw."""
        tables, visits = new(Tables), self.model.visits + self.visits
        tables.q[:] = self.model.q + self.change / np.maximum(visits, 1.0)
        tables.visits[:] = np.minimum(visits, MAX_VISITS)
        tables.weights[:] = self.model.weights + self.weight_change / np.maximum(
            self.weight_copies, 1
        )
        return tables


def _formulation(preset: Preset) -> str:
    return "candidate offsets" if preset.describe_candidates else "grid cells"


def save_tables(path: Path, tables: Tables, preset: Preset, notes: dict[str, Any]) -> None:
    arrays: dict[str, np.ndarray] = {
        "q": tables.q,
        "visits": tables.visits,
        "weights": tables.weights,
    }
    save_model(path, KIND, arrays, notes | {"actions": _formulation(preset)})


def load_tables(name_or_path: str, preset: Preset) -> Tables:
    arrays, notes = load_model(name_or_path, KIND)
    if notes.get("actions") != _formulation(preset):
        raise RegistaError(
            f"{name_or_path}: learned over {notes.get('actions')}, but the preset uses "
            f"{_formulation(preset)}; train one for it, or set off_ball.model to null"
        )
    tables = new(Tables)
    for name in layout(Tables).names or ():
        table = getattr(tables, name)
        if name not in arrays or arrays[name].shape != table.shape:
            raise RegistaError(f"{name_or_path}: its {name} table is missing or of the wrong size")
        table[:] = arrays[name]
    return tables
