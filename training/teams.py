"""Teams ready to play, from the names that a user gives, and what a checkpoint notes of them."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from ..agents.team import Team
from ..config.team import TeamFile
from ..config.team_file import load_team_file
from ..matches.entrants import OwnTeam, read_entrant, required_ports
from ..matches.travel import users_sources
from ..soccer.errors import RegistaError
from ..soccer.records import raw_bytes
from .self_play import Schedule


def as_team(team: Team | str | Path) -> Team:
    return team if isinstance(team, Team) else Team(load_team_file(team))


def team_choosing_by(file: TeamFile, chooser: str, **models: str | None) -> Team:
    on_ball = msgspec.structs.replace(file.on_ball, vocabulary="match", chooser=chooser, **models)
    return Team(msgspec.structs.replace(file, on_ball=on_ball))


def _digest(parts: Iterable[Any]) -> str:
    """Of bytes, or arrays of them."""
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]


def team_settings(team: Team) -> dict[str, Any]:
    """For a checkpoint: the team file, and the content of the files that it names."""
    loaded: dict[str, list[object]] = {
        "formation": [team.playbook.formation],
        "on_ball.model": [team.playbook.trees, team.playbook.pupils.trees],
        "on_ball.outlook": [team.playbook.outlook],
        "off_ball.model": [team.playbook.q_table, team.tables],
    }
    contents = {f"the content of {key}": _digest(map(raw_bytes, loaded[key])) for key in loaded}
    for reference, sources in users_sources(team).items():
        contents[f"the code of {reference}"] = _digest(content for _, content in sources)
    return msgspec.to_builtins(team.file) | contents


class Guests:
    """The `--against` teams of a trainer. Ours are loaded, and a foreign one stays a name."""

    def __init__(self, names: Sequence[str], schedule: Schedule, server: str = "builtin") -> None:
        self.names = list(map(str, names))
        entrants = [read_entrant(name) for name in self.names]
        in_process = server == "builtin" and all(isinstance(e, OwnTeam) for e in entrants)
        if schedule.ray is not None and not in_process:
            raise RegistaError("--ray needs a pool of Regista teams and the built-in server")
        self.schedule = replace(schedule, jobs=1) if required_ports(entrants) else schedule
        self.teams: list[Team | str] = [
            Team(entrant.team_file) if isinstance(entrant, OwnTeam) else name
            for name, entrant in zip(self.names, entrants, strict=True)
        ]

    def settings(self) -> dict[str, Any]:
        """For a checkpoint."""
        return {"against": self.names} | {
            f"--against {name}": team_settings(team)
            for name, team in zip(self.names, self.teams, strict=True)
            if isinstance(team, Team)
        }
