"""Who gets to the ball first, by an estimate that is cheap enough to make for anybody."""

from ...soccer.compiled import compiled, inlined
from ...soccer.geometry import Vec, along, clamp, length, scaled, squared
from ...soccer.modes import Mode
from ...soccer.pitch import TEAM_SIZE, in_our_penalty_area
from .beliefs import COAST_CYCLES, HORIZON, NEVER, Player, World
from .questions import FORGOTTEN, anyone, is_known, is_our_ball, offside_applies

MAX_CREDIT = 1.5  # metres that an unseen opponent is assumed to have gained
SIDESTEP = 0.4  # share of a straight run that can be had in any direction without turning
AHEAD, BEHIND = 0.93, -0.3  # cosines from the body: no turn is needed; one turn is not enough
ANTICIPATION = 10  # cycles of the ball's path that the formation follows


@compiled
def shortfall(player: Player, point: Vec, cycles: int, delay: float) -> float:
    """Metres by which the player misses a ball that is at `point` after `cycles`, having
    waited `delay` cycles before it starts; negative if it gets there."""
    coast = player.coast[min(cycles, COAST_CYCLES - 1)]
    offset = point - player.pos - scaled(player.vel, coast)
    distance = length(offset)
    straight = max(0.0, cycles - player.decay * coast - max(delay, player.frozen))
    turning = 0.5  # cycles
    if player.facing != 0j:
        ahead = along(offset, player.facing).real
        turning = 0.0 if ahead > AHEAD * distance else 1.0 if ahead > BEHIND * distance else 1.4
    return distance - player.reach - player.top_speed * max(straight - turning, SIDESTEP * straight)


@compiled
def cycles_to_run(player: Player, point: Vec) -> float:
    """Until the player has a ball at `point` within reach."""
    settled = COAST_CYCLES - 1
    return max(0.0, settled + shortfall(player, point, settled, 0.0) / player.top_speed)


@compiled
def soonest(player: Player, start: Vec, end: Vec, credit: float) -> float:
    """Cycles before which the player reaches nothing in the box that has those two corners."""
    x = clamp(player.pos.real, min(start.real, end.real), max(start.real, end.real))
    y = clamp(player.pos.imag, min(start.imag, end.imag), max(start.imag, end.imag))
    drift = (abs(player.vel.real) + abs(player.vel.imag)) * player.coast[COAST_CYCLES - 1]
    return (length(Vec(x, y) - player.pos) - drift - player.reach - credit) / player.top_speed


@compiled
def has_a_chance(player: Player, point: Vec, cycles: int, credit: float) -> bool:
    """Of a `shortfall` within `credit`, if it need not turn or wait: a bound that takes no root."""
    coast = player.coast[min(cycles, COAST_CYCLES - 1)]
    reach = player.reach + credit + 0.01  # beyond any rounding error
    run = player.top_speed * (cycles - player.decay * coast)
    return squared(point - player.pos - scaled(player.vel, coast)) <= (reach + run) ** 2


@inlined
def cycles_to_ball(world: World, index: int, limit: int) -> int:
    """For a player numbered as in `anyone`. One who needs over `limit` may be given NEVER."""
    player, path = anyone(world, index), world.race.path
    credit = 0.0 if index < TEAM_SIZE else min(0.3 * player.error, MAX_CREDIT)
    if not is_known(player):
        return NEVER
    last = min(limit, HORIZON)
    first = max(0, player.frozen, int(soonest(player, path[0], path[last], credit)))
    for cycles in range(first, last + 1):
        point = path[cycles]
        if has_a_chance(player, point, cycles, credit) and (
            shortfall(player, point, cycles, 0.0) <= credit
        ):
            return cycles
    if limit <= HORIZON:
        return NEVER
    return max(HORIZON + 1, int(cycles_to_run(player, path[HORIZON])))


@compiled
def _is_relied_on(world: World, mate: Player, cycles: int) -> bool:
    """A goalie is not, to fetch a ball outside its area."""
    meeting = world.race.path[min(cycles, HORIZON)]
    return not mate.goalie or cycles == 0 or in_our_penalty_area(meeting, 1.0)


@inlined
def _first_to_ball(world: World, ours: bool, favourite: int) -> tuple[int, int]:
    """Among teammates or opponents: the cycles and the index. A tie goes to the lower shirt.

    Starting from the last winner sets a limit that rules out most of the others at once.
    """
    least, first = NEVER, 0
    for turn in range(TEAM_SIZE):
        i = (favourite + turn) % TEAM_SIZE
        if ours and i == world.me.number - 1:
            continue
        cycles = cycles_to_ball(world, i if ours else TEAM_SIZE + i, least)
        sooner = cycles < least or (cycles == least and i < first)
        if sooner and (not ours or _is_relied_on(world, world.mates[i], cycles)):
            least, first = cycles, i
    return least, first


@compiled
def _offside_line(world: World) -> float:
    last = second = 0.0
    keeper_known = False
    for opponent in world.opponents:
        if opponent.age < FORGOTTEN or (opponent.goalie and not opponent.lost):
            x = opponent.pos.real
            keeper_known |= opponent.goalie
            last, second = max(last, x), max(second, min(last, x))
    return max(second if keeper_known else last, world.ball.pos.real)


@compiled
def judge_race(world: World) -> None:
    race, ball = world.race, world.ball
    pos, vel, decay = ball.pos, ball.vel, world.rules.server.ball_decay
    for cycles in range(HORIZON + 1):
        race.path[cycles] = pos
        pos, vel = pos + vel, scaled(vel, decay)
    race.my_cycles = cycles_to_ball(world, world.me.number - 1, NEVER)
    race.mate_cycles, race.mate = _first_to_ball(world, True, race.mate)
    race.opponent_cycles, race.opponent = _first_to_ball(world, False, race.opponent)
    ours = min(race.my_cycles, race.mate_cycles)
    race.point = race.path[min(ours, race.opponent_cycles, HORIZON)]
    race.focus = race.path[min(ours, race.opponent_cycles, ANTICIPATION)]
    if world.mode != Mode.PLAY_ON:
        race.attacking = is_our_ball(world)
    elif abs(ours - race.opponent_cycles) > 1:  # a close race changes nobody's mind
        race.attacking = ours < race.opponent_cycles
    world.offside_line = _offside_line(world)
    if min(ours, race.opponent_cycles) == 0 or world.mode != Mode.PLAY_ON:
        beyond = world.me.pos.real > world.offside_line + 0.3
        world.me.offside = beyond and race.mate_cycles == 0 and offside_applies(world)
