"""The names of sides and play modes, and what the referee's calls mean."""

import re

from ..soccer.modes import Mode, Side
from ..soccer.percepts import Calls, Card
from ..soccer.pitch import TEAM_SIZE
from .expressions import whole

SIDES = {"l": Side.LEFT, "r": Side.RIGHT}
SIDE_LETTERS = {side: letter for letter, side in SIDES.items()}

# Only a trainer can start these, so each is played as the mode that it is most like.
_LIKE = {
    "penalty_kick": Mode.FREE_KICK,
    "foul_multiple_attack": Mode.FOUL_CHARGE,
    "foul_ballout": Mode.FOUL_CHARGE,
    "first_half_over": Mode.BEFORE_KICK_OFF,
    "pause": Mode.BEFORE_KICK_OFF,
    "human_judge": Mode.BEFORE_KICK_OFF,
}
_MODES = {mode.name.lower(): mode for mode in Mode} | _LIKE
_CALL = re.compile(r"(\w+?)(?:_([lr])(?:_(\d+))?)?")
_CARDS = {"yellow_card": Card.YELLOW, "red_card": Card.RED}
_WITHOUT_EFFECT = {
    "time_up",
    "time_up_without_a_team",
    "foul",
    "penalty_foul",
    "penalty_winner",
    "penalty_draw",
    "training",
}
_MOST_GOALS = 10**6


def mode_name(mode: int, side: int) -> str:
    """The server's name for a play mode, such as `kick_in_l`."""
    name = Mode(mode).name.lower()
    return f"{name}_{SIDE_LETTERS[Side(side)]}" if mode >= Mode.KICK_OFF else name


def _split(call: str) -> tuple[str, Side, str | None]:
    if not (match := _CALL.fullmatch(call)):
        raise ValueError(f"{call} is no referee's call")
    name, letter, figure = match.groups()
    return name, SIDES.get(letter, Side.NEITHER), figure


def parse_mode(name: str) -> tuple[Mode, Side]:
    stem, side, _ = _split(name)
    mode = _MODES.get(stem)
    if mode is None or (mode >= Mode.KICK_OFF) != (side != Side.NEITHER):
        raise ValueError(f"{name} is no play mode")
    return mode, side


def _index(side: int) -> int:
    return [Side.LEFT, Side.RIGHT].index(Side(side))


def _enter_mode(calls: Calls, mode: Mode, side: Side) -> None:
    calls.mode, calls.side = mode, side
    calls.mode_changes += 1
    calls.caught = calls.caught and mode == Mode.FREE_KICK
    if mode in (Mode.PENALTY_MISS, Mode.PENALTY_SCORE):
        calls.penalties_taken[_index(side)] += 1
        calls.penalties_scored[_index(side)] += mode == Mode.PENALTY_SCORE


def apply_call(calls: Calls, call: str) -> None:
    """Note what the referee said. Raises ValueError, with nothing changed, if it means nothing."""
    name, side, figure = _split(call)
    if name in _CARDS:
        calls.cards[_index(side) * TEAM_SIZE + whole(figure, 1, TEAM_SIZE) - 1] = _CARDS[name]
    elif name == "goal" and figure:
        calls.goals[_index(side)] = whole(figure, 0, _MOST_GOALS)
        _enter_mode(calls, Mode.GOAL, side)
    elif name == "goalie_catch_ball":
        calls.caught = True
    elif name == "penalty_onfield":
        calls.penalty_end = side
    elif name in ("half_time", "time_extended"):
        calls.halves_played += 1
    elif name not in _WITHOUT_EFFECT:
        _enter_mode(calls, *parse_mode(call))


def forget_booking(calls: Calls, side: int, number: int) -> None:
    """A substitute does not inherit a yellow card."""
    slot = _index(side) * TEAM_SIZE + number - 1
    if calls.cards[slot] == Card.YELLOW:
        calls.cards[slot] = Card.NONE
