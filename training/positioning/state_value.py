"""Fits the state value: what it is worth, in goals, to have the ball somewhere with room to run."""

from typing import cast

import numpy as np
from msgspec.structs import asdict

from ...agents.mind import Mind
from ...agents.on_ball.worth import free_run, possession_value
from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec
from ...soccer.modes import Mode
from ...soccer.records import Floats, layout, new

SAMPLE_CYCLES = 5
DISCOUNT = 0.99  # a cycle; a goal that comes much later owes little to this possession
FEWEST_SAMPLES = 1000
# The settings of `possession_value`, and the limits that a team file puts on them.
CONSTANTS = {
    "progress_value": (0.0, 1.0),
    "threat_value": (0.0, 1.0),
    "threat_range": (1.0, 30.0),
    "free_run_share": (0.0, 1.0),
    "space_value": (0.0, 1.0),
}


class Possession:
    """A moment of a match, as the holder saw it."""

    lead: int  # the left team's, in goals
    side: int  # the holder's, or 0 if there was none
    ball: Vec
    run: float
    outcome: float  # the next goal, discounted; negative if it was the opponents'


Possessions = np.ndarray


@compiled
def note_holder(mind: Mind, moment: Possession) -> None:
    world = mind.world
    if mind.shortlist.fresh and world.mode == Mode.PLAY_ON:
        moment.side, moment.ball = world.side, world.ball.pos
        moment.run = free_run(world, world.ball.pos, 0.0)


def with_outcomes(moments: Possessions) -> Possessions:
    """Of a match's moments, SAMPLE_CYCLES apart, those that had a holder."""
    scored = np.diff(moments["lead"], append=moments["lead"][-1:])
    goals, now = np.append(np.flatnonzero(scored), len(scored) - 1), np.arange(len(scored))
    following = goals[np.searchsorted(goals, now)]
    discount = DISCOUNT ** (SAMPLE_CYCLES * (following - now))
    moments["outcome"] = scored[following] * moments["side"] * discount
    return moments[moments["side"] != 0]


def no_possessions() -> Possessions:
    return np.zeros(0, layout(Possession))


@compiled
def _measure(tactics: Tactics, moments: list[Possession], errors: Floats) -> None:
    for i in range(len(moments)):
        errors[i] = possession_value(tactics, moments[i].ball, moments[i].run) - moments[i].outcome


def fit_state_value(tactics: Tactics, moments: Possessions) -> dict[str, float]:
    """The constants that predict the outcomes best, by least squares from the team's own."""
    from scipy.optimize import least_squares  # slow to import, and a worker has no need of it

    trial = new(Tactics)

    def errors(constants: Floats) -> Floats:
        for name, value in zip(CONSTANTS, constants, strict=True):
            setattr(trial, name, value)
        found = np.empty(len(moments))
        _measure(trial, cast(list[Possession], moments), found)
        return found

    start = [asdict(tactics)[name] for name in CONSTANTS]
    fit = least_squares(errors, start, bounds=np.transpose(list(CONSTANTS.values())), x_scale="jac")
    return dict(zip(CONSTANTS, fit.x.round(3).tolist(), strict=True))
