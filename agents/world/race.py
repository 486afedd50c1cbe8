"""Who gets to the ball first, by an estimate that is cheap enough to make for all 22."""

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, length
from ...soccer.modes import Mode
from ...soccer.pitch import TEAM_SIZE, in_our_penalty_area
from .beliefs import COAST_CYCLES, HORIZON, NEVER, Player, World
from .questions import FORGOTTEN, is_known, is_our_ball, offside_applies

MAX_CREDIT = 1.5  # metres that an unseen opponent is assumed to have gained
SIDESTEP = 0.4  # share of a straight run that can be had in any direction without turning
ANTICIPATION = 10  # cycles of the ball's path that the formation follows


@compiled
def shortfall(player: Player, point: Vec, cycles: int, delay: float) -> float:
    """Metres by which the player misses a ball that is at `point` after `cycles`, having
    waited `delay` cycles before it starts; negative if it gets there."""
    coast = player.coast[min(cycles, COAST_CYCLES - 1)]
    offset = point - player.pos - player.vel * coast
    distance = length(offset)
    straight = max(0.0, cycles - player.decay * coast - max(delay, player.frozen))
    turning = 0.5
    if player.facing != 0j:
        ahead = along(offset, player.facing).real
        turning = 0.0 if ahead > 0.93 * distance else 1.0 if ahead > -0.3 * distance else 1.4
    return distance - player.reach - player.top_speed * max(straight - turning, SIDESTEP * straight)


@compiled
def cycles_to_run(player: Player, point: Vec) -> float:
    """Until the player has a ball at `point` within reach."""
    settled = COAST_CYCLES - 1
    return max(0.0, settled + shortfall(player, point, settled, 0.0) / player.top_speed)


@compiled
def _cycles_to_ball(world: World, player: Player, credit: float) -> int:
    path = world.race.path
    closing = length(world.ball.vel) + player.top_speed + 0.5
    cycles = player.frozen
    while cycles <= HORIZON:
        gap = shortfall(player, path[cycles], cycles, 0.0) - credit
        if gap <= 0.0:
            return cycles
        cycles += max(1, int(gap / closing))
    return max(HORIZON + 1, int(cycles_to_run(player, path[HORIZON])))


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
    pos, vel = ball.pos, ball.vel
    for cycles in range(HORIZON + 1):
        race.path[cycles] = pos
        pos, vel = pos + vel, vel * world.rules.server.ball_decay
    race.mate_cycles = race.opponent_cycles = NEVER
    for i in range(TEAM_SIZE):
        mate, opponent = world.mates[i], world.opponents[i]
        mate.cycles_to_ball = _cycles_to_ball(world, mate, 0.0) if is_known(mate) else NEVER
        opponent.cycles_to_ball = NEVER
        if is_known(opponent):
            credit = min(0.3 * opponent.error, MAX_CREDIT)
            opponent.cycles_to_ball = _cycles_to_ball(world, opponent, credit)
        if opponent.cycles_to_ball < race.opponent_cycles:
            race.opponent, race.opponent_cycles = i, opponent.cycles_to_ball
        # A goalie is not relied on to fetch a ball outside its area.
        meeting = race.path[min(mate.cycles_to_ball, HORIZON)]
        eligible = not mate.goalie or in_our_penalty_area(meeting, 1.0) or mate.cycles_to_ball == 0
        if i == world.me.number - 1:
            race.my_cycles = mate.cycles_to_ball
        elif eligible and mate.cycles_to_ball < race.mate_cycles:
            race.mate, race.mate_cycles = i, mate.cycles_to_ball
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
