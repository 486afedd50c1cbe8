"""Pools what many players have learned from one model, and selects AMQL's modules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import cast

import numpy as np

from ..config.presets import Preset
from ..soccer.records import Floats, layout
from .ammql import Tables
from .q_model import QModel
from .q_table import MAX_STORED, Entry

MAX_VISITS = 20_000  # so that a rate of 1/visits never quite stops adapting


@dataclass(frozen=True)
class Experience:
    """Of one player in one match."""

    lessons: np.ndarray
    weights: Floats
    fitness: Floats
    decisions: int
    surprise: float


def experience_of(tables: Tables) -> Experience:
    lessons, count = cast(np.ndarray, tables.lessons.entries), tables.count
    return Experience(
        lessons[lessons["key"] != 0],
        tables.weights[:, :count].copy(),
        tables.fitness[:count].copy(),
        int(tables.decisions),
        float(tables.surprise),
    )


def _pooled_entries(model: QModel, preset: Preset, lessons: np.ndarray) -> np.ndarray:
    keys = np.union1d(model.entries["key"], lessons["key"])
    entries = np.zeros(len(keys), layout(Entry))
    entries["key"], entries["q"] = keys, preset.initial_q
    entries[np.searchsorted(keys, model.entries["key"])] = model.entries
    rows = np.searchsorted(keys, lessons["key"])
    samples, targets = (np.bincount(rows, lessons[f], len(keys)) for f in ("samples", "targets"))
    if preset.q_rate:  # as that many updates in a row would, on average over their orders
        step = 1.0 - (1.0 - preset.q_rate) ** samples
    else:
        step = samples / np.maximum(samples + np.minimum(entries["visits"], preset.memory), 1.0)
    entries["q"] += step * (targets / np.maximum(samples, 1.0) - entries["q"])
    entries["visits"] = np.minimum(entries["visits"] + samples, MAX_VISITS)
    return entries[np.sort(np.argsort(-entries["visits"], kind="stable")[:MAX_STORED])]


def pool(model: QModel, preset: Preset, players: Sequence[Experience]) -> QModel:
    """Each value moves toward the mean of its targets, and each role's weights to their mean."""
    changes = np.array([player.weights - model.weights for player in players])
    learners = np.maximum((changes != 0.0).any(axis=2).sum(axis=0), 1)
    lessons = np.concatenate([player.lessons for player in players])
    return replace(
        model,
        weights=model.weights + changes.sum(axis=0) / learners[:, None],
        entries=_pooled_entries(model, preset, lessons),
    )


def _possible_modules(bits: Sequence[int]) -> Iterable[int]:
    return (*bits, *map(sum, combinations(bits, 2)))


def select_modules(model: QModel, fitness: Floats, dice: np.random.Generator) -> QModel:
    """AMQL's selection: the least fit module gives way to a fresh one, over one element or two."""
    bits = [1 << bit for bit, name in enumerate(model.elements) if name]
    modules = model.modules.copy()
    if unused := [module for module in _possible_modules(bits) if module not in modules]:
        modules[fitness.argmin()] = dice.choice(unused)
    return model.with_modules(modules)
