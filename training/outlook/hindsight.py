"""How each trial turned out, in goals, against what its situation promised."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from ...soccer.compiled import compiled_allocating
from ...soccer.pitch import HALF_LENGTH
from ...soccer.records import Floats
from .trials import Trial, Trials

DISCOUNT = 0.997  # a cycle
# TD(lambda)'s, a cycle. A short memory trusts the situations' values, and has less noise.
LONG_MEMORY, SHORT_MEMORY = 0.985, 0.92
SWEEPS = 3
ZONES = np.add.outer(np.linspace(-HALF_LENGTH, HALF_LENGTH, 11), [0j, 14j, 28j]).ravel()
ZONE_WIDTH = 12.0  # metres


@compiled_allocating
def returns(trials: list[Trial], values: Floats, memory: float) -> Floats:
    """For one match's holders: the next goal, blended with the values on the way to it."""
    found = values.copy()
    for now in range(len(trials) - 2, -1, -1):
        trial, later = trials[now], now + 1
        while later < len(trials) - 1 and trials[later].cycle == trial.cycle:
            later += 1
        following, cycles = trials[later], trials[later].cycle - trial.cycle
        if following.lead != trial.lead:
            found[now] = (following.lead - trial.lead) * trial.side
        else:
            blend = values[later] + memory**cycles * (found[later] - values[later])
            found[now] = DISCOUNT**cycles * trial.side * following.side * blend
    return found


def _situations(trials: Trials) -> Floats:
    """Nothing here depends on the option that was drawn."""
    ball = trials["ball"].real + 1j * np.abs(trials["ball"].imag)
    zones = np.exp(-(np.abs(np.subtract.outer(ball, ZONES) / ZONE_WIDTH) ** 2))
    best = trials["best"].astype(float)
    return np.column_stack([best, best * trials["stake"][:, None], zones, trials["open_play"]])


def advantages(matches: Sequence[Trials]) -> Floats:
    situations = _situations(np.concatenate(matches))
    solver = np.linalg.pinv(situations.T @ situations, 1e-9, hermitian=True)
    ends = np.cumsum([len(match) for match in matches])[:-1]

    def outcomes(values: Floats, memory: float) -> Floats:
        parts = zip(cast(list[list[Trial]], matches), np.split(values, ends), strict=True)
        return np.concatenate([returns(trials, part, memory) for trials, part in parts])

    values = situations[:, 0].copy()  # the skills' score
    for _ in range(SWEEPS):
        values = situations @ (solver @ (situations.T @ outcomes(values, LONG_MEMORY)))
    return outcomes(values, SHORT_MEMORY) - values
