"""Keeping goal in open play."""

import math

from ...config.tactics import Tactics
from ...soccer.commands import Act
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, bearing, clamp, length, unit, wrap
from ...soccer.modes import Mode
from ...soccer.physics import catch_chance, catch_lengths
from ...soccer.pitch import HALF_LENGTH, OUR_GOAL, in_our_penalty_area, on_pitch
from ..mind import Mind, Playbook, Stage, run_stage
from ..skills.intercept import earliest_meeting, meet_ball, spare_distance
from ..skills.run import coast, run_to, sidestep, sprint_power, turn_by
from ..skills.tackle import rolls_into
from ..trace import Reason, conclude, weigh
from ..world.beliefs import COAST_CYCLES, HORIZON, World
from ..world.questions import ball_is_lost, can_kick, from_body
from .win_ball import search_for_ball, try_tackle

NEAR_BALL = 25.0  # metres from goal within which a shot may come
FURTHEST_OUT = 13.0  # metres from the line at which the goalie ever waits
SURE_CATCH, WORTH_A_TRY = 0.95, 0.05  # chances


@compiled
def _is_back_pass(world: World) -> bool:
    return world.ball.ours and world.rules.server.back_passes and world.mode == Mode.PLAY_ON


@compiled
def _try_catch(mind: Mind) -> bool:
    world, server = mind.world, mind.world.rules.server
    ball = from_body(world, world.ball.pos)
    if world.me.catch_age <= server.catch_ban_cycle or world.ball.missed > 0:
        return False
    if length(ball) > 2.0 or not in_our_penalty_area(world.ball.pos, 0.2):
        return False
    goal_bound = rolls_into(world, OUR_GOAL, world.ball.vel, 0.5)
    if _is_back_pass(world) and (can_kick(world) or not goal_bound):
        return False
    # The zone is a rectangle, so a far ball is best taken toward one of its corners.
    sure, _ = catch_lengths(server, world.me.kind)
    skew = math.degrees(math.asin(min(1.0, 0.4 * server.catchable_area_w / max(length(ball), 0.1))))
    best = 0.0
    for offset in (0.0, skew, -skew):
        direction = clamp(bearing(ball) + offset, server.min_catch_angle, server.max_catch_angle)
        chance = catch_chance(server, world.me.kind, ball, direction)
        if chance > best + 0.02:
            best, mind.command.direction = chance, direction
    weigh(mind.why, Reason.CATCH, world.ball.pos, 0, best, best)
    better_next = world.race.opponent_cycles > 1 and spare_distance(world, 1, 100.0, sure) > 0.2
    if best > SURE_CATCH or (best > WORTH_A_TRY and not better_next and not can_kick(world)):
        mind.command.act = Act.CATCH
        conclude(mind.why, Reason.CATCH, world.ball.pos)
        return True
    return False


@compiled
def _least_bad_dive(world: World, power: float, reach: float) -> int:
    """The cycle, before the ball crosses the line, at which the goalie comes closest to it."""
    best, most = 1, -1e9
    for cycles in range(1, HORIZON):
        if world.race.path[cycles].real < -HALF_LENGTH:
            break
        spare = min(spare_distance(world, cycles, power, reach), 0.5)
        if spare > most:
            best, most = cycles, spare
    return best


@compiled
def _try_for_ball(mind: Mind, tactics: Tactics, power: float) -> bool:
    world, race = mind.world, mind.world.race
    reach = max(world.me.reach, catch_lengths(world.rules.server, world.me.kind)[0])
    if rolls_into(world, OUR_GOAL, world.ball.vel, 1.5) and race.opponent_cycles > 0:
        dive = power * tactics.goalie_effort
        cycles = _least_bad_dive(world, dive, reach)
        if cycles <= race.opponent_cycles + 2:
            meet_ball(world, mind.command, cycles, dive, reach)
            conclude(mind.why, Reason.SAVE, race.path[cycles])
            return True
    if race.my_cycles > min(race.mate_cycles, race.opponent_cycles) + 3:
        return False
    cycles = earliest_meeting(world, power, reach)
    point, deadline = race.path[cycles], race.opponent_cycles - tactics.goalie_caution
    if in_our_penalty_area(point, 0.5) and not _is_back_pass(world):
        wins = cycles <= deadline and cycles <= race.mate_cycles + 1
    else:
        wins = cycles + 2 < deadline and cycles < race.mate_cycles
    weigh(mind.why, Reason.SWEEP, point, 0, 1.0 if wins else 0.0, race.opponent_cycles - cycles)
    if wins and on_pitch(point, 0.0):
        meet_ball(world, mind.command, cycles, power, reach)
        conclude(mind.why, Reason.SWEEP, point)
        return True
    return False


