"""The other 21 players: where they are, and who is who when no number can be read."""

import math

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, length, polar, scaled, squared
from ...soccer.modes import Side, side_index
from ...soccer.params import PlayerType
from ...soccer.percepts import UNKNOWN_TYPE, Card, Percept, SeenObject
from ...soccer.physics import kickable_distance, top_speed, travel
from ...soccer.pitch import TEAM_SIZE
from .beliefs import ANYWHERE, COAST_CYCLES, NEVER, Player, World
from .eyesight import cone_edge, depth_in_cone, distance_variance, face, seen_velocity

WANDER = 0.45  # metres of doubt that each unseen cycle adds
PERSISTENCE = 0.75  # a runner keeps running: the share of its velocity kept each unseen cycle
STRIDE = 1.9  # and its step, as a multiple of that velocity, which is reported after decay
FACING_MEMORY = 2  # cycles
IMPOSSIBLE = 1e9


@compiled
def _take_type(world: World, player: Player, type_id: int) -> None:
    server = world.rules.server
    kind: PlayerType = world.rules.types[max(type_id, 0)]
    player.type_id = type_id
    player.reach = kickable_distance(server, kind)
    player.top_speed = top_speed(server, kind)
    if type_id == UNKNOWN_TYPE:  # coaches pick the good ones
        player.reach += 0.04
        player.top_speed = 0.5 * (player.top_speed + kind.player_speed_max)
    player.decay = kind.player_decay
    for cycles in range(COAST_CYCLES):
        player.coast[cycles] = travel(kind.player_decay, cycles)


@compiled
def follow_types(world: World, percept: Percept) -> None:
    # Parameters may still be arriving during the first cycles, or be sent again in a stoppage.
    afresh = world.cycle < 5 or world.mode_age == 0
    for i in range(TEAM_SIZE):
        if world.mates[i].type_id != percept.our_types[i] or afresh:
            _take_type(world, world.mates[i], percept.our_types[i])
        if world.opponents[i].type_id != percept.their_types[i] or afresh:
            _take_type(world, world.opponents[i], percept.their_types[i])
    me = world.me
    me.kind = world.rules.types[max(percept.our_types[me.number - 1], 0)]
    me.reach = world.mates[me.number - 1].reach


@compiled
def _predict(player: Player) -> None:
    player.pos += scaled(player.vel, STRIDE)
    player.vel = scaled(player.vel, PERSISTENCE)
    player.age = min(player.age + 1, NEVER)
    player.error = min(player.error + WANDER, ANYWHERE)
    player.frozen = max(player.frozen - 1, 0)
    player.facing = scaled(player.facing, player.age <= FACING_MEMORY)  # a branch is slower


@compiled
def predict_players(world: World) -> None:
    for i in range(TEAM_SIZE):
        _predict(world.mates[i])
        _predict(world.opponents[i])


@compiled
def place_player(player: Player, pos: Vec, error: float) -> None:
    player.pos, player.error, player.age, player.lost = pos, error, 0, False


@compiled
def _observe(world: World, percept: Percept, player: Player, seen: SeenObject, ray: Vec) -> None:
    variance = distance_variance(world, percept.gaussian, False, ray * seen.distance)
    # Take the direction as seen; only the distance is noisy enough to be worth filtering.
    expected = along(player.pos - world.me.pos, ray)
    doubt = (
        player.error**2
        + expected.imag**2
        + max(0.0, (seen.distance - expected.real) ** 2 - 9.0 * variance)
    )
    gain = doubt / (doubt + variance)
    distance = expected.real + gain * (seen.distance - expected.real)
    place_player(player, world.me.pos + ray * distance, math.sqrt(gain * variance))
    if seen.detailed:
        player.vel = seen_velocity(world, seen, ray)
        player.facing = polar(1.0, face(world) + seen.body)
        player.goalie = seen.goalie
    else:
        player.facing = 0j
    if not seen.tackling:
        player.frozen = 0 if seen.detailed else player.frozen
    elif player.frozen == 0:
        player.frozen = world.rules.server.tackle_cycles - 2


@compiled
def _mismatch(player: Player, pos: Vec, variance: float) -> float:
    """Roughly the negative log likelihood that `player` is the one seen at `pos`."""
    doubt = player.error**2 + variance + 0.5
    return 0.5 * squared(player.pos - pos) / doubt + math.log(doubt)


