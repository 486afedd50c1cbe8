"""The penalty shoot-out. The world model turns round so that the takers always attack +x."""

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, polar
from ...soccer.modes import Mode, side_index
from ...soccer.pitch import HALF_LENGTH, PENALTY_AREA_HALF_WIDTH, TEAM_SIZE, THEIR_GOAL
from ..mind import Mind, Playbook, Stage, run_stage
from ..skills.run import sprint_power, take_position, turn_to
from ..trace import Reason, conclude
from ..world.questions import ball_is_lost, can_kick
from .restarts import approach_ball
from .win_ball import chase, search_for_ball


@compiled
def _taker(mind: Mind) -> int:
    """Shirt numbers shoot from the highest down, and then round again."""
    playing = TEAM_SIZE - mind.world.mates_absent
    turn = mind.percept.calls.penalties_taken[side_index(mind.world.side)] % playing
    for i in range(TEAM_SIZE - 1, 0, -1):
        turn -= not mind.world.mates[i].absent
        if turn < 0:
            return i + 1
    return 1


@compiled
def _shoot(mind: Mind, playbook: Playbook) -> None:
    world = mind.world
    if world.mode == Mode.PENALTY_SETUP:
        if approach_ball(mind, playbook, THEIR_GOAL):
            turn_to(world, mind.command, THEIR_GOAL)
            conclude(mind.why, Reason.WAIT_FOR_PENALTY, world.ball.pos)
    elif world.mode == Mode.PENALTY_TAKEN and not world.rules.server.pen_allow_mult_kicks:
        conclude(mind.why, Reason.WAIT_FOR_PENALTY, world.me.pos)
    elif can_kick(world):
        run_stage(Stage.ON_BALL, mind, playbook)
    elif ball_is_lost(world):
        search_for_ball(mind)
    else:
        chase(mind, playbook, Reason.INTERCEPT)


@compiled
def _waiting_place(mind: Mind) -> Vec:
    world = mind.world
    if not world.me.goalie:
        # The same place in the centre circle whichever way the world model is facing.
        return polar(5.5, 90.0 * world.side + 14.0 * (world.me.number - 6)) * world.frame
    if world.our_mode:
        return Vec(HALF_LENGTH - 0.5, PENALTY_AREA_HALF_WIDTH + 1.0)
    return Vec(world.rules.server.pen_max_goalie_dist_x - HALF_LENGTH - 2.0, 0.0)


@compiled
def shoot_out(mind: Mind, playbook: Playbook) -> None:
    world = mind.world
    if world.mode in (Mode.PENALTY_MISS, Mode.PENALTY_SCORE):
        conclude(mind.why, Reason.WAIT_FOR_PENALTY, world.me.pos)
    elif world.our_mode and _taker(mind) == world.me.number:
        _shoot(mind, playbook)
    elif world.me.goalie and not world.our_mode and world.mode == Mode.PENALTY_TAKEN:
        run_stage(Stage.GOALIE, mind, playbook)
    else:
        spot = _waiting_place(mind)
        take_position(world, mind.command, spot, sprint_power(world, playbook.tactics), 0.4)
        conclude(mind.why, Reason.WAIT_FOR_PENALTY, spot)
