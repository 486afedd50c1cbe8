"""Stoppages: lining up, taking our restarts, and defending theirs."""

from ...formations.formation import Phase, Role
from ...soccer.commands import Act
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, bearing, length, unit, wrap
from ...soccer.modes import Mode, is_offence
from ...soccer.pitch import (
    CENTRE_CIRCLE_RADIUS,
    HALF_LENGTH,
    PENALTY_AREA_LENGTH,
    TEAM_SIZE,
    THEIR_GOAL,
    in_our_penalty_area,
    onto_pitch,
)
from ..mind import Mind, Playbook, Stage, run_stage
from ..on_ball.options import Kind
from ..skills.run import cruise_power, run_to, sprint_power, take_position, turn_to
from ..trace import Reason, conclude
from ..world.beliefs import HORIZON, World
from ..world.questions import ball_distance, ball_is_lost, can_kick, is_our_ball, nearest_opponent
from .cover import find_homes, keeps_goal
from .defend import defensive_place
from .goalie import guarding_spot
from .win_ball import chase, search_for_ball

RUN_UP = 0.6  # metres behind the ball from which a restart is taken
LAST_MOMENT = 20  # cycles before a drop ball at which any kick will do
GOOD_ENOUGH = 0.8  # the chance of a restart that is not worth waiting to improve
HOLD_OUT = 25  # further cycles that the taker waits for such a one
ELBOW_ROOM = 4.0  # metres that a player takes from its marker


@compiled
def _move(mind: Mind, spot: Vec, reason: int) -> None:
    mind.command.act, mind.command.destination = Act.MOVE, spot
    conclude(mind.why, reason, spot)


@compiled
def _kick_off_spot(mind: Mind) -> Vec:
    home = mind.homes[mind.world.me.number - 1]
    return Vec(min(home.real, -1.0), home.imag)


@compiled
def _line_up(mind: Mind, playbook: Playbook) -> None:
    world = mind.world
    find_homes(mind, playbook, Phase.KICK_OFF, 0j)
    spot = _kick_off_spot(mind)
    if length(spot - world.me.pos) > 1.0:
        _move(mind, spot, Reason.LINE_UP)
    else:
        turn_to(world, mind.command, 0j)
        conclude(mind.why, Reason.LINE_UP, spot)


@compiled
def _taker(mind: Mind, playbook: Playbook) -> int:
    """By the formation, which everyone knows; if that player never comes, whoever is nearest."""
    world, formation, taker, least = mind.world, playbook.formation, 0, 1e9
    overdue = world.mode_age > world.rules.server.drop_ball_time // 2 and not is_offence(world.mode)
    for i in range(TEAM_SIZE):
        mate = world.mates[i]
        in_goal = formation.roles[i] == Role.GOALIE or keeps_goal(world, formation, i)
        if in_goal or mate.absent:
            continue
        distance = length(mind.homes[i] - world.ball.pos)
        if mate.age < 10 and not mate.lost:
            distance = length(mate.pos - world.ball.pos) + (0.0 if overdue else distance)
        else:
            distance = 2.0 * distance + (100.0 if overdue else 0.0)
        if distance < least:
            taker, least = i, distance
    return taker


@compiled
def approach_ball(mind: Mind, playbook: Playbook, aim: Vec) -> bool:
    """Walk round to stand behind the ball, without touching it. True once there."""
    world, ball = mind.world, mind.world.ball.pos
    spot = ball - unit(aim - ball) * RUN_UP
    if can_kick(world) and length(world.me.vel) < 0.1 and length(spot - world.me.pos) < 0.45:
        return True
    beside = (world.me.pos - ball) * unit(aim - ball).conjugate()
    if beside.real > -0.2:
        spot = ball + unit(aim - ball) * Vec(-0.7, 0.9 if beside.imag > 0.0 else -0.9)
    power = sprint_power(world, playbook.tactics)
    if not run_to(world, mind.command, spot, power, 0.15):
        turn_to(world, mind.command, ball)
    conclude(mind.why, Reason.GO_TO_RESTART, spot)
    return False


@compiled
def _wait(mind: Mind, aim: Vec) -> None:
    mind.shortlist.fresh = False
    turn_to(mind.world, mind.command, aim)
    conclude(mind.why, Reason.WAIT_FOR_TEAMMATES, aim)


@compiled
def _is_last_moment(world: World) -> bool:
    return world.mode_age > world.rules.server.drop_ball_time - LAST_MOMENT


@compiled
def _kick_when_ready(mind: Mind, playbook: Playbook, aim: Vec, wait: float) -> None:
    world, option = mind.world, mind.plan.option
    late = _is_last_moment(world)
    facing = abs(wrap(bearing(aim - world.me.pos) - world.me.body)) < 20.0
    if is_offence(world.mode) or not (late or (facing and world.mode_age >= wait)):
        _wait(mind, aim)
        return
    run_stage(Stage.ON_BALL, mind, playbook)
    poor = option.kind == Kind.CLEAR or (option.kind == Kind.PASS and option.chance < GOOD_ENOUGH)
    if mind.shortlist.fresh and poor and not late and world.mode_age < wait + HOLD_OUT:
        _wait(mind, aim)
    else:
        mind.plan.took_restart, mind.plan.cycle = mind.command.act == Act.KICK, world.cycle


