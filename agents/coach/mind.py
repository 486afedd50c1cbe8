"""What the coach remembers."""

from typing import Annotated

from ...soccer.params import MAX_PLAYER_TYPES
from ...soccer.percepts import UNKNOWN_TYPE, Snapshot
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import Ints
from .scouting import Dossier, Legs

# An order is refused if play resumes before it arrives.
SAFE_CYCLES = 15  # into a stoppage; the shortest lasts 30


class CoachMind:
    before: Snapshot  # of the last cycle
    mode_changes: int
    mode_age: int
    has_line_up: bool
    kicked_off: bool
    line_up: Annotated[Ints, TEAM_SIZE]  # the types still to be asked for, or KEEP
    uses: Annotated[Ints, MAX_PLAYER_TYPES]
    substitutions: int
    replacements: Annotated[list[int], TEAM_SIZE]
    legs: Annotated[list[Legs], TEAM_SIZE]
    dossiers: Annotated[list[Dossier], TEAM_SIZE]
    announced: Annotated[list[int], TEAM_SIZE] = UNKNOWN_TYPE  # type: ignore[assignment]
    announcements: int
