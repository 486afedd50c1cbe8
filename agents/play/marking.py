"""Who marks whom. Each player works out the whole assignment, so they mostly agree."""

from ...formations.formation import Role
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, clamp, length, unit
from ...soccer.pitch import OUR_GOAL, TEAM_SIZE
from ..mind import Mind, Playbook
from ..world.beliefs import Player, World
from ..world.questions import is_known

TIGHT_ZONE = -33.0  # behind this x there is no room to run into, so backs leave their line
STALE_THREAT = 15  # cycles after which an unseen opponent is left unmarked
THREAT_RANGE = 40.0  # metres from the ball, likewise
HARMLESS = 1e9


@compiled
def is_back(playbook: Playbook, index: int) -> bool:
    return playbook.formation.roles[index] in (Role.CENTRE_BACK, Role.SIDE_BACK)


@compiled
def marking_spot(mind: Mind, playbook: Playbook, marker: int, opponent: Player) -> Vec:
    pos, home = opponent.pos + opponent.vel * 2.0, mind.homes[marker]
    to_ball, to_goal = unit(mind.world.race.focus - pos), unit(OUR_GOAL - pos)
    gap = playbook.tactics.marking_gap
    if not is_back(playbook, marker) or (pos.real < TIGHT_ZONE and home.real < TIGHT_ZONE):
        return pos + unit(to_ball + to_goal * 0.7) * gap
    # Backs hold the line, and only slide along it to be in the way of a run.
    x = clamp(pos.real - 2.5 * gap, home.real - 3.0, home.real + 1.5)
    return Vec(x, pos.imag + (to_ball.imag + to_goal.imag) * 0.7 * gap)


@compiled
def _safety(world: World, opponent: Player) -> float:
    from_ball = length(opponent.pos - world.race.focus)
    stale = not is_known(opponent) or opponent.age > STALE_THREAT
    if stale or opponent.goalie or from_ball >= THREAT_RANGE:
        return HARMLESS
    return length(opponent.pos - OUR_GOAL) + 0.3 * from_ball


@compiled
def assign_marks(mind: Mind, playbook: Playbook, busy: int, holder: int) -> None:
    """Fill `mind.marks`, leaving out one teammate and one opponent by index."""
    world, safeties, radius = mind.world, mind.world.safeties, playbook.tactics.marking_radius
    for i in range(TEAM_SIZE):
        mind.marks[i] = 0
        safeties[i] = HARMLESS if i == holder else _safety(world, world.opponents[i])
    while mind.marks[world.me.number - 1] == 0:
        threat, lowest = 0, HARMLESS
        for i in range(TEAM_SIZE):
            if safeties[i] < lowest:
                threat, lowest = i, safeties[i]
        if lowest == HARMLESS:
            return
        safeties[threat] = HARMLESS
        pos, marker, least = world.opponents[threat].pos, TEAM_SIZE, 1e9
        for i in range(TEAM_SIZE):
            mate, from_home = world.mates[i], length(mind.homes[i] - pos)
            in_goal = mate.goalie or playbook.formation.roles[i] == Role.GOALIE
            if from_home >= radius or i == busy or mind.marks[i] or in_goal:
                continue
            cost = from_home + (length(mate.pos - pos) if is_known(mate) else from_home + 3.0)
            if cost < least:
                marker, least = i, cost
        if marker < TEAM_SIZE:
            mind.marks[marker] = threat + 1
