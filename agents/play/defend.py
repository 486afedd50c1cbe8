"""Without the ball: one player blocks the dribbler's way, a second presses, and the rest mark."""

from typing import NamedTuple

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, length, scaled, unit
from ...soccer.pitch import OUR_GOAL, TEAM_SIZE, onto_pitch
from ..mind import Mind, Playbook
from ..on_ball.worth import way_forward
from ..skills.run import cruise_power, run_to, sprint_power, take_position
from ..trace import Reason, conclude, weigh
from ..world.beliefs import HORIZON, NEVER, Player, Race
from ..world.questions import is_known
from ..world.race import cycles_to_ball, cycles_to_run, soonest
from .marking import assign_marks, is_back, marking_spot
from .win_ball import chase

LONGEST_BLOCK = 45.0  # metres along the dribbler's way
BACKS_PRESS_RANGE = 3  # cycles from the ball, beyond which a back keeps to the line
LUNGE = 3.0  # metres from the ball at which a blocker who is goal-side goes for it


class Dribble(NamedTuple):
    """What the first opponent to the ball is expected to do with it."""

    start: Vec
    delay: int  # cycles until he has it
    way: Vec
    speed: float
    longest: float


@compiled
def _expected_dribble(race: Race, speed: float) -> Dribble:
    start = onto_pitch(race.path[min(race.opponent_cycles, HORIZON)], 0.0)
    longest = min(LONGEST_BLOCK, max(length(OUR_GOAL - start) - 5.0, 1.0))
    return Dribble(start, race.opponent_cycles, -way_forward(-start), speed, longest)


@compiled
def _may_block(mate: Player, dribble: Dribble, limit: float) -> bool:
    """Within `limit` cycles: a quick bound on `_block`."""
    end = dribble.start + scaled(dribble.way, dribble.speed * (limit - dribble.delay))
    return soonest(mate, dribble.start, end, 0.0) <= limit


@compiled
def _block(mate: Player, dribble: Dribble, limit: float) -> tuple[Vec, float]:
    """Where a teammate can first stand in the dribbler's way, and the cycles until they meet."""
    run = 0.0
    while True:
        point = dribble.start + scaled(dribble.way, run)
        arrival = dribble.delay + run / dribble.speed
        late = cycles_to_run(mate, point) + 0.5 - arrival
        if late <= 0.0 or run >= dribble.longest or arrival > limit:
            return point, arrival + 2.0 * max(late, 0.0)
        run += max(0.5, 0.4 * late)


@compiled
def _blocker(mind: Mind, playbook: Playbook) -> tuple[int, Vec]:
    """A tie goes to the lower shirt. Trying the nearest first rules out most of the others."""
    world, tactics, me = mind.world, playbook.tactics, mind.world.me.number - 1
    nearest = me if world.race.my_cycles <= world.race.mate_cycles else world.race.mate
    dribble = _expected_dribble(world.race, tactics.dribbler_speed)
    best, best_point, least = TEAM_SIZE, 0j, 1e9
    for turn in range(TEAM_SIZE):
        i = (nearest + turn) % TEAM_SIZE
        mate = world.mates[i]
        if not is_known(mate) or mate.goalie or (i != me and not _may_block(mate, dribble, least)):
            continue
        point, cycles = _block(mate, dribble, least)
        straying = length(point - mind.homes[i]) if is_back(playbook, i) else 0.0
        if i != me and cycles + tactics.zone_loyalty * straying > least:
            continue  # beaten even before his race to the ball is worked out
        to_ball = world.race.my_cycles if i == me else cycles_to_ball(world, i, NEVER)
        if to_ball >= tactics.block_range:
            continue
        cost = cycles + 0.1 * to_ball + tactics.zone_loyalty * straying
        if i == me:
            weigh(mind.why, Reason.BLOCK, point, 0, 1.0, -cost)
        if cost < least or (cost == least and i < best):
            best, best_point, least = i, point, cost
    return best, best_point


@compiled
def _is_second_presser(mind: Mind, playbook: Playbook, blocker: int) -> bool:
    world, me, mine = mind.world, mind.world.me.number - 1, mind.world.race.my_cycles
    if mine > playbook.tactics.press_range or (is_back(playbook, me) and mine > BACKS_PRESS_RANGE):
        return False
    for i in range(TEAM_SIZE):
        free = i not in (me, blocker) and not world.mates[i].goalie
        if free and cycles_to_ball(world, i, mine) < mine:
            return False
    return True


@compiled
def defensive_place(mind: Mind, playbook: Playbook, busy: int) -> tuple[int, Vec]:
    """The reason and the spot for a player who is not going for the ball."""
    world, me = mind.world, mind.world.me.number - 1
    assign_marks(mind, playbook, busy, world.race.opponent)
    weigh(mind.why, Reason.COVER, mind.homes[me], 0, 1.0, 0.0)
    if mind.marks[me] == 0:
        home = mind.homes[me]
        if busy < TEAM_SIZE and is_back(playbook, me) and is_back(playbook, busy):
            home += (mind.homes[busy] - home) * 0.3  # close the gap that the blocker has left
        return Reason.COVER.value, home
    spot = marking_spot(mind, playbook, me, world.opponents[mind.marks[me] - 1])
    weigh(mind.why, Reason.MARK, spot, mind.marks[me], 1.0, 1.0)
    return Reason.MARK.value, onto_pitch(spot, 0.5)


@compiled
def defend(mind: Mind, playbook: Playbook) -> None:
    world, command, tactics = mind.world, mind.command, playbook.tactics
    me, ball = world.me, world.race.focus
    blocker, point = _blocker(mind, playbook)
    sprint, cruise = sprint_power(world, tactics), cruise_power(world, tactics)
    if mind.plan.took_restart:
        blocker = TEAM_SIZE
    elif blocker == me.number - 1:
        goal_side = along(me.pos - ball, unit(OUR_GOAL - ball))
        lunge = goal_side.real > 1.5 * abs(goal_side.imag) and length(goal_side) < LUNGE
        if lunge or not run_to(world, command, point + unit(OUR_GOAL - point) * 0.7, sprint, 0.4):
            chase(mind, playbook, Reason.PRESS)
        else:
            conclude(mind.why, Reason.BLOCK, point)
        return
    elif _is_second_presser(mind, playbook, blocker) and cruise > me.kind.stamina_inc_max:
        chase(mind, playbook, Reason.PRESS)
        return
    reason, spot = defensive_place(mind, playbook, blocker)
    last_line = is_back(playbook, me.number - 1) and spot.real < me.pos.real - 1.0
    urgent = last_line or (length(ball - OUR_GOAL) < 30.0 and spot.real < -30.0)
    near = tactics.settle_distance * (0.4 if urgent else 1.0) + 0.03 * length(ball - me.pos)
    hurry = sprint - (1.0 - tactics.urgency) * (sprint - cruise)
    take_position(world, command, spot, hurry if urgent else cruise, near)
    conclude(mind.why, reason, spot)
