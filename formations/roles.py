"""Our roles for the players of another team's formation."""

import re

from ..soccer.geometry import Vec
from .formation import Role

WIDE = 12.0  # metres from the axis, with the ball on the centre spot

# The first pattern that is found in the name decides.
_NAMES = {
    r"goal": Role.GOALIE,
    r"(side|wing|full|left|right)back": Role.SIDE_BACK,
    r"back|sweeper|stopper": Role.CENTRE_BACK,
    r"defensive(half|mid)": Role.DEFENSIVE_MID,
    r"half|mid": Role.MIDFIELDER,
    r"sideforward|wing": Role.WINGER,
    r"cent(er|re)forward|striker": Role.STRIKER,
}


def _by_name(name: str) -> Role | None:
    letters = re.sub(r"[^a-z]", "", name.lower())
    return next((role for pattern, role in _NAMES.items() if re.search(pattern, letters)), None)


def _by_place(home: Vec, back: float, front: float) -> Role:
    depth, wide = (home.real - back) / max(front - back, 1.0), abs(home.imag) > WIDE
    if depth < 0.25:
        return Role.SIDE_BACK if wide else Role.CENTRE_BACK
    if depth < 0.8:
        return Role.DEFENSIVE_MID if depth < 0.5 and not wide else Role.MIDFIELDER
    return Role.WINGER if wide else Role.STRIKER


def infer_roles(names: list[str], homes: list[Vec]) -> list[Role]:
    """By name where it tells, else by where the player stands. There is always one goalie."""
    named = [_by_name(name) for name in names]
    goalie = min(range(len(names)), key=lambda i: (named[i] != Role.GOALIE, homes[i].real))
    depths = [home.real for i, home in enumerate(homes) if i != goalie]
    roles = [
        _by_place(home, min(depths), max(depths)) if role is None or role == Role.GOALIE else role
        for role, home in zip(named, homes, strict=True)
    ]
    roles[goalie] = Role.GOALIE
    return roles
