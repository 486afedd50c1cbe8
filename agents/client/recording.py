"""A recording: a folder with a team's resolved file and a transcript for each of its agents."""

import os
from pathlib import Path

from ...config.team import TeamFile
from ...config.team_file import dump_team_file
from ...soccer.errors import RegistaError
from ...soccer.modes import Side
from .transcript import SUFFIX

TEAM_FILE = "team.yaml"


def agent_name(side: int, number: int | str) -> str:
    return f"{Side(side).name.lower()}-{number}"


def transcript_path(folder: Path, agent: str) -> Path:
    return folder / f"{agent}{SUFFIX}"


def _already_used(folder: Path) -> RegistaError:
    return RegistaError(f"{folder} already holds a recording; choose another folder")


def check_unused(folder: Path) -> None:
    if any(folder.glob(f"*{SUFFIX}")):
        raise _already_used(folder)


def save_team_file(folder: Path, team_file: TeamFile) -> None:
    """Agents that were started one by one share the file, provided that they are the same team."""
    path, text = folder / TEAM_FILE, dump_team_file(team_file)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not path.exists() or not any(folder.glob(f"*{SUFFIX}")):
            partial = path.with_suffix(f".{os.getpid()}")
            partial.write_text(text, encoding="utf-8")
            partial.replace(path)
        elif path.read_text(encoding="utf-8-sig") != text:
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
