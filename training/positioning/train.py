"""Trains a positioning learner from nothing, against a pool, and promotes the models that win."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from ...agents.play.grid import CELLS
from ...agents.team import Team
from ...config.team import TeamFile
from ...learning.ammql import ROLES
from ...learning.checkpoint import Checkpoint
from ...learning.model_file import Arrays, Notes
from ...learning.q_model import QModel, model_from, save_q_model
from ...matches.averages import estimate
from ...matches.rules import finite_rules
from ...matches.settings import check_server
from ...soccer.errors import RegistaError
from ...soccer.records import Ints
from ..self_play import Schedule
from ..teams import Guests, team_settings
from .generations import Apprentice, placed_by
from .practice import Camp, Opponent, practise
from .report import Challenge, PositioningReport, open_report, write_report, write_team
from .state_value import FEWEST_SAMPLES, fit_state_value, no_possessions

FORMATIONS = ("4-3-3", "4-4-2")  # of the pool's teams that keep to their formation
CHAMPIONS_KEPT = 2


@dataclass(frozen=True)
class Regime:
    """Whom the learner meets, and what it must do to be promoted."""

    review: int = 10  # generations between series
    series: int = 40  # matches in each; with none, all tables are promoted
    against: Sequence[str] = ()  # more teams for the pool, as `regista match` takes them
    server: str = "builtin"
    options: Sequence[str] = ()  # the server's

    def __post_init__(self) -> None:
        if isinstance(self.against, str | Path):
            raise RegistaError("`against` is a list")
        if self.review < 1 or self.series < 0:
            raise RegistaError("--review must be at least 1, and --series at least 0")
        check_server(self.server)
        finite_rules(self.options, cup=False)

    def reviews(self, generations: int) -> list[int]:
        """After so many generations."""
        return sorted({*range(self.review, generations, self.review), generations})

    def most_matches(self, generations: int, matches: int) -> int:
        challenges = len(self.reviews(generations)) + 1  # the state value makes one
        return generations * matches + challenges * self.series


def _with_tactics(file: TeamFile, changes: dict[str, float]) -> TeamFile:
    return msgspec.structs.replace(file, tactics=msgspec.structs.replace(file.tactics, **changes))


class PositioningRun:
    """Its whole state is saved after each generation, so it can be killed at any moment."""

    def __init__(self, file: TeamFile, out: Path, schedule: Schedule, regime: Regime) -> None:
        learner = "ammql" if file.off_ball.learner == "formation" else file.off_ball.learner
        self.out, self.schedule, self.regime = out, schedule, regime
        schedule.check()
        self._guests = Guests(regime.against, schedule, regime.server)
        self.apprentice = Apprentice(Team(placed_by(file, learner)), schedule.seed)
        self.report = PositioningReport(self.apprentice.history)
        self.cells: Ints = np.zeros((ROLES, CELLS), np.int64)  # since the last review
        self._champions: list[QModel] = []
        self._possessions = no_possessions()
        self._field(self.apprentice.team.file)

    def _field(self, file: TeamFile) -> None:
        """Every team that shares the learner's settings."""
        self.apprentice.team = Team(file).with_model(self.apprentice.team.model)
        plain = placed_by(file, "formation")
        self._plain = [
            Team(msgspec.structs.replace(plain, formation=formation))
            for formation in dict.fromkeys((file.formation, *FORMATIONS))
        ]

    def _camp(self) -> Camp:
        team, regime = self.apprentice.team, self.regime
        champions = [team.with_model(model) for model in self._champions]
        pool: list[Opponent] = [*self._guests.teams, None, *self._plain, *champions]
        return Camp(team, pool, regime.server, regime.options)

    def _settings(self) -> dict[str, Any]:
        teams = team_settings(self.apprentice.team) | self._guests.settings()
        return self.schedule.settings(__file__) | asdict(self.regime) | teams

    def train(self, resume: bool = False) -> Checkpoint:
        """Gives the checkpoint, to remove once all that is wanted of the run has been written."""
        checkpoint = Checkpoint(self.out, self._settings(), resume)
        if saved := checkpoint.load():
            self._restore(*saved)
        self.schedule.count_played(
            len(self.apprentice.history) * self.schedule.matches
            + len(self.report.challenges) * self.regime.series
        )
        reviews = self.regime.reviews(self.schedule.rounds)
        for number in range(len(self.apprentice.history), self.schedule.rounds):
            self.cells *= number not in reviews
            self._play_generation(number)
            if number + 1 in reviews:
                self._review(number)
            checkpoint.save(*self._state())
        return checkpoint

    def _play_generation(self, number: int) -> None:
        practices = list(self._guests.schedule.play(number, self._camp(), practise))
        self.apprentice.learn(practices)
        self.cells += sum(practice.cells for practice in practices)
        if not self.report.state_value:
            seen = [self._possessions, *(practice.possessions for practice in practices)]
            self._possessions = np.concatenate(seen, dtype=self._possessions.dtype)

    def _challenge(self, kind: str, challenger: Team, holder: Team) -> bool:
        """A series on the built-in simulator, with seeds that no other match of the run has."""
        schedule, challenges = self.schedule, self.report.challenges
        first = schedule.seed + schedule.rounds * schedule.matches
        series = replace(schedule, matches=self.regime.series, seed=first)
        camp = Camp(challenger, [holder], options=self.regime.options)
        margins = [p.margin or 0 for p in series.play(len(challenges), camp, practise)]
        result = estimate(margins) if margins else None
        won = result is None or result.mean > 0.0
        challenges.append(Challenge(len(self.apprentice.history), kind, result, won))
        return won

    def _review(self, number: int) -> None:
        team = self.apprentice.team.with_model(self.apprentice.trained)
        holder = team.with_model(self._champions[-1]) if self._champions else self._plain[0]
        if self._challenge("tables", team, holder):
            self._champions = [*self._champions, team.model][-CHAMPIONS_KEPT:]
            notes = self.schedule.notes(number) | {"preset": team.file.off_ball.preset}
            save_q_model(self.out, team.model, team.setting, notes)
        if self.regime.series and len(self._possessions) >= FEWEST_SAMPLES:
            self._review_state_value(team)

    def _review_state_value(self, team: Team) -> None:
        """Once. If it wins, it gives the rewards from then on, and the holder's choices too."""
        fitted = self.report.state_value = fit_state_value(team.file.tactics, self._possessions)
        self._possessions, file = no_possessions(), _with_tactics(team.file, fitted)
        if self._challenge("state value", Team(file).with_model(team.model), team):
            self._field(file)

    def _state(self) -> tuple[Arrays, Notes]:
        models = [self.apprentice.team.model, *self._champions]
        arrays = {
            f"{place} {name}": array
            for place, model in enumerate(models)
            for name, array in model.arrays().items()
        }
        arrays |= {"fitness": self.apprentice.fitness, "cells": self.cells}
        notes = {"models": len(models), "report": asdict(self.report)}
        return arrays | {"possessions": self._possessions}, notes

    def _restore(self, arrays: Arrays, notes: Notes) -> None:
        apprentice, team = self.apprentice, self.apprentice.team
        model, *self._champions = (
            model_from({name: arrays[f"{place} {name}"] for name in team.model.arrays()}, elements)
            for place, elements in enumerate([team.model.elements] * notes["models"])
        )
        self.report = msgspec.convert(notes["report"], PositioningReport)
        apprentice.team, apprentice.fitness = team.with_model(model), arrays["fitness"]
        apprentice.history, self.cells = self.report.history, arrays["cells"]
        self._possessions = arrays["possessions"].astype(self._possessions.dtype)
        if self.report.promoted("state value"):
            self._field(_with_tactics(team.file, self.report.state_value))


def train_positioning(
    file: TeamFile,
    out: Path | str,
    schedule: Schedule,
    regime: Regime | None = None,
    *,
    resume: bool = False,
    folder: Path | str | None = None,
) -> PositioningReport:
    """Each promoted model is saved to `out`. `folder` gets the curves, maps and a team file."""
    run = PositioningRun(file, Path(out), schedule, regime or Regime())
    if folder:
        open_report(Path(folder))
    checkpoint = run.train(resume)
    if folder:
        write_report(run.report, run.cells, Path(folder))
        if run.report.promoted("tables"):
            write_team(run.apprentice.team.file, run.out, Path(folder))
    checkpoint.remove()
    return run.report