@compiled
def guarding_spot(world: World, ball: Vec, depth: float) -> Vec:
    """On the bisector of the angle that the posts make at the ball, `depth` from the line."""
    half = world.rules.server.goal_width / 2.0
    ball = Vec(max(ball.real, 0.7 - HALF_LENGTH), ball.imag)
    top, bottom = length(OUR_GOAL - 1j * half - ball), length(OUR_GOAL + 1j * half - ball)
    foot = OUR_GOAL + 1j * half * (top - bottom) / (top + bottom)
    spot = foot + unit(ball - foot) * min(depth, max(length(ball - foot) - 1.0, 0.5))
    return Vec(max(spot.real, 0.5 - HALF_LENGTH), spot.imag)


@compiled
def _is_through(world: World) -> bool:
    """Whether the next holder has no defender left to beat."""
    race = world.race
    return not race.attacking and race.mate_cycles > race.opponent_cycles + 2


@compiled
def _guard(mind: Mind, playbook: Playbook, power: float) -> None:
    world, tactics, me = mind.world, playbook.tactics, mind.world.me
    ball = world.race.focus
    distance, reason = length(ball - OUR_GOAL), Reason.GUARD_GOAL
    depth = tactics.goalie_depth + tactics.goalie_sweep * max(0.0, distance - NEAR_BALL)
    if world.mode == Mode.PENALTY_TAKEN:
        depth, reason = clamp(distance - 4.0, 3.0, 12.0), Reason.CLOSE_DOWN
    elif distance < tactics.goalie_rush_range and _is_through(world) and abs(ball.imag) < 9.0:
        depth, reason = max(depth, distance - 3.0), Reason.CLOSE_DOWN
    spot = guarding_spot(world, ball, min(depth, FURTHEST_OUT))
    if reason == Reason.GUARD_GOAL:
        spot += (mind.homes[me.number - 1] - spot) * tactics.goalie_formation_share
    conclude(mind.why, reason, spot)
    settle = coast(world, COAST_CYCLES)
    offset = spot - me.pos - me.vel * settle
    if distance > NEAR_BALL + 10.0:
        power = min(power, me.kind.stamina_inc_max)
    if length(offset) > 2.5:
        run_to(world, mind.command, spot, power, 0.0)
        return
    # Side-on to the ball, a dash either way covers the goal fastest, and the neck still finds it.
    to_ball = bearing(ball - me.pos)
    side_on = to_ball + math.copysign(tactics.goalie_stance, wrap(me.body - to_ball))
    turn = wrap(side_on - me.body)
    if length(offset) > (0.25 if abs(turn) < 25.0 else 0.9) + 0.01 * distance:
        sidestep(world, mind.command, offset * (1.0 / settle), power)
    else:
        turn_by(world, mind.command, turn)


@compiled
def keep_goal(mind: Mind, playbook: Playbook) -> None:
    world, power = mind.world, sprint_power(mind.world, playbook.tactics)
    if _try_catch(mind):
        return
    if mind.plan.took_restart:
        _guard(mind, playbook, power)
    elif can_kick(world):
        run_stage(Stage.ON_BALL, mind, playbook)
    elif ball_is_lost(world):
        search_for_ball(mind)
    elif not try_tackle(mind, playbook) and not _try_for_ball(mind, playbook.tactics, power):
        _guard(mind, playbook, power)