@compiled
def _identify(world: World, percept: Percept, side: int) -> None:
    """Match one team's sightings to shirts. The server lists them by number, so this is an
    alignment: `costs[n, k]` is the cheapest way to give n sightings shirts among the first k."""
    sight, costs = percept.sight, world.costs
    team = world.mates if side == world.side else world.opponents
    myself = world.me.number if side == world.side else 0
    first_card = side_index(side) * TEAM_SIZE
    count = 0
    for i in range(sight.player_count):
        count += sight.players[i].side == side
    if count > TEAM_SIZE:
        return
    spare, n = TEAM_SIZE - count, 0
    for k in range(TEAM_SIZE + 1):
        costs[0, k] = 0.0
    for i in range(sight.player_count):
        seen = sight.players[i]
        if seen.side != side:
            continue
        n += 1
        pos, variance = 0j, 0.0
        if seen.number == 0:
            offset = scaled(world.rays[i], seen.distance)
            pos = world.me.pos + offset
            variance = distance_variance(world, percept.gaussian, False, offset)
        costs[n, n - 1] = IMPOSSIBLE
        for k in range(n, n + spare + 1):
            cost = 0.0 if k == seen.number else IMPOSSIBLE
            playing = percept.calls.cards[first_card + k - 1] != Card.RED
            if seen.number == 0 and k != myself and playing and costs[n - 1, k - 1] < IMPOSSIBLE:
                cost = _mismatch(team[k - 1], pos, variance)
            costs[n, k] = min(costs[n, k - 1], costs[n - 1, k - 1] + cost)
    k = TEAM_SIZE
    for i in range(sight.player_count - 1, -1, -1):
        seen = sight.players[i]
        if seen.side == side:
            while k > n and costs[n, k] == costs[n, k - 1]:
                k -= 1
            _observe(world, percept, team[(seen.number or k) - 1], seen, world.rays[i])
            n, k = n - 1, k - 1


@compiled
def _feel_behind(world: World, pos: Vec) -> None:
    """A player close behind has no colours: take whoever could be there most easily."""
    best, least = world.opponents[0], IMPOSSIBLE
    for i in range(2 * TEAM_SIZE):
        player = world.opponents[i] if i < TEAM_SIZE else world.mates[i - TEAM_SIZE]
        cost = _mismatch(player, pos, 0.0)
        if player.age > 0 and cost < least:
            best, least = player, cost
    place_player(best, pos, 0.1)


@compiled
def _note_absence(world: World, player: Player, forward: Vec, edge: Vec) -> None:
    """A player missing from our view is just outside it, if it can have got there."""
    if player.age == 0 or player.lost:
        return
    offset = along(player.pos - world.me.pos, forward)
    depth = depth_in_cone(offset, edge)
    if depth > 2.0 * player.error + 1.0:
        player.lost = not player.goalie
    elif depth > 0.0 and length(offset) > world.rules.server.visible_distance:
        outward = Vec(-edge.imag, math.copysign(edge.real, offset.imag))
        player.pos += outward * forward * (depth + 0.3)


@compiled
def _mirror_myself(world: World) -> None:
    me = world.me
    mirror = world.mates[me.number - 1]
    place_player(mirror, me.pos, 0.0)
    mirror.vel, mirror.facing = me.vel, polar(1.0, me.body)
    mirror.goalie, mirror.frozen = me.goalie, me.frozen


@compiled
def correct_players(world: World, percept: Percept) -> None:
    _mirror_myself(world)
    sight = percept.sight
    if not sight.fresh:
        return
    for i in range(sight.player_count):
        world.rays[i] = polar(1.0, face(world) + sight.players[i].direction)
    _identify(world, percept, Side.LEFT)
    _identify(world, percept, Side.RIGHT)
    for i in range(sight.player_count):
        if sight.players[i].side == Side.NEITHER:
            _feel_behind(world, world.me.pos + scaled(world.rays[i], sight.players[i].distance))
    forward, edge = polar(1.0, face(world)), cone_edge(world)
    theirs = side_index(-world.side) * TEAM_SIZE
    for i in range(TEAM_SIZE):
        _note_absence(world, world.mates[i], forward, edge)
        _note_absence(world, world.opponents[i], forward, edge)
        world.opponents[i].lost |= percept.calls.cards[theirs + i] == Card.RED
