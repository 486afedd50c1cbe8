"""What an online coach or a trainer sends. Each text is a datagram of its own."""

from collections.abc import Iterable

from ..soccer.commands import KEEP, CoachOrders
from ..soccer.geometry import Vec
from ..soccer.params import MAX_PLAYER_TYPES
from ..soccer.percepts import UNKNOWN_TYPE
from ..soccer.pitch import TEAM_SIZE
from .expressions import Expression, whole
from .referee import mode_name

GOALIE = -2  # in place of a new type: this player is to keep goal

_TYPES_HEADING, _ROLL_HEADING = "types", "roll"
_UNKNOWN = "-"
ANNOUNCEMENT_LENGTH = len(_TYPES_HEADING) + TEAM_SIZE * len(" 17")  # at most


def _announce(heading: str, types: Iterable[int]) -> str:
    words = (_UNKNOWN if kind == UNKNOWN_TYPE else str(kind) for kind in types)
    return f'(say (freeform "{heading} {" ".join(words)}"))'


def _read_types(words: list[str]) -> list[int]:
    return [UNKNOWN_TYPE if w == _UNKNOWN else whole(w, 0, MAX_PLAYER_TYPES - 1) for w in words]


def announce_types(types: Iterable[int]) -> str:
    return _announce(_TYPES_HEADING, types)


def read_announced_types(freeform: str) -> list[int] | None:
    """The opponents' types, if that is what our coach's free text is about."""
    heading, *words = freeform.split(" ")
    if heading != _TYPES_HEADING or len(words) != TEAM_SIZE:
        return None
    return _read_types(words)


def announce_roll(goalie: int, types: Iterable[int]) -> str:
    """Our goalie's number, or 0, and our own types, with UNKNOWN_TYPE for an absent player."""
    return _announce(f"{_ROLL_HEADING} {goalie}", types)


def read_announced_roll(freeform: str) -> tuple[int, list[int]] | None:
    heading, *words = freeform.split(" ")
    if heading != _ROLL_HEADING or len(words) != 1 + TEAM_SIZE:
        return None
    return whole(words[0], 0, TEAM_SIZE), _read_types(words[1:])


def announce_absence(kind: str, numbers: Iterable[int]) -> str:
    """Free text is barred in play, so this is a directive: nobody is to pass to these players."""
    shirts = " ".join(map(str, numbers))
    return f"(say ({kind} (6000 (true) (dont our {{0}} (pass {{{shirts}}})))))"


def read_announced_absence(advice: Expression) -> list[int]:
    match advice:
        case ["info" | "advice", [_, _, ["dont", "our", *_, ["pass", *words]]]]:
            shirts = " ".join(map(str, words)).strip("{ }").split()
            return [whole(shirt, 1, TEAM_SIZE) for shirt in shirts]
    return []


def order_texts(orders: CoachOrders) -> list[str]:
    changes = enumerate(orders.new_types, start=1)
    texts = [
        f"(change_player_type {number} {'goalie' if kind == GOALIE else kind})"
        for number, kind in changes
        if kind != KEEP
    ]
    return [*texts, announce_types(orders.opponent_types)] if orders.announce else texts


def _pair(v: Vec) -> str:
    return f"{v.real:.4f} {v.imag:.4f}"


def move_ball(pos: Vec, vel: Vec) -> str:
    return f"(move (ball) {_pair(pos)} 0 {_pair(vel)})"


def move_player(team: str, number: int, pos: Vec, body: float, vel: Vec) -> str:
    return f"(move (player {team} {number}) {_pair(pos)} {body:.3f} {_pair(vel)})"


def change_mode(mode: int, side: int) -> str:
    return f"(change_mode {mode_name(mode, side)})"


def change_player_type(team: str, number: int, kind: int) -> str:
    return f"(change_player_type {team} {number} {kind})"
