"""A decision's trace, for people and for programs."""

from typing import Any

from ..soccer.geometry import Vec
from ..soccer.modes import Mode
from .mind import Mind
from .trace import Reason


def rounded(point: Vec) -> list[float]:
    return [round(float(point.real), 2), round(float(point.imag), 2)]


def reason_name(value: int) -> str:
    return Reason(value).name.lower() if value in set(Reason) else f"reason_{value}"


def describe_decision(mind: Mind) -> dict[str, Any]:
    """Positions are in the team's frame, where it attacks toward +x."""
    world, trace = mind.world, mind.why
    return {
        "player": int(world.me.number),
        "cycle": int(world.time),
        "mode": Mode(world.mode).name.lower(),
        "position": rounded(world.me.pos),
        "ball": rounded(world.ball.pos),
        "ball_velocity": rounded(world.ball.vel),
        "ball_age": int(world.ball.age),
        "reason": reason_name(trace.reason),
        "target": rounded(trace.target),
        "options": [
            {
                "reason": reason_name(option.reason),
                "target": rounded(option.target),
                "player": int(option.player) or None,
                "chance": round(float(option.chance), 3),
                "value": round(float(option.value), 4),
            }
            for option in trace.options[: trace.count]
        ],
    }


def format_decision(decision: dict[str, Any]) -> str:
    lines = [
        "Player {player}, cycle {cycle}, {mode}: {reason} toward {target}".format(**decision),
        "At {position}; ball at {ball}, moving {ball_velocity}, {ball_age} cycles old".format(
            **decision
        ),
        f"  {'option':<20}{'target':<18}{'player':>6}{'chance':>8}{'value':>10}",
    ]
    for option in decision["options"]:
        taken = all(option[key] == decision[key] for key in ("reason", "target"))
        lines.append(
            f"{'*' if taken else ' '} {option['reason']:<20}{option['target']!s:<18}"
            f"{option['player'] or '':>6}{option['chance']:>8.2f}{option['value']:>10.4f}"
        )
    return "\n".join(lines)
