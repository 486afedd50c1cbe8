"""A recording: a folder with a team's resolved file and a transcript for each of its agents."""

from itertools import count
from pathlib import Path

from ...config.team import TeamFile
from ...config.team_file import dump_team_file
from ...soccer.errors import RegistaError
from ...soccer.files import read_text, write_text
from ...soccer.modes import Side
from .transcript import SUFFIX

TEAM_FILE = "team.yaml"

_HEADING = "# The team of this recording, with every setting resolved.\n"


def agent_name(side: int, number: int | str) -> str:
    return f"{Side(side).name.lower()}-{number}"


def transcript_path(folder: Path, agent: str) -> Path:
    return folder / f"{agent}{SUFFIX}"


def unused_transcript_path(folder: Path, agent: str) -> Path:
    """For a player who has come back: left-7.2.transcript.gz, and so on."""
    names = (agent if life == 1 else f"{agent}.{life}" for life in count(1))
    return next(path for name in names if not (path := transcript_path(folder, name)).exists())


def _is_ours(team_file: Path) -> bool:
    """A user's own team file has the same name, and must never be taken for a recording's."""
    return read_text(team_file).startswith(_HEADING)


def _is_abandoned(folder: Path) -> bool:
    return _is_ours(folder / TEAM_FILE) and not any(folder.glob(f"*{SUFFIX}"))


def _already_used(folder: Path) -> RegistaError:
    return RegistaError(f"{folder} already holds a recording; choose another folder")


def check_unused(folder: Path) -> None:
    if any(folder.glob(f"*{SUFFIX}")):
        raise _already_used(folder)


def save_team_file(folder: Path, team_file: TeamFile) -> None:
    """Agents that were started one by one share the file, provided that they are the same team."""
    path, text = folder / TEAM_FILE, _HEADING + dump_team_file(team_file)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not path.exists() or _is_abandoned(folder):
            write_text(path, text)
        elif not _is_ours(path):
            raise RegistaError(
                f"recording to {folder} would overwrite {path}; choose another folder"
            )
        elif read_text(path) != text:
            raise _already_used(folder)
    except OSError as error:
        raise RegistaError(f"cannot record to {folder}: {error.strerror}") from error


def find_transcript(record: Path, player: int | None) -> Path:
    """`record` is a recording, or one transcript."""
    if not record.is_dir():
        return record
    if player is None:
        raise RegistaError(f"{record} is a whole team's recording; say which player")
    paths = [transcript_path(record, agent_name(side, player)) for side in (Side.LEFT, Side.RIGHT)]
    found = [path for path in paths if path.exists()]
    if len(found) != 1:
        problem = "both sides' transcripts; name the file" if found else "no transcript"
        raise RegistaError(f"for player {player}, {record} has {problem}")
    return found[0]
