"""A learner from one generation to the next. Every match of a generation starts from the same
model, and their experience is pooled in match order, so any number of workers gives one result."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ...agents.team import Team
from ...config.team import TeamFile
from ...formations.formation import Role
from ...learning.experience import pool, select_modules
from ...learning.q_model import QModel
from ...soccer.records import Floats
from .practice import Practice

SELECTION_PERIOD = 4  # generations for which AMQL tries a set of modules


@dataclass(frozen=True)
class Generation:
    """A point on the learning curve."""

    margins: list[int]  # the goal differences against opponents other than itself
    decisions: int
    surprise: float  # the mean error of the values that it chose by
    weights: dict[str, dict[str, float]]  # the mediator's afterwards, by role and module
    table_size: int
    cpu_seconds: float


def placed_by(file: TeamFile, learner: str, **changes: object) -> TeamFile:
    """The same team with a blank model."""
    return replace(file, off_ball=replace(file.off_ball, learner=learner, model=None, **changes))


class Apprentice:
    def __init__(self, team: Team, seed: int) -> None:
        self.team, self.seed = team, seed
        self.trained = team.model  # to judge and save: `team` may be trying a blank module
        self.history: list[Generation] = []
        self.fitness: Floats = np.zeros(len(team.model.modules))

    def learn(self, practices: Sequence[Practice]) -> None:
        players = [player for practice in practices for player in practice.players]
        model = pool(self.team.model, self.team.setting.preset, players)
        decisions = sum(player.decisions for player in players)
        self.history.append(
            Generation(
                [int(practice.margin) for practice in practices if practice.margin is not None],
                decisions,
                sum(player.surprise for player in players) / max(decisions, 1),
                self._named_weights(model),
                len(model.entries),
                sum(practice.cpu_seconds for practice in practices),
            )
        )
        self.fitness = self.fitness + sum(player.fitness for player in players)
        self.trained, self.team = model, self.team.with_model(self._selected(model))

    def _named_weights(self, model: QModel) -> dict[str, dict[str, float]]:
        roles = sorted(set(self.team.playbook.formation.roles) - {Role.GOALIE})
        return {
            Role(role).name.lower(): dict(
                zip(model.module_names(), model.weights[role].tolist(), strict=True)
            )
            for role in roles
        }

    def _selected(self, model: QModel) -> QModel:
        age = len(self.history)
        if self.team.setting.learner != "amql" or age % SELECTION_PERIOD:
            return model
        fitness, self.fitness = self.fitness, np.zeros_like(self.fitness)
        return select_modules(model, fitness, np.random.default_rng([self.seed, age]))
