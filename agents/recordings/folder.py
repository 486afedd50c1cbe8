"""A recording: a folder with a team's resolved file and a transcript for each of its agents."""

from collections.abc import Iterator
from itertools import count, takewhile
from operator import countOf
from pathlib import Path

from ...config.team import TeamFile
from ...config.team_file import dump_team_file
from ...soccer.errors import RegistaError
from ...soccer.files import read_text, write_text
from ...soccer.modes import Side
from .transcript import SUFFIX, read_times

TEAM_FILE = "team.yaml"

_HEADING = "# The team of this recording, with every setting resolved.\n"


def agent_name(side: int, number: int | str) -> str:
    return f"{Side(side).name.lower()}-{number}"


def transcript_path(folder: Path, agent: str) -> Path:
    return folder / f"{agent}{SUFFIX}"


def _lives(folder: Path, agent: str) -> Iterator[Path]:
    """A player who has come back has left-7.2.transcript.gz, and so on."""
    return (transcript_path(folder, agent if life == 1 else f"{agent}.{life}") for life in count(1))


def unused_transcript_path(folder: Path, agent: str) -> Path:
    return next(path for path in _lives(folder, agent) if not path.exists())


def transcript_at(folder: Path, agent: str, cycle: int, stopped: int) -> tuple[Path, int]:
    """The one that holds a decision, and `stopped` as counted in it. The agent must have one."""
    path, *returns = takewhile(Path.exists, _lives(folder, agent))
    for later in returns:
        start = next(read_times(later), None)
        if start is None or start > cycle:
            continue
        # He may have left and come back while the clock stood still.
        earlier = countOf(read_times(path), cycle) if start == cycle else 0
        if stopped < earlier:
            break
        path, stopped = later, stopped - earlier
    return path, stopped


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


def find_transcript(record: Path, player: int | None, cycle: int, stopped: int) -> tuple[Path, int]:
    """As `transcript_at`, where `record` is a recording or one transcript."""
    if not record.is_dir():
        return record, stopped
    if player is None:
        raise RegistaError(f"{record} is a whole team's recording; say which player")
    agents = [agent_name(side, player) for side in (Side.LEFT, Side.RIGHT)]
    found = [agent for agent in agents if transcript_path(record, agent).exists()]
    if len(found) != 1:
        problem = "both sides' transcripts; name the file" if found else "no transcript"
        raise RegistaError(f"for player {player}, {record} has {problem}")
    return transcript_at(record, found[0], cycle, stopped)
