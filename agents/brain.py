"""A decision: perceive, let the stage whose moment it is move the body, then look and talk."""

import math

from ..formations.formation import Phase
from ..soccer.commands import Act, Command, clear_command
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec
from ..soccer.modes import Mode, is_shoot_out
from .mind import Mind, Playbook, Stage, run_stage
from .play.cover import find_homes, keeps_goal
from .trace import Reason, conclude
from .world.questions import can_kick


@compiled
def _play_on(mind: Mind, playbook: Playbook) -> None:
    world = mind.world
    phase = Phase.ATTACK if world.race.attacking else Phase.DEFENCE
    find_homes(mind, playbook, phase, world.race.focus)
    if keeps_goal(world, playbook.formation, world.me.number - 1):
        if not world.me.goalie:
            world.me.catch_age = 0  # a stand-in has no hands until the coach has appointed him
        run_stage(Stage.GOALIE, mind, playbook)
    elif can_kick(world) and not mind.plan.took_restart:
        run_stage(Stage.ON_BALL, mind, playbook)
    else:
        run_stage(Stage.WIN_BALL, mind, playbook)
        if mind.command.act == Act.NONE:
            run_stage(Stage.OFF_BALL if world.race.attacking else Stage.DEFEND, mind, playbook)


@compiled
def _tidy(number: float) -> float:
    return math.floor(number * 1000.0 + 0.5) / 1000.0 if abs(number) < 1e6 else 0.0


@compiled
def _tidy_command(command: Command) -> None:
    """Round as the wire does, so that both transports obey the very same command."""
    if command.act == Act.NONE:
        command.act, command.direction = Act.TURN, 0.0
    command.power, command.direction = _tidy(command.power), _tidy(command.direction)
    command.right_power = _tidy(command.right_power)
    command.right_direction = _tidy(command.right_direction)
    command.destination = Vec(_tidy(command.destination.real), _tidy(command.destination.imag))
    command.neck_turn = _tidy(command.neck_turn)
    command.focus_distance_change = _tidy(command.focus_distance_change)
    command.focus_direction_change = _tidy(command.focus_direction_change)
    command.point_distance = _tidy(command.point_distance)
    command.point_direction = _tidy(command.point_direction)


@compiled
def think(mind: Mind, playbook: Playbook) -> None:
    """Replace `mind.command`, which is what was sent last cycle, with this cycle's."""
    world, trace = mind.world, mind.why
    run_stage(Stage.PERCEIVE, mind, playbook)
    if world.me.unheard and mind.command.act == Act.KICK:
        mind.plan.took_restart = False
    clear_command(mind.command)
    trace.reason, trace.target, trace.count = Reason.UNEXPLAINED, 0j, 0
    mind.shortlist.fresh = False
    if world.mode == Mode.TIME_OVER:
        conclude(trace, Reason.MATCH_OVER, world.me.pos)
    elif world.me.frozen > 0:
        conclude(trace, Reason.FROZEN, world.me.pos)
    elif world.mode == Mode.PLAY_ON:
        _play_on(mind, playbook)
    else:
        run_stage(Stage.SHOOT_OUT if is_shoot_out(world.mode) else Stage.RESTART, mind, playbook)
    run_stage(Stage.LOOK, mind, playbook)
    run_stage(Stage.TALK, mind, playbook)
    mind.command.foul &= not world.me.booked  # whichever stage asked for it
    _tidy_command(mind.command)