@compiled
def _take(mind: Mind, playbook: Playbook) -> None:
    world, ball = mind.world, mind.world.ball.pos
    aim = Vec(min(ball.real + 12.0, 42.0), 0.3 * ball.imag)
    if length(aim - ball) < 5.0:
        aim = THEIR_GOAL
    wait = playbook.tactics.restart_wait
    if world.mode == Mode.KICK_OFF:
        aim, wait = THEIR_GOAL, playbook.tactics.kick_off_wait  # a run-up in our own half
    late = _is_last_moment(world) and can_kick(world)
    if late or approach_ball(mind, playbook, aim):
        _kick_when_ready(mind, playbook, aim, wait)


@compiled
def _distribute(mind: Mind, playbook: Playbook) -> None:
    """With the ball in hand: look around, carry it to the freest part of the area, and pass."""
    world = mind.world
    wait = playbook.tactics.restart_wait
    moves = world.rules.server.goalie_max_moves
    if world.mode_age >= wait and moves != 0 and mind.plan.carried != world.mode_changes:
        mind.plan.carried = world.mode_changes
        best, most = 0j, -1.0
        for y in (-14.0, 0.0, 14.0):
            spot = Vec(-HALF_LENGTH + PENALTY_AREA_LENGTH - 3.0, y)
            room = length(nearest_opponent(world, spot + 8.0))
            if room > most:
                best, most = spot, room
        _move(mind, best, Reason.CARRY_BALL)
    else:
        _kick_when_ready(mind, playbook, Vec(0.0, world.me.pos.imag), wait + 10.0)


@compiled
def _keep_distance(world: World, spot: Vec) -> Vec:
    ball, clearance = world.ball.pos, CENTRE_CIRCLE_RADIUS + 0.6
    if world.mode == Mode.GOAL_KICK and in_our_penalty_area(-spot, -1.0):
        spot = Vec(HALF_LENGTH - PENALTY_AREA_LENGTH - 1.0, spot.imag)
    if length(spot - ball) < clearance:
        spot = ball + unit(spot - ball) * clearance
    return onto_pitch(spot, 0.3)


@compiled
def _place(mind: Mind, playbook: Playbook, ours: bool) -> tuple[int, Vec]:
    world = mind.world
    if world.mode == Mode.KICK_OFF:
        return Reason.LINE_UP.value, _kick_off_spot(mind)
    if keeps_goal(world, playbook.formation, world.me.number - 1):
        spot = guarding_spot(world, world.ball.pos, playbook.tactics.goalie_depth)
        return Reason.GUARD_GOAL.value, spot
    if not ours:
        _, spot = defensive_place(mind, playbook, TEAM_SIZE)
        return Reason.KEEP_DISTANCE.value, _keep_distance(world, spot)
    home = mind.homes[world.me.number - 1]
    marker = nearest_opponent(world, home)
    if length(marker) < ELBOW_ROOM:
        home -= unit(marker) * (ELBOW_ROOM - length(marker))
    spot = Vec(min(home.real, world.offside_line - 1.0), home.imag)
    return Reason.FORMATION_POSITION.value, onto_pitch(spot, 1.0)


@compiled
def _phase(mode: int, ours: bool) -> Phase:
    if mode == Mode.KICK_OFF:
        return Phase.KICK_OFF
    if mode == Mode.GOAL_KICK:
        return Phase.OUR_GOAL_KICK if ours else Phase.THEIR_GOAL_KICK
    return Phase.OUR_RESTART if ours else Phase.THEIR_RESTART


@compiled
def restart(mind: Mind, playbook: Playbook) -> None:
    world, tactics = mind.world, playbook.tactics
    if world.mode in (Mode.BEFORE_KICK_OFF, Mode.GOAL):
        _line_up(mind, playbook)
        return
    ours = is_our_ball(world)
    in_hand = mind.percept.calls.caught and world.mode == Mode.FREE_KICK
    rolling = world.mode == Mode.GOAL_KICK and length(world.ball.vel) > 0.5
    phase = _phase(Mode.GOAL_KICK if in_hand else world.mode, ours)
    find_homes(mind, playbook, phase, world.ball.pos)
    free = not mind.plan.took_restart
    nearest = world.race.my_cycles <= world.race.mate_cycles and not world.me.goalie
    if ours and in_hand and world.me.goalie:
        _distribute(mind, playbook)
    elif ball_is_lost(world):
        search_for_ball(mind)
    elif rolling and free and nearest:
        meeting = world.race.path[min(world.race.my_cycles, HORIZON)]
        if in_our_penalty_area(meeting if ours else -meeting, 0.0):
            _wait(mind, world.ball.pos)
        else:
            chase(mind, playbook, Reason.INTERCEPT)
    elif ours and free and not in_hand and _taker(mind, playbook) == world.me.number - 1:
        _take(mind, playbook)
    else:
        reason, spot = _place(mind, playbook, ours)
        near = tactics.settle_distance + 0.02 * ball_distance(world)
        take_position(world, mind.command, spot, cruise_power(world, tactics), near)
        conclude(mind.why, reason, spot)
