"""The teams that a match can field, and how each kind is started."""

import re
import shlex
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..config.team import TeamFile
from ..config.team_file import SHIPPED_TEAMS, dump_team_file, load_team_file
from ..soccer.errors import RegistaError
from .bundle import layout
from .processes import PYTHON
from .rcssserver import HOST, Ports

LONGEST_NAME = 15
TOURNAMENT_PORTS = Ports(6000, 6001, 6002)

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PLACEHOLDERS = ("host", "port", "coach_port", "name")
_PLAIN_FOLDERS = ("src", "bin", "build", "scripts", "")


class Place(NamedTuple):
    """Where a team is to play one game."""

    name: str
    ports: Ports
    files: Path  # the stem of the team's files in the game's folder
    record: bool

    @property
    def report(self) -> Path:
        return self.files.with_suffix(".report.json")


class Launch(NamedTuple):
    command: list[str]
    folder: Path | None = None


@dataclass(frozen=True)
class OwnTeam:
    name: str
    team_file: TeamFile

    def launches(self, place: Place) -> list[Launch]:
        copy = place.files.with_suffix(".yaml")
        copy.write_text(dump_team_file(self.team_file), encoding="utf-8")
        options = {
            "team": copy,
            "name": place.name,
            "host": HOST,
            "port": place.ports.player,
            "coach-port": place.ports.coach,
            "report": place.report,
        }
        if place.record:
            options["record"] = place.files
        arguments = [f"--{key}={value}" for key, value in options.items()]
        return [Launch([*PYTHON, "-m", "regista.cli", "team", *arguments])]


@dataclass(frozen=True)
class CommandTeam:
    """One command starts all twelve."""

    name: str
    template: Launch

    def launches(self, place: Place) -> list[Launch]:
        values = (HOST, place.ports.player, place.ports.coach, place.name)
        filled = dict(zip(_PLACEHOLDERS, map(str, values), strict=True))
        command = [_PLACEHOLDER.sub(lambda m: filled[m[1]], word) for word in self.template.command]
        return [Launch(command, self.template.folder)]


@dataclass(frozen=True)
class TournamentTeam:
    """`start HOST BASEDIR NUM` starts one agent, under the team's own name, on the usual ports."""

    name: str
    folder: Path

    def launches(self, place: Place) -> list[Launch]:
        return _starts(self.folder)


@dataclass(frozen=True)
class BundledTeam:
    """A tournament folder from `regista bundle`, which can be given other ports and a name."""

    name: str
    folder: Path

    def launches(self, place: Place) -> list[Launch]:
        return _starts(
            self.folder,
            "env",
            f"{layout.PORT_VARIABLE}={place.ports.player}",
            f"{layout.COACH_PORT_VARIABLE}={place.ports.coach}",
            f"{layout.NAME_VARIABLE}={place.name}",
        )


Entrant = OwnTeam | CommandTeam | TournamentTeam | BundledTeam


def _starts(folder: Path, *wrapper: str) -> list[Launch]:
    start = [*wrapper, str(folder / "start"), HOST, str(folder)]
    return [Launch([*start, str(number)], folder) for number in range(1, 13)]


def read_entrant(given: str, overrides: Sequence[str] = ()) -> Entrant:
    """From a shipped name, a team file, a start command or a tournament folder."""
    if _PLACEHOLDER.search(given):
        return _command_team(given)
    if given not in SHIPPED_TEAMS:
        if Path(given).expanduser().is_dir():
            return _tournament_team(Path(given).expanduser().resolve())
        if given.endswith((".tar.gz", ".tgz")):
            raise RegistaError(f"{given} is an archive: unpack it, and give the folder inside")
        if _looks_like_a_command(given):
            return _command_team(given)
    team_file = load_team_file(given, overrides)
    return OwnTeam(team_file.name, team_file)


def required_ports(entrants: Iterable[Entrant]) -> Ports | None:
    """None if any will do. Otherwise, no two of their games can be played at once."""
    return TOURNAMENT_PORTS if any(isinstance(e, TournamentTeam) for e in entrants) else None


def distinct_names(first: str, second: str) -> tuple[str, str]:
    """The server tells teams apart by name."""
    if first != second:
        return first, second
    return f"{first[: LONGEST_NAME - 2]}_A", f"{first[: LONGEST_NAME - 2]}_B"


def _looks_like_a_command(given: str) -> bool:
    if given.lower().endswith((".yaml", ".yml")) or not given.strip():
        return False
    return "/" in given and shutil.which(given.split()[0]) is not None


def _command_team(given: str) -> CommandTeam:
    used = _PLACEHOLDER.findall(given)
    if unknown := [word for word in used if word not in _PLACEHOLDERS]:
        raise RegistaError(
            f"{{{unknown[0]}}} in a start command: use {{host}}, {{port}}, {{coach_port}}, {{name}}"
        )
    if "port" not in used:
        raise RegistaError(f"the start command {given!r} needs {{port}}, to find its server")
    try:
        word, *arguments = shlex.split(given)
    except ValueError as error:
        raise RegistaError(f"the start command {given!r}: {error}") from None
    found = shutil.which(Path(word).expanduser())
    if found is None:
        raise RegistaError(f"the start command's {word} is not a program that can be run")
    program = Path(found).absolute()
    if "/" not in word:
        return CommandTeam(_team_name(word), Launch([found, *arguments]))
    # Start scripts expect to run in their own folder.
    return CommandTeam(_name_of(program.parent), Launch([str(program), *arguments], program.parent))


def _tournament_team(folder: Path) -> TournamentTeam | BundledTeam:
    if shutil.which(folder / "start") is None:
        raise RegistaError(
            f"{folder} has no executable `start`; for another script, give a start command "
            "such as 'DIR/start.sh -h {host} -p {port} -P {coach_port} -t {name}'"
        )
    kind = BundledTeam if (folder / layout.INTERPRETER).is_file() else TournamentTeam
    return kind(_name_of(folder), folder)


def _name_of(folder: Path) -> str:
    telling = (part for part in reversed(folder.resolve().parts) if part not in _PLAIN_FOLDERS)
    return _team_name(next(telling))


def _team_name(word: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "", word).lstrip("-")[:LONGEST_NAME] or "Guest"
