"""Carrying out a label for one cycle. Nothing is remembered, so any label can follow any other."""

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, bearing, length, polar, wrap
from ...soccer.physics import travel
from ...soccer.pitch import THEIR_GOAL, onto_pitch
from ..mind import Mind, Playbook
from ..play.win_ball import search_for_ball
from ..skills.intercept import earliest_meeting, meet_ball, running_range
from ..skills.kick import best_touch, kick_at_velocity, kick_toward
from ..skills.run import coast, run_along, sprint_power, turn_by
from ..trace import Reason, conclude
from ..world.beliefs import World
from ..world.questions import ball_is_lost, can_kick, is_known
from .vocabulary import STEP, WIDEST, Main, angle_to, label_angle

INSIDE_POST = 1.6  # metres
SHORT_KNOCK, LONG_KNOCK = 4, 16  # cycles between a dribbler's touches
ON_ITS_WAY = 0.25  # a ball this near to the wanted velocity needs no touch
TOUCHES = 2  # planned ahead for a kick; a three-touch run-up would upset the timing of a run
FAR = 30.0  # metres to a point that stands for a direction


@compiled
def shot_target(world: World, label: int) -> Vec:
    """Top is -y, as on the monitor."""
    post = world.rules.server.goal_width / 2.0 - INSIDE_POST
    return THEIR_GOAL + 1j * post * (label - Main.SHOOT - 1)


@compiled
def _knock_cycles(world: World, direction: Vec) -> int:
    """Each touch costs a stride, so knock it as far as the opponents ahead allow."""
    cycles = LONG_KNOCK
    for opponent in world.opponents:
        offset = along(opponent.pos - world.me.pos, direction)
        if is_known(opponent) and offset.real > 0.0:
            cycles = min(cycles, int(0.45 * length(offset)))
    return max(cycles, SHORT_KNOCK)


@compiled
def _knock(world: World, heading: float, power: float) -> Vec:
    """The velocity at which the ball is just ahead again after a few dashes."""
    me, ball, direction = world.me, world.ball, polar(1.0, heading)
    cycles = _knock_cycles(world, direction)
    run = running_range(world, abs(wrap(heading - me.body)), cycles - 1, power)
    target = me.pos + me.vel * coast(world, cycles) + direction * (0.95 * run + 0.5)
    # To the side where it lies already, or the dribbler would run into it.
    side = 0.5j if along(ball.pos - me.pos, direction).imag > 0.0 else -0.5j
    target = onto_pitch(target + direction * side, 1.0)
    return (target - ball.pos) * (1.0 / travel(world.rules.server.ball_decay, cycles))


@compiled
def _dribble(mind: Mind, heading: float, power: float) -> None:
    world, command, me, ball = mind.world, mind.command, mind.world.me, mind.world.ball
    vel, angle = _knock(world, heading, power), wrap(heading - me.body)
    stays = length(ball.pos + ball.vel - me.pos - me.vel) < me.reach - 0.2
    bumps = length(ball.pos + vel - me.pos - me.vel) < me.kind.player_size + 0.15
    sideways = abs(angle) > WIDEST - STEP / 2  # or further round, which no label can say
    if sideways and stays:
        turn_by(world, command, angle)
    elif length(vel - ball.vel) < ON_ITS_WAY:
        run_along(world, command, heading, power)
    elif bumps or sideways:
        beside = me.pos + me.vel + polar(0.65, heading + 35.0)
        kick_at_velocity(world, command, beside - ball.pos)
    else:
        kick_at_velocity(world, command, vel)
    conclude(mind.why, Reason.DRIBBLE, ball.pos + polar(5.0, heading))


@compiled
def _wait(mind: Mind) -> None:
    """The neck watches the ball, and the body turns only as far as the neck needs."""
    world = mind.world
    angle = angle_to(world, world.race.path[1] - world.me.pos)
    behind = abs(angle) > world.rules.server.maxneckang + 15.0 and not can_kick(world)
    turn_by(world, mind.command, 0.3 * angle if behind else 0.0)
    conclude(mind.why, Reason.WAIT_FOR_TEAMMATES, world.me.pos)


@compiled
def _play_ball(mind: Mind, label: int, power: float) -> bool:
    world, command = mind.world, mind.command
    heading = world.me.body + label_angle(label)
    speed = world.rules.server.ball_speed_max  # the paper learns no power
    if label == Main.KEEP:
        point, _, _ = best_touch(world, THEIR_GOAL, 0.0, 1)
        kick_at_velocity(world, command, point - world.ball.pos)
        conclude(mind.why, Reason.HOLD, point)
    elif label == Main.AUTO:
        _dribble(mind, bearing(THEIR_GOAL - world.ball.pos), power)
    elif label >= Main.SHOOT:
        target = shot_target(world, label)
        conclude(mind.why, Reason.SHOOT, target)
        return kick_toward(world, command, target, speed, TOUCHES)
    elif label >= Main.DRIBBLE:
        _dribble(mind, heading, power)
    else:
        target = world.ball.pos + polar(FAR, heading)
        conclude(mind.why, Reason.PASS, target)
        return kick_toward(world, command, target, speed, TOUCHES)
    return False


@compiled
def perform(mind: Mind, playbook: Playbook, label: int) -> bool:
    """True if this sends the ball on its way. A label that needs the ball first fetches it."""
    world, power = mind.world, sprint_power(mind.world, playbook.tactics)
    if Main.DASH <= label < Main.DRIBBLE:
        heading = world.me.body + label_angle(label)
        run_along(world, mind.command, heading, power)
        conclude(mind.why, Reason.LEARNED_POSITION, world.me.pos + polar(5.0, heading))
    elif ball_is_lost(world):
        search_for_ball(mind)
    elif label == Main.WAIT:
        _wait(mind)
    elif can_kick(world):
        return _play_ball(mind, label, power)
    else:
        cycles = earliest_meeting(world, power, world.me.reach)
        meet_ball(world, mind.command, cycles, power, world.me.reach)
        conclude(mind.why, Reason.INTERCEPT, world.race.path[cycles])
    return False
