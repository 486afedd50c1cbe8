"""Every message that a client can get, taken into its percept and rules."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Generic, TypeVar

from ..soccer.compiled import bind
from ..soccer.modes import Side
from ..soccer.params import MAX_PLAYER_TYPES, Rules
from ..soccer.percepts import UNKNOWN_TYPE, CoachPercept, Percept
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import new
from .coaching import read_announced_absence, read_announced_roll, read_announced_types
from .expressions import Expression, parse_all, whole
from .parameters import read_player_param, read_player_type, read_server_param
from .referee import SIDE_LETTERS, SIDES, apply_call, forget_booking, parse_mode
from .scanner import DATAGRAM_LIMIT, code
from .senses import STALE_SPAN, Desk, Kind, read_as_coach, read_as_player

Input = TypeVar("Input", Percept, CoachPercept)

_COACHES = {Side.LEFT: "online_coach_left", Side.RIGHT: "online_coach_right"}
_FIRST_NOTICE = Kind.NOTICE.value
_LATEST = 10**9
_WELCOME = re.compile(rb"\(init [lr] (\d\d?) ")


def read_shirt(message: bytes) -> int:
    """The number that the server's reply to `init` gives a player, or 0 for any other message."""
    match = _WELCOME.match(message)
    return int(match[1]) if match else 0


class Inbox(Generic[Input]):
    """Receive a datagram into `buffer` and call `read`, or hand its bytes to `feed`."""

    def __init__(self, reader: Callable[..., int], percept: Input, rules: Rules, team: str) -> None:
        self.percept: Input = percept
        self.rules = rules
        self.joined = False
        self.time_up = False  # said just before `time_over`, and enough if that is lost
        self.unreadable = 0
        self.complaints: Counter[str] = Counter()  # the server's warnings and errors
        self.notice: Expression = []  # the latest of the rare messages
        self._last_call_time = 0
        self._desk = new(Desk)
        self._read_frequent = bind(reader, self._desk, percept)
        self.buffer = self._desk.text.chars[:DATAGRAM_LIMIT].data
        self.name_team(team)

    def name_team(self, team: str) -> None:
        """Players of this name are on `percept.side`, and all others on the other one."""
        self._desk.team = code(team)

    def feed(self, message: bytes) -> int:
        size = min(len(message), DATAGRAM_LIMIT)
        self.buffer[:size] = message[:size]
        return self.read(size)

    def read(self, size: int) -> int:
        """Take in the message in `buffer`, and give its Kind."""
        kind: int = self._read_frequent(size)
        if kind < _FIRST_NOTICE:
            return kind
        if kind == Kind.NOTICE and self._read_notice(size):
            return kind
        self.unreadable += 1
        return Kind.UNREADABLE

    def _read_notice(self, size: int) -> bool:
        try:
            [notice] = parse_all(bytes(self.buffer[:size]).partition(b"\0")[0].decode())
            self._apply(notice)
        except ValueError:
            return False
        self.notice = notice
        return True

    def _apply(self, notice: Expression) -> None:
        match notice:
            case ["hear", at, "referee", str(call), *_] | ["hear", "referee", at, str(call), *_]:
                self._hear_referee(whole(at, 0, _LATEST), call)
            case ["server_param", *pairs]:
                read_server_param(self.rules, pairs)
            case ["player_param", *pairs]:
                read_player_param(self.rules, pairs)
            case ["player_type", *pairs]:
                read_player_type(self.rules, pairs)
            case ["change_player_type", number]:
                self._change_opponent(whole(number, 1, TEAM_SIZE))
            case ["change_player_type", number, kind]:
                shirt = whole(number, 1, TEAM_SIZE)
                self.percept.our_types[shirt - 1] = whole(kind, 0, MAX_PLAYER_TYPES - 1)
                forget_booking(self.percept.calls, self._side(), shirt)
            case ["warning" | "error", *_] if all(isinstance(word, str) for word in notice):
                self.complaints[" ".join(notice)] += 1
            case ["change_player_type", _, _, _] | ["ok" | "score" | "clang" | "hear", _, *_]:
                pass
            case _:
                raise ValueError("unknown message")

    def _hear_referee(self, time: int, call: str) -> None:
        """A call that a later one has overtaken still counts for the score and the cards."""
        calls = self.percept.calls
        current = calls.mode, calls.side, calls.mode_changes, calls.caught
        apply_call(calls, call)
        if 0 < self._last_call_time - time <= STALE_SPAN:
            calls.mode, calls.side, calls.mode_changes, calls.caught = current
        else:
            self._last_call_time = time
        self.time_up |= call == "time_up"

    def _side(self) -> Side:
        """A trainer has no side, and looks on as the left team."""
        return Side(self.percept.side) or Side.LEFT

    def _change_opponent(self, number: int) -> None:
        forget_booking(self.percept.calls, -self._side(), number)


