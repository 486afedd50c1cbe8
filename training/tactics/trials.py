"""One match of a candidate: the starting team with some of its dials turned."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from ...agents.team import Team
from ...config.team import TeamFile
from ...config.team_file import dump_team_file
from ...formations.draft import Draft
from ...formations.lines import reshape
from ...formations.yaml_format import format_draft
from ...matches.builtin import play_builtin
from ...matches.rules import finite_rules
from ...matches.series import play_match
from ...matches.settings import MatchSettings
from ...soccer.files import write_text
from ...soccer.modes import Side
from ..reports import FORMATION_FILE, TEAM_FILE
from .dials import Values, settings_in, shifts_in

HEADING = "# Tuned by `regista train tactics`.\n"


class Trial(NamedTuple):
    values: Values  # with none, the starting team plays
    opponent: int | None  # a place in the pool, or else the starting team
    side: Side
    seed: int


@dataclass(frozen=True)
class TrainingGround:
    """What all the matches of a run share."""

    team: Team
    draft: Draft  # of its formation
    pool: Sequence[Team | str]
    options: Sequence[str] = ()  # the server's

    def _file(self, values: Values) -> TeamFile:
        file = self.team.file
        return replace(file, tactics=replace(file.tactics, **settings_in(values)))

    def candidate(self, values: Values) -> Team:
        """Settings and formation are data in the playbook, so nothing is loaded or compiled."""
        team = self.team.with_model(self.team.model)
        team.file = self._file(values)
        for name, value in settings_in(values).items():
            setattr(team.playbook.tactics, name, value)
        if shifts := shifts_in(values):
            team.playbook.formation = reshape(self.draft, shifts).build()
        return team

    def write_candidate(self, values: Values, folder: Path, remark: str = "") -> Path:
        """Gives its team file, which names the formation beside it."""
        formation = format_draft(reshape(self.draft, shifts_in(values)))
        write_text(folder / FORMATION_FILE, HEADING + formation)
        file = replace(self._file(values), formation=FORMATION_FILE)
        write_text(folder / TEAM_FILE, HEADING + remark + dump_team_file(file))
        return folder / TEAM_FILE


def _over_udp(ground: TrainingGround, trial: Trial, opponent: str) -> tuple[int, int]:
    with TemporaryDirectory() as name:
        ours = str(ground.write_candidate(trial.values, Path(name)))
        left, right = (ours, opponent)[:: trial.side]
        settings = MatchSettings(seed=trial.seed, out=Path(name, "match"), options=ground.options)
        game = play_match(left, right, settings).games[0]
    return game.left, game.right


def play_trial(ground: TrainingGround, trial: Trial) -> int:
    """The candidate's goal difference."""
    opponent = ground.team if trial.opponent is None else ground.pool[trial.opponent]
    if isinstance(opponent, str):
        goals = _over_udp(ground, trial, opponent)
    else:
        left, right = (ground.candidate(trial.values), opponent)[:: trial.side]
        goals = play_builtin(left, right, trial.seed, finite_rules(ground.options, cup=False)).goals
    return (goals[0] - goals[1]) * trial.side
