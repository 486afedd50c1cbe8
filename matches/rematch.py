"""A note beside the log of a game played in process, from which it can be played again."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from ..agents.team import Team
from ..config.team_file import dump_team_file, load_team_file
from ..soccer.errors import RegistaError
from .rules import rules_from_options
from .seated import SeatedMatch

NOTE = "replay.json"
_ENDS = ("replay-left.yaml", "replay-right.yaml")


class _Note(msgspec.Struct):
    seed: int
    options: Sequence[str]
    cup: bool


def note_rematch(
    folder: Path, teams: Sequence[Team], seed: int, options: Sequence[str], cup: bool
) -> None:
    """`teams` are by the end that they played."""
    (folder / NOTE).write_bytes(msgspec.json.encode(_Note(seed, options, cup)))
    for name, team in zip(_ENDS, teams, strict=True):
        (folder / name).write_text(dump_team_file(team.file), encoding="utf-8")


def found_team(path: Path) -> Team:
    """A team file that lay beside a log. Opening somebody's log must not run their code."""
    file = load_team_file(path)
    if file.users_code():
        raise RegistaError(
            f"{path} names code of its own, which a log does not run unasked: watch with "
            "--left, --right and --seed, or with --record"
        )
    return Team(file)


def rematch(folder: Path) -> SeatedMatch:
    try:
        note = msgspec.json.decode((folder / NOTE).read_bytes(), type=_Note)
    except (OSError, msgspec.DecodeError) as error:
        raise RegistaError(f"{folder / NOTE}: {error}") from None
    left, right = (found_team(folder / name) for name in _ENDS)
    rules = rules_from_options(note.options, cup=note.cup)
    return SeatedMatch(left, right, note.seed, rules, {})
