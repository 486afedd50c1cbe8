"""Quick hints of what could follow an option, for the trees to judge by."""

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, clamp, length, unit
from ...soccer.pitch import TEAM_SIZE, THEIR_GOAL, on_pitch
from ..world.beliefs import World
from ..world.questions import is_known
from .options import Kind, Option, Shortlist
from .risk import shot_chance
from .worth import free_run, possession_value

SHOT_AIMS = (-6.0, -4.5, 0.0, 4.5, 6.0)
FIRST_TIME_SPEED = 2.5
PASS_PACE = 2.5  # metres a cycle
LEADS = (0.0, 5.0)  # metres ahead of a teammate
SHORTEST_PASS, LONGEST_PASS = 4.0, 32.0  # metres, of one that could follow
CLOSED, OPEN = 0.12, 0.4  # lane widths at which a pass never, and nearly always, gets through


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
def lane_chance(world: World, start: Vec, end: Vec) -> float:
    """From 0 for a pass that never gets there to 1 for one that nearly always does."""
    if length(end - start) < SHORTEST_PASS:
        return 0.0
    return clamp((lane_width(world, start, end) - CLOSED) / (OPEN - CLOSED), 0.0, 1.0)


@compiled
def next_delay(tactics: Tactics, option: Option) -> float:
    """By the time of the next kick, opponents will have shifted some way toward it."""
    return tactics.reaction_cycles - min(0.15 * option.cycles, 1.5)


@compiled
def best_shot(world: World, tactics: Tactics, start: Vec, delay: float) -> float:
    """What a first-time shot from there is worth."""
    best = 0.0
    if length(THEIR_GOAL - start) < tactics.shot_range:
        for y in SHOT_AIMS:
            best = max(best, shot_chance(world, tactics, start, y, FIRST_TIME_SPEED, delay)[0])
    return best * tactics.shot_value


@compiled
def _support(world: World, tactics: Tactics, option: Option) -> float:
    best, holder, start = 0.0, option.receiver or world.me.number, option.target
    line = max(world.offside_line, start.real)
    for i in range(TEAM_SIZE):
        mate = world.mates[i]
        if i == holder - 1 or not is_known(mate) or mate.goalie or mate.pos.real > line:
            continue
        for lead in LEADS:
            point = mate.pos + lead
            distance = length(point - start)
            if distance < LONGEST_PASS and on_pitch(point, 2.0):
                run = free_run(world, point, max(distance / PASS_PACE, lead + 1.0))
                gain = possession_value(tactics, point, run)
                if gain > option.gain + best:
                    best = max(best, gain * lane_chance(world, start, point) - option.gain)
    return best


@compiled
def survey(world: World, tactics: Tactics, shortlist: Shortlist) -> None:
    for i in range(shortlist.count):
        option = shortlist.options[i]
        option.opening = option.support = 0.0
        if option.kind != Kind.SHOOT and option.kind != Kind.CLEAR:
            shot = best_shot(world, tactics, option.target, next_delay(tactics, option))
            option.opening = max(0.0, shot - option.gain)
            option.support = _support(world, tactics, option)
