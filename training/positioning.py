"""Trains AMMQL by self-play, in generations: every match of one starts from the same tables, and
their experience is pooled in match order, so the model is the same on any number of cores."""

from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from ..agents.play.modules import MODULE_NAMES
from ..agents.team import Team
from ..config.team import TeamFile
from ..formations.formation import Role
from ..learning.q_tables import Experience, save_tables
from ..matches.builtin import BuiltinMatch
from .self_play import Schedule

EXPLORATION = 0.6


@dataclass(frozen=True)
class PositioningReport:
    decisions: int
    weights: dict[str, dict[str, float]]  # the mediator's, by role and module


def _practise(team: Team, seed: int) -> Experience:
    match = BuiltinMatch(team, team, seed)
    match.finish()
    return Experience(team.tables, (mind.tables for mind in match.state.minds))


def train_positioning(file: TeamFile, out: Path, schedule: Schedule) -> PositioningReport:
    """From blank tables. Each round is a generation, after which the model is saved to `out`."""
    settings = file.off_ball.settings | {"exploration": EXPLORATION}
    off_ball = replace(file.off_ball, learner="ammql", model=None, settings=settings)
    team, decisions = Team(replace(file, off_ball=off_ball)), 0
    for number in range(schedule.rounds):
        generation = Experience(team.tables)
        for experience in schedule.play(number, team, _practise):
            generation.add(experience)
        team.tables = generation.pooled()
        decisions += int(generation.visits[0].sum())
        notes = schedule.notes(number) | {"preset": off_ball.preset}
        save_tables(out, team.tables, off_ball.resolved_preset(), notes)
    weights = {
        role.name.lower(): dict(
            zip(MODULE_NAMES, team.tables.weights[role].round(3).tolist(), strict=True)
        )
        for role in Role
        if role != Role.GOALIE and role in team.playbook.formation.roles
    }
    return PositioningReport(decisions, weights)
