"""Reshapes a formation a line at a time: four numbers move a line in every sample of a phase."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ..soccer.geometry import Vec
from ..soccer.pitch import HALF_LENGTH, HALF_WIDTH
from .draft import Draft
from .formation import Phase, Role
from .samples import Sample

LINES = {
    "backs": (Role.CENTRE_BACK, Role.SIDE_BACK),
    "midfield": (Role.DEFENSIVE_MID, Role.MIDFIELDER),
    "forwards": (Role.WINGER, Role.STRIKER),
}
ROOM = 1.0  # metres from the edge of the pitch, past which nobody is pushed


class Shift(NamedTuple):
    """A change to one line. The defaults change nothing."""

    depth: float = 0.0  # metres toward their goal
    width: float = 1.0  # times its width, about its own middle
    follow: float = 0.0  # extra metres up the pitch for each metre that the ball is up it
    slide: float = 0.0  # the same, across the pitch


def shirts_of(draft: Draft, line: str) -> list[int]:
    """Counted from 0."""
    return [shirt for shirt, role in enumerate(draft.roles) if role in LINES[line]]


def _moved(old: float, metres: float, edge: float) -> float:
    limit = max(edge - ROOM, abs(old))
    return min(max(round(old + metres, 2), -limit), limit) if metres else old


def _shifted(sample: Sample, shirts: list[int], shift: Shift) -> Sample:
    players = list(sample.players)
    for shirt in shirts:
        x, y = players[shirt].real, players[shirt].imag
        middle = sum(sample.players[other].imag for other in shirts) / len(shirts)
        up = shift.depth + shift.follow * sample.ball.real
        across = (shift.width - 1.0) * (y - middle) + shift.slide * sample.ball.imag
        players[shirt] = Vec(_moved(x, up, HALF_LENGTH), _moved(y, across, HALF_WIDTH))
    return sample._replace(players=players)


def reshape(draft: Draft, shifts: Mapping[tuple[Phase, str], Shift]) -> Draft:
    """`shifts` is by phase and line. A phase that fell back on a shifted one stays as it was."""
    if not shifts:
        return draft
    phases = draft.phases | {phase: draft.samples(phase) for phase in Phase}
    for (phase, line), shift in shifts.items():
        shirts = shirts_of(draft, line)
        phases[phase] = [_shifted(sample, shirts, shift) for sample in phases[phase]]
    return replace(draft, phases=phases)
