"""A team that is short of players fills its places from the back, and gives up a forward's."""

from ...formations.formation import Formation, Phase, Role, place_team
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, squared
from ...soccer.pitch import TEAM_SIZE
from ..mind import Mind, Playbook
from ..world.beliefs import World
from ..world.roll_call import FEWEST

NOWHERE = Vec(0.0, -500.0)  # an absent player's position, from which he marks nobody
NOBODY = TEAM_SIZE

_GOAL, _DEFENCE, _MIDFIELD, _WINGS, _ATTACK = range(5)


@compiled
def _line(role: int) -> int:
    if role == Role.GOALIE:
        return _GOAL
    if role == Role.CENTRE_BACK or role == Role.SIDE_BACK:
        return _DEFENCE
    if role == Role.DEFENSIVE_MID or role == Role.MIDFIELDER:
        return _MIDFIELD
    return _WINGS if role == Role.WINGER else _ATTACK


@compiled
def _neighbour(world: World, formation: Formation, place: int) -> int:
    """The nearest place, in the next line up, that still has its own player."""
    # Kick-off positions do not depend on beliefs, so everybody finds the same one.
    spots = formation.shapes[Phase.KICK_OFF].players[0]
    best, least = NOBODY, 1e9
    for i in range(TEAM_SIZE):
        ahead = _line(formation.roles[i]) - _line(formation.roles[place])
        cost = 1e5 * ahead + squared(spots[i] - spots[place])
        if ahead > 0 and world.holders[i] == i and cost < least:
            best, least = i, cost
    return best


@compiled
def _share_out_places(world: World, formation: Formation, goalie: int) -> None:
    for i in range(TEAM_SIZE):
        world.holders[i] = NOBODY if world.mates[i].absent else i
    for line in range(_WINGS):
        for place in range(TEAM_SIZE):
            if world.holders[place] == NOBODY and _line(formation.roles[place]) == line:
                appointed = line == _GOAL and goalie >= 0 and world.holders[goalie] == goalie
                mate = goalie if appointed else _neighbour(world, formation, place)
                if mate != NOBODY:
                    world.holders[place], world.holders[mate] = mate, NOBODY


@compiled
def _is_short_handed(world: World) -> bool:
    return 0 < world.mates_absent <= TEAM_SIZE - FEWEST


@compiled
def find_homes(mind: Mind, playbook: Playbook, phase: Phase, ball: Vec) -> None:
    """Fill `mind.homes` with each shirt's position, its own or the one that it covers."""
    world, formation = mind.world, playbook.formation
    if not _is_short_handed(world):
        place_team(formation, phase, ball, mind.homes)
        return
    place_team(formation, phase, ball, world.places)
    _share_out_places(world, formation, mind.percept.goalie_number - 1)
    for i in range(TEAM_SIZE):
        mind.homes[i] = NOWHERE
    for place in range(TEAM_SIZE):
        if world.holders[place] != NOBODY:
            mind.homes[world.holders[place]] = world.places[place]


@compiled
def keeps_goal(world: World, formation: Formation, index: int) -> bool:
    """Whether that teammate is the goalie, or stands in for him. Call `find_homes` first."""
    if _is_short_handed(world):
        for place in range(TEAM_SIZE):
            if formation.roles[place] == Role.GOALIE and world.holders[place] == index:
                return True
    return world.me.goalie if index == world.me.number - 1 else world.mates[index].goalie