class PlayerInbox(Inbox[Percept]):
    def __init__(self, percept: Percept, rules: Rules, team: str, goalie: bool = False) -> None:
        super().__init__(read_as_player, percept, rules, team)
        self.goalie = goalie
        self.hears_coach = False  # the server has agreed on a language

    def _apply(self, notice: Expression) -> None:
        percept = self.percept
        match notice:
            case ["init", "l" | "r" as side, number, str(mode)] if not self.joined:
                self._join(SIDES[side], whole(number, 1, TEAM_SIZE), mode)
            case ["reconnect", "l" | "r" as side, str(mode)] if not self.joined:
                self._join(SIDES[side], percept.number, mode)
            case ["ok", "gaussian_see"]:
                percept.gaussian = True
            case ["ok", "clang", _]:
                self.hears_coach = True
            case ["player_type", *pairs]:
                super()._apply(notice)
                # No message gives the server's version, but this field came with two-leg dashes.
                percept.two_legs = any(name == "dist_noise_rate" for name, _ in pairs)
            case ["change_player_type", side, number, "goalie"]:
                if side == SIDE_LETTERS[self._side()]:
                    percept.goalie_number = whole(number, 1, TEAM_SIZE)
            case ["hear", _, sender, ["freeform", str(text)]] if sender == _COACHES[self._side()]:
                self._hear_freeform(text)
            case ["hear", _, sender, list(advice)] if sender == _COACHES[self._side()]:
                for shirt in read_announced_absence(advice):
                    self._note_teammate(shirt, UNKNOWN_TYPE)
            case _:
                super()._apply(notice)

    def _hear_freeform(self, text: str) -> None:
        if types := read_announced_types(text):
            self.percept.their_types[:] = types
        elif roll := read_announced_roll(text):
            self.percept.goalie_number = roll[0] or self.percept.goalie_number
            for shirt, kind in enumerate(roll[1], start=1):
                self._note_teammate(shirt, kind)

    def _note_teammate(self, shirt: int, kind: int) -> None:
        """Among our own types, UNKNOWN_TYPE marks one who is absent; the listener never is."""
        if kind != UNKNOWN_TYPE or shirt != self.percept.number:
            self.percept.our_types[shirt - 1] = kind

    def _join(self, side: Side, number: int, mode: str) -> None:
        self.percept.calls.mode, self.percept.calls.side = parse_mode(mode)
        self.percept.side, self.percept.number = side, number
        self.percept.goalie_number = number if self.goalie else 0 if number == 1 else 1
        self.joined = True

    def _change_opponent(self, number: int) -> None:
        super()._change_opponent(number)
        self.percept.their_types[number - 1] = UNKNOWN_TYPE


class CoachInbox(Inbox[CoachPercept]):
    """For an online coach or a trainer."""

    def __init__(self, percept: CoachPercept, rules: Rules, team: str = "") -> None:
        super().__init__(read_as_coach, percept, rules, team)
        self.team_names: dict[Side, str] = {}

    def _apply(self, notice: Expression) -> None:
        match notice:
            case ["init", "l" | "r" as side, "ok"] if not self.joined:
                self.percept.side, self.joined = SIDES[side], True
            case ["init", "ok"] if not self.joined:
                self.percept.side, self.joined = Side.LEFT, True
            case ["ok", "change_player_type", number, kind] if kind != "goalie":
                super()._apply(["change_player_type", number, kind])  # that notice may be lost
            case ["ok", "team_names", *teams]:
                self.team_names = dict(map(_read_team_name, teams))
            case _:
                super()._apply(notice)

    def _change_opponent(self, number: int) -> None:
        super()._change_opponent(number)
        self.percept.their_changes[number - 1] += 1


def _read_team_name(team: Expression) -> tuple[Side, str]:
    match team:
        case ["team", "l" | "r" as side, str(name)]:
            return SIDES[side], name
    raise ValueError(f"{team} does not name a team")
