"""The outlook's weights: the first guess, and the model file."""

from pathlib import Path

import numpy as np

from ...learning.model_file import Notes, load_model, save_model
from ...soccer.errors import RegistaError
from ...soccer.records import new
from .options import KINDS, TERMS, Outlook, Term

KIND = "outlook"
TERM_NAMES = [term.name.lower() for term in Term]
HINT_SHARE = 0.4  # of what the quick hints promise, before any fit


def first_guess() -> Outlook:
    """The skills' score, and what could follow."""
    outlook = new(Outlook)
    outlook.quick[:, Term.SCORE] = outlook.planned[:, [Term.SCORE, Term.SEQUEL]] = 1.0
    outlook.quick[:, [Term.OPENING, Term.SUPPORT]] = HINT_SHARE
    return outlook


def save_outlook(path: Path, outlook: Outlook, notes: Notes) -> None:
    arrays = {"quick": outlook.quick, "planned": outlook.planned}
    save_model(path, KIND, arrays, notes | {"terms": TERM_NAMES})


def load_outlook(name_or_path: str | None) -> Outlook:
    outlook = first_guess()
    if name_or_path is None:
        return outlook
    arrays, notes = load_model(name_or_path, KIND)
    if notes.get("terms") != TERM_NAMES:
        raise RegistaError(f"{name_or_path}: this outlook weighs other terms than the team's")
    for name in ("quick", "planned"):
        weights = arrays.get(name, np.empty(0))
        well_formed = weights.shape == (KINDS, TERMS) and weights.dtype == float
        if not well_formed or not np.isfinite(weights).all():
            raise RegistaError(
                f"{name_or_path}: its {name} weights are not {KINDS} x {TERMS} numbers"
            )
        getattr(outlook, name)[:] = weights
    return outlook
