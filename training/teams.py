"""Teams ready to play, from the names that a user gives."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..agents.team import Team
from ..config.team_file import load_team_file
from ..matches.entrants import OwnTeam, read_entrant, required_ports
from ..soccer.errors import RegistaError
from .self_play import Schedule, team_settings


def as_team(team: Team | str | Path) -> Team:
    return team if isinstance(team, Team) else Team(load_team_file(team))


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
        return {
            f"--against {name}": team_settings(team)
            for name, team in zip(self.names, self.teams, strict=True)
            if isinstance(team, Team)
        }
