"""Trains AMMQL by self-play, in generations: every match of one starts from the same tables, and
their experience is pooled in match order, so the model is the same on any number of cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ..agents.play.modules import MODULE_NAMES
from ..agents.team import Team
from ..config.team import TeamFile
from ..formations.formation import Role
from ..learning.q_tables import Experience, save_tables
from ..matches.builtin import BuiltinMatch

EXPLORATION = 0.25


@dataclass(frozen=True)
class PositioningReport:
    decisions: int
    weights: dict[str, dict[str, float]]  # the mediator's, by role and module


def _practise(team: Team, seed: int) -> Experience:
    match = BuiltinMatch(team, team, seed)
    match.finish()
    return Experience(team.tables, (mind.tables for mind in match.state.minds))


def train_positioning(
    file: TeamFile,
    out: Path,
    *,
    generations: int,
    matches: int,
    seed: int,
    jobs: int,
    on_match: Callable[[], None] = lambda: None,
) -> PositioningReport:
    """From blank tables, play `matches` a generation and save the model to `out` after each."""
    settings = file.off_ball.settings | {"exploration": EXPLORATION}
    off_ball = replace(file.off_ball, learner="ammql", model=None, settings=settings)
    team, decisions = Team(replace(file, off_ball=off_ball)), 0
    with ThreadPoolExecutor(jobs) as pool:
        for first in range(seed, seed + generations * matches, matches):
            generation = Experience(team.tables)
            for experience in pool.map(partial(_practise, team), range(first, first + matches)):
                generation.add(experience)
                on_match()
            team.tables = generation.pooled()
            decisions += int(generation.visits[0].sum())
            notes = {"preset": off_ball.preset, "matches": first + matches - seed, "seed": seed}
            save_tables(out, team.tables, off_ball.resolved_preset(), notes)
    weights = {
        role.name.lower(): dict(zip(MODULE_NAMES, team.tables.weights[role].round(3).tolist(), strict=True))
        for role in Role
        if role != Role.GOALIE and role in team.playbook.formation.roles
    }
    return PositioningReport(decisions, weights)
