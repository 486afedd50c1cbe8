"""CMA-ES, from Hansen's `cma`, set up for scores that are mostly noise."""

import warnings
from collections.abc import Sequence

import numpy as np

from ...soccer.extras import missing_extra
from ...soccer.records import Floats

# The mean goes this share of the way to the winners, who owe most of their rank to luck.
MEAN_RATE = 0.5
# Under noise the adapted spread drifts, and mirroring shrinks it, until no signal is left.
LEAST_SPREAD, MOST_SPREAD = 0.85, 1.5


class Evolution:
    """Maximises, from the origin, with a first spread of 1 in every coordinate.

    Its state follows from the seed and the scores, so telling it those again restores it.
    """

    def __init__(self, dimensions: int, population: int, seed: int) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):  # that it cannot plot
                import cma
        except ImportError:
            raise missing_extra("tuning", "cma") from None
        dice = np.random.default_rng(seed)
        options = {
            "popsize": population,
            "CMA_mirrors": population // 2,
            "CMA_mirrormethod": 0,  # every sample comes with its opposite
            "CMA_cmean": MEAN_RATE,
            "minstd": LEAST_SPREAD,
            "maxstd": MOST_SPREAD,
            "randn": lambda *shape: dice.standard_normal(shape),
            "seed": np.nan,  # leaves numpy's global generator alone
            "verbose": -10,  # neither writes nor reads any file
        }
        self.version: str = cma.__version__
        self._dimensions = dimensions
        # The library needs two coordinates; a spare one does no harm.
        self._strategy = cma.CMAEvolutionStrategy(np.zeros(max(dimensions, 2)), 1.0, options)

    @property
    def mean(self) -> Floats:
        return np.array(self._strategy.mean[: self._dimensions])

    @property
    def spread(self) -> float:
        return float(np.mean(self._strategy.stds[: self._dimensions]))

    def ask(self) -> Floats:
        """A point a row."""
        self._asked = self._strategy.ask()
        return np.array(self._asked)[:, : self._dimensions]

    def tell(self, scores: Sequence[float] | Floats) -> None:
        """Of the points last asked for. Higher is better."""
        self._strategy.tell(self._asked, [-float(score) for score in scores])
