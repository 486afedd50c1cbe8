"""Quick geometric hints of what could follow an option, for the trees to judge by."""

import math

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, length, unit
from ...soccer.pitch import TEAM_SIZE, THEIR_GOAL
from ..world.beliefs import World
from ..world.questions import is_known
from .options import Kind, Option, Shortlist
from .worth import place_value

AIMS = (-5.5, 0.0, 5.5)
CLOSED, OPEN = 0.12, 0.4  # lane widths at which a pass never, and nearly always, gets through
IN_RANGE = 28.0


@compiled
def lane_width(world: World, start: Vec, end: Vec) -> float:
    """The tightest squeeze on a kick: an opponent's distance from it, over the ball's way there."""
    distance, direction, width = length(end - start), unit(end - start), 1.0
    for opponent in world.opponents:
        offset = along(opponent.pos - start, direction)
        if offset.real > 0.5 and is_known(opponent):
            aside = length(offset - min(offset.real, distance))
            width = min(width, aside / (min(offset.real, distance) + 2.0))
    return width


@compiled
def _opening(world: World, point: Vec) -> float:
    distance, widest = length(THEIR_GOAL - point), 0.0
    if distance < IN_RANGE:
        for y in AIMS:
            widest = max(widest, lane_width(world, point, THEIR_GOAL + 1j * y))
    return widest * math.exp(-distance / IN_RANGE)


@compiled
def _support(world: World, tactics: Tactics, option: Option) -> float:
    best, holder = 0.0, option.receiver or world.me.number
    for i in range(TEAM_SIZE):
        mate = world.mates[i]
        if i != holder - 1 and is_known(mate) and length(mate.pos - option.target) < IN_RANGE:
            added = place_value(tactics, mate.pos + 4.0) - option.gain
            if added > best:
                free = (lane_width(world, option.target, mate.pos + 2.0) - CLOSED) / (OPEN - CLOSED)
                best = max(best, added * min(free, 1.0))
    return best


@compiled
def survey(world: World, tactics: Tactics, shortlist: Shortlist) -> None:
    for i in range(shortlist.count):
        option = shortlist.options[i]
        option.opening = option.support = 0.0
        if option.kind != Kind.SHOOT and option.kind != Kind.CLEAR:
            option.opening = _opening(world, option.target)
            option.support = _support(world, tactics, option)
