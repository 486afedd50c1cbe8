"""A note beside the log of a game played in process, from which it can be played again."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec

from ..agents.team import Team
from ..config.team_file import dump_team_file, load_team_file
from ..protocol.options import read_options
from ..soccer.errors import RegistaError
from ..soccer.files import read_text
from ..soccer.params import Rules
from .rules import rules_from_options
from .seated import SeatedMatch

NOTE = "replay.json"
_ENDS = ("replay-left.yaml", "replay-right.yaml")


class _Note(msgspec.Struct):
    seed: Annotated[int, msgspec.Meta(ge=0)]
    options: Sequence[Annotated[str, msgspec.Meta(pattern=r"^\w+::")]]  # never a file to include
    cup: bool


def note_rematch(
    folder: Path, teams: Sequence[Team], seed: int, options: Sequence[str], cup: bool
) -> None:
    """`teams` are by the end that they played."""
    # With each `include=` written out, since its file may change or be far from the log.
    settings = [f"{option.key}={option.value}" for option in read_options(options)]
    (folder / NOTE).write_bytes(msgspec.json.encode(_Note(seed, settings, cup)))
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


def read_note(path: Path) -> tuple[int, Rules]:
    """The game's seed and rules."""
    text = read_text(path)
    try:
        note = msgspec.json.decode(text, type=_Note)
        return note.seed, rules_from_options(note.options, cup=note.cup)
    except (msgspec.DecodeError, RecursionError, RegistaError) as error:
        raise RegistaError(f"{path}: {error}") from None


def rematch(folder: Path) -> SeatedMatch:
    seed, rules = read_note(folder / NOTE)
    left, right = (found_team(folder / name) for name in _ENDS)
    return SeatedMatch(left, right, seed, rules, {})
