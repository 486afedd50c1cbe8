"""Cleansing demonstrations that contradict each other, which the paper leaves open.

This is nearest-neighbour editing: a row goes when most of the rows nearest to it agree on another
class. Main classes are judged first, and then each one's subclasses among the rows that are left.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..soccer.errors import RegistaError
from ..soccer.records import Floats, Ints
from .c45.fit import check_training_set
from .taxonomy import Taxonomy

Mask = NDArray[np.bool_]


def _coordinates(rows: Floats, value_counts: Ints) -> Floats:
    """In standard deviations, with unknown at the mean. Two discrete values lie 1.4 apart."""
    columns = []
    for column, count in zip(rows.T, value_counts, strict=True):
        known = column[~np.isnan(column)]
        if count:
            columns += [column == value for value in range(count)]
        elif len(known) and known.std() > 0:
            columns.append(np.nan_to_num((column - known.mean()) / known.std()))
    return np.column_stack([np.zeros(len(rows)), *columns])


def _outvoted(points: Floats, classes: Ints, neighbours: int, radius: float) -> Mask:
    from scipy.spatial import KDTree  # slow to import, and most fits do not cleanse

    _, nearest = KDTree(points).query(points, neighbours + 1, distance_upper_bound=radius)
    # Among identical rows, a row need not be the first of its own neighbours.
    itself = nearest == np.arange(len(points))[:, None]
    itself[~itself.any(axis=1), -1] = True
    votes = np.append(classes, -1)[nearest[~itself].reshape(-1, neighbours)]  # -1: too far away
    outvoted = np.zeros(len(points), np.bool_)
    for rival in np.unique(classes):
        outvoted |= (classes != rival) & (2 * (votes == rival).sum(axis=1) > neighbours)
    # A pass is one row amid many of waiting: a class that is mostly outvoted is rare, not wrong.
    rare = 2 * np.bincount(classes, outvoted) > np.bincount(classes)
    return outvoted & ~rare[classes]


def consistent_rows(
    rows: ArrayLike,
    labels: ArrayLike,
    classes: Taxonomy,
    *,
    value_counts: ArrayLike | None = None,
    neighbours: int = 5,
    radius: float = 1.0,
) -> Mask:
    """Which rows to keep. Only `neighbours` within `radius` standard deviations have a vote."""
    if neighbours < 1 or not radius > 0:
        raise RegistaError("cleansing needs at least one neighbour, and a radius above 0")
    data = check_training_set(rows, labels, len(classes.labels), None, value_counts)
    points, kept = _coordinates(data.rows, data.value_counts), np.ones(len(data.rows), np.bool_)
    for choice in classes.choices:
        chosen = choice.class_of[data.labels]
        if len(own := np.flatnonzero(kept & (chosen >= 0))):
            kept[own] = ~_outvoted(points[own], chosen[own], neighbours, radius)
    return kept
