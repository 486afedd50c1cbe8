"""Observations: labelled rows from a program, a person or match logs, and their episodes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..soccer.errors import RegistaError
from ..soccer.records import Floats, Ints
from .model_file import load_model, save_model

KIND = "observations"
VERSION = 1

Source = Literal["planner", "program", "person", "logs"]
_COLUMNS = ("rows", "labels", "weights", "episode", "role", "cycle")


class Vocabulary(msgspec.Struct, frozen=True):
    name: str
    attributes: tuple[str, ...]
    classes: tuple[str, ...]


class Episode(msgspec.Struct, frozen=True):
    """One match or trial. `role_sources` names the roles that `source` did not play."""

    name: str
    source: Source
    outcome: str = ""
    role_sources: dict[str, Source] = {}
    notes: dict[str, Any] = {}

    def source_of(self, role: str) -> Source:
        return self.role_sources.get(role, self.source)


class _Header(msgspec.Struct):
    version: int
    vocabulary: Vocabulary
    roles: tuple[str, ...]
    episodes: tuple[Episode, ...]


@dataclass(frozen=True, eq=False)
class Observations:
    """Each array has an entry for each row. `labels`, `episode` and `role` are indices."""

    vocabulary: Vocabulary
    episodes: tuple[Episode, ...]
    roles: tuple[str, ...]
    rows: Floats  # NaN is unknown
    labels: Ints
    weights: Floats
    episode: Ints
    role: Ints
    cycle: Ints

    def __len__(self) -> int:
        return len(self.labels)

    def where(self, chosen: NDArray[Any]) -> "Observations":
        """Some of the rows, by a mask or by indices. All the episodes stay listed."""
        return replace(self, **{name: getattr(self, name)[chosen] for name in _COLUMNS})

    def of_role(self, role: str) -> "Observations":
        return self.where(self.role == (self.roles.index(role) if role in self.roles else -1))

    def of_episodes(self, indices: ArrayLike) -> "Observations":
        kept = np.unique(np.asarray(indices, np.int64))
        part = self.where(np.isin(self.episode, kept))
        episodes = tuple(self.episodes[index] for index in kept)
        return replace(part, episodes=episodes, episode=np.searchsorted(kept, part.episode))

    def with_outcome(self, outcome: str) -> "Observations":
        return self.of_episodes([i for i, e in enumerate(self.episodes) if e.outcome == outcome])

    def sources(self) -> list[Source]:
        """Who made these rows."""
        pairs = np.unique(np.stack([self.episode, self.role], axis=1), axis=0)
        return sorted({self.episodes[e].source_of(self.roles[r]) for e, r in pairs})

    def split(self, held_out: float, seed: int) -> tuple["Observations", "Observations"]:
        """Training and held-out parts. Episodes stay whole: neighbouring rows are near copies."""
        if (count := len(self.episodes)) < 2:
            raise RegistaError(f"holding out needs at least 2 episodes, and there are {count}")
        order = np.random.default_rng(seed).permutation(count)
        cut = min(max(round(held_out * count), 1), count - 1)
        return self.of_episodes(order[cut:]), self.of_episodes(order[:cut])


def _fault(data: Observations) -> str | None:
    if data.labels.ndim != 1:
        return "`labels` is not a list"
    if data.rows.shape != (shape := (len(data), len(data.vocabulary.attributes))):
        return f"`rows` has the shape {data.rows.shape}, where {shape} is needed"
    for name in _COLUMNS:
        column, kind = getattr(data, name), "f" if name in ("rows", "weights") else "i"
        if column.dtype.kind != kind or (name != "rows" and column.shape != (len(data),)):
            return f"`{name}` does not hold a number of the right type for each row"
    lists = {"labels": data.vocabulary.classes, "episode": data.episodes, "role": data.roles}
    for name, choices in lists.items():
        if ((getattr(data, name) < 0) | (getattr(data, name) >= len(choices))).any():
            return f"`{name}` must lie between 0 and {len(choices) - 1}"
    if np.isinf(data.rows).any():
        return "`rows` holds an infinite value"
    if not (np.isfinite(data.weights) & (data.weights > 0.0)).all():
        return "`weights` must be finite and above 0"
    return None


def observe(
    vocabulary: Vocabulary,
    episode: Episode,
    rows: ArrayLike,
    labels: ArrayLike,
    *,
    roles: ArrayLike,
    cycles: ArrayLike,
    weights: ArrayLike = 1.0,
) -> Observations:
    """One episode. A role is a name or a shirt number; a single value serves for every row."""
    indices = np.array(labels, np.int64)
    table = np.array(rows, np.float64)
    names, role = np.unique(np.broadcast_to(roles, indices.shape), return_inverse=True)
    data = Observations(
        vocabulary,
        (episode,),
        tuple(map(str, names)),
        table if table.size else np.empty((0, len(vocabulary.attributes))),
        indices,
        np.full(indices.shape, weights, np.float64),
        np.zeros(indices.shape, np.int64),
        role.astype(np.int64),
        np.full(indices.shape, cycles, np.int64),
    )
    if fault := _fault(data):
        raise RegistaError(f"{episode.name}: {fault}")
    return data


def join(parts: Sequence[Observations]) -> Observations:
    if not parts:
        raise RegistaError("there are no observations")
    if any(part.vocabulary != parts[0].vocabulary for part in parts):
        raise RegistaError("observations in different vocabularies cannot be joined")
    roles = tuple(dict.fromkeys(role for part in parts for role in part.roles))
    episodes: list[Episode] = []
    renumbered = []
    for part in parts:
        role = np.array([roles.index(name) for name in part.roles], np.int64)[part.role]
        renumbered.append(replace(part, role=role, episode=part.episode + len(episodes)))
        episodes += part.episodes
    columns = {name: np.concatenate([getattr(p, name) for p in renumbered]) for name in _COLUMNS}
    return Observations(parts[0].vocabulary, tuple(episodes), roles, **columns)


def save_observations(path: Path, data: Observations) -> None:
    header = _Header(VERSION, data.vocabulary, data.roles, data.episodes)
    arrays = {name: getattr(data, name) for name in _COLUMNS}
    save_model(path, KIND, arrays, msgspec.to_builtins(header))


def _assemble(arrays: Mapping[str, np.ndarray], header: _Header) -> Observations:
    columns = {name: arrays[name] for name in _COLUMNS}
    return Observations(header.vocabulary, header.episodes, header.roles, **columns)


def _load_file(path: Path) -> Observations:
    arrays, notes = load_model(path, KIND)
    if notes.get("version") != VERSION:
        raise RegistaError(
            f"{path}: observations of version {notes.get('version')}; this Regista reads {VERSION}"
        )
    try:
        data = _assemble(arrays, msgspec.convert(notes, _Header))
    except msgspec.ValidationError as error:
        raise RegistaError(f"{path}: {error}") from None
    except KeyError as error:
        raise RegistaError(f"{path}: the array {error} is missing") from None
    if fault := _fault(data):
        raise RegistaError(f"{path}: {fault}")
    return data


def load_observations(path: Path, vocabulary: Vocabulary | None = None) -> Observations:
    """A file, or the `.npz` files directly in a folder, in the order of their names."""
    if not path.exists():
        raise RegistaError(f"{path}: no such file or folder")
    files = sorted(path.glob("[!.]*.npz")) if path.is_dir() else [path]
    if not files:
        raise RegistaError(f"{path}: holds no observations (.npz files)")
    parts = [_load_file(file) for file in files]
    wanted = vocabulary or parts[0].vocabulary
    for file, part in zip(files, parts, strict=True):
        if (found := part.vocabulary) != wanted:
            raise RegistaError(
                f"{file}: has other attributes or classes than the {wanted.name!r} vocabulary"
                if found.name == wanted.name
                else f"{file}: in the {found.name!r} vocabulary, where {wanted.name!r} is needed"
            )
    return join(parts)
