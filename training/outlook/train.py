"""Fits the outlook to trials: options drawn by lot, and how play went on after them.

Since the lot alone decides the surprise in an option's terms, regressing outcomes on it measures
what a choice causes, and not what kind of situation it is made in.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...agents.on_ball.options import KINDS, TERMS, Kind, Outlook, Term
from ...agents.on_ball.outlook_file import TERM_NAMES, first_guess, save_outlook
from ...config.team import TeamFile
from ...learning.checkpoint import Checkpoint
from ...soccer.records import Floats
from ..self_play import Schedule
from ..teams import team_choosing_by, team_settings
from .hindsight import advantages
from .trials import Trials, play_trials

WIDTH = KINDS * TERMS
NOISE_FLOOR = 0.05  # goals; an outcome's noise grows with the stake from there
SHARED_DOUBT, OWN_DOUBT = 0.5, 0.06  # the prior's deviations: for all kinds, and for one apart
CAUTION = 0.5  # taken off for options that are too poor to have been tried
DECIMALS = 4  # so that the order in which a machine adds changes nothing


@dataclass(frozen=True)
class OutlookReport:
    decisions: int
    weights: dict[str, dict[str, float]]  # the planner's, by term and kind


def evidence(surprises: Floats, outcomes: Floats, stakes: Floats) -> Floats:
    """The normal equations, with their right side as the last column. They can be added up."""
    scale = 1.0 / (stakes + NOISE_FLOOR)
    noise = max(float(np.std(outcomes * scale)), 1e-3)
    rows = np.column_stack([surprises.reshape(-1, WIDTH), outcomes]) * (scale / noise)[:, None]
    return (rows.T @ rows)[:WIDTH]


def _weigh(equations: Floats, guess: Floats, terms: int) -> Floats:
    """The posterior mean for the first `terms`, with a prior that ties the kinds together."""
    used = np.diag(np.arange(TERMS) < terms)
    prior = np.kron(SHARED_DOUBT**2 + OWN_DOUBT**2 * np.eye(KINDS), used)
    normal, right, start = equations[:, :WIDTH], equations[:, WIDTH], guess.ravel()
    step = prior @ np.linalg.solve(normal @ prior + np.eye(WIDTH), right - normal @ start)
    weights = (start + step).reshape(KINDS, TERMS)
    weights[:, Term.UNTRIED] -= CAUTION
    return weights.round(DECIMALS) + 0.0


def fit_outlook(equations: Floats) -> Outlook:
    outlook = first_guess()
    outlook.quick[:] = _weigh(equations, outlook.quick, Term.SEQUEL)
    outlook.planned[:] = _weigh(equations, outlook.planned, TERMS)
    return outlook


def _evidence_of(matches: list[Trials]) -> Floats:
    trials = np.concatenate(matches)
    return evidence(trials["surprise"], advantages(matches), trials["stake"])


def train_outlook(
    file: TeamFile, out: Path | str, schedule: Schedule, *, resume: bool = False
) -> OutlookReport:
    """From nothing. Each round is played by the planner, with the fit to all earlier rounds."""
    schedule.check()
    out, team = Path(out), team_choosing_by(file, "planner", outlook=None)
    checkpoint = Checkpoint(out, schedule.settings(__file__) | team_settings(team), resume)
    blank = {"equations": np.zeros((WIDTH, WIDTH + 1))}, {"rounds": 0, "decisions": 0}
    arrays, done = checkpoint.load() or blank
    equations, decisions = arrays["equations"], done["decisions"]
    schedule.count_played(done["rounds"] * schedule.matches)
    for number in range(done["rounds"], schedule.rounds):
        if number:
            team.playbook.outlook = fit_outlook(equations)
        matches = list(schedule.play(number, team, play_trials))
        equations, decisions = equations + _evidence_of(matches), decisions + sum(map(len, matches))
        checkpoint.save({"equations": equations}, {"rounds": number + 1, "decisions": decisions})
    outlook = fit_outlook(equations)
    save_outlook(out, outlook, schedule.notes(schedule.rounds - 1))
    checkpoint.remove()
    kinds = [kind.name.lower() for kind in Kind]
    weights = (dict(zip(kinds, row, strict=True)) for row in outlook.planned.T.tolist())
    return OutlookReport(decisions, dict(zip(TERM_NAMES, weights, strict=True)))
