"""The text that any team's player sent, as a Command."""

from ..soccer.commands import SPEECH_LIMIT, Act, Arm, Command, View
from ..soccer.geometry import Vec
from ..soccer.pitch import TEAM_SIZE
from .expressions import Expression, parse_all, real, whole

_ACTS = {"dash", "turn", "kick", "tackle", "catch", "move"}
_ADJUSTMENTS = {"turn_neck", "change_view", "change_focus", "attentionto", "pointto", "say"}


def read_command(text: str, command: Command, team: str = "") -> bool:
    """Add a datagram to the cycle's command, and say whether it held any part of one.

    As on the server, the first body command wins. `team` is the sender's name, by which
    `attentionto` may refer to it. Raises ValueError if the text is malformed.
    """
    parts = [part for part in parse_all(text) if part and isinstance(part[0], str)]
    for part in parts:
        if part[0] in _ACTS and command.act == Act.NONE:
            _read_act(part, command)
        elif part[0] in _ADJUSTMENTS:
            _read_adjustment(part, command, team)
    return any(part[0] in _ACTS or part[0] in _ADJUSTMENTS for part in parts)


def _read_act(part: Expression, command: Command) -> None:
    match part:
        case ["dash", str(power)]:
            command.power, command.direction = real(power), 0.0
        case ["dash" | "kick", str(power), direction]:
            command.power, command.direction = real(power), real(direction)
        case ["dash", *legs] if legs:
            _read_legs(legs, command)
            return
        case ["turn" | "catch" | "tackle", direction]:
            command.direction = real(direction)
        case ["tackle", direction, "on" | "off" | "true" | "false" as foul]:
            command.direction, command.foul = real(direction), foul in ("on", "true")
        case ["move", x, y]:
            command.destination = Vec(real(x), real(y))
        case _:
            raise ValueError(f"malformed {part[0]}")
    command.act = Act[part[0].upper()]


def _read_legs(legs: Expression, command: Command) -> None:
    for leg in legs:
        match leg:
            case ["l" | "left", power, direction]:
                command.power, command.direction = real(power), real(direction)
            case ["r" | "right", power, direction]:
                command.right_power, command.right_direction = real(power), real(direction)
            case _:
                raise ValueError("malformed dash")
    command.act = Act.TWO_LEG_DASH


def _read_adjustment(part: Expression, command: Command, team: str) -> None:
    match part:
        case ["turn_neck", moment]:
            command.neck_turn = real(moment)
        case ["change_view", "narrow" | "normal" | "wide" as width, *_]:
            command.view_width = View[width.upper()]
        case ["change_focus", distance, direction]:
            command.focus_distance_change += real(distance)
            command.focus_direction_change += real(direction)
        case ["attentionto", "off"]:
            command.attention = 0
        case ["attentionto", "opp", number]:
            command.attention = TEAM_SIZE + whole(number, 1, TEAM_SIZE)
        case ["attentionto", whose, number]:
            command.attention = whole(number, 1, TEAM_SIZE) if whose in ("our", team) else 0
        case ["pointto", "off"]:
            command.arm = Arm.LOWER
        case ["pointto", distance, direction]:
            command.point_distance, command.point_direction = real(distance), real(direction)
            command.arm = Arm.POINT
        case ["say", str(words)]:
            speech = words.encode()[:SPEECH_LIMIT]
            command.speech.text[: len(speech)] = list(speech)
            command.speech.length = len(speech)
        case ["say", *_]:
            pass  # unquoted, with spaces or brackets: not in our code, so it means nothing to us
        case _:
            raise ValueError(f"malformed {part[0]}")
