"""The ball: a Kalman filter that expects a kick whenever somebody is near enough to make one."""

import math

from ...soccer.commands import Act, Command
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, capped, length, polar, squared, unit
from ...soccer.modes import Mode, is_offence, is_restart
from ...soccer.percepts import Percept
from ...soccer.physics import kick_rate, tackle_thrust
from ...soccer.pitch import (
    GOAL_AREA_HALF_WIDTH,
    GOAL_AREA_LENGTH,
    HALF_LENGTH,
    HALF_WIDTH,
    TEAM_SIZE,
    onto_pitch,
)
from .beliefs import Ball, Player, Spread, World
from .eyesight import (
    RADIAN,
    ROUNDING,
    cone_edge,
    depth_in_cone,
    distance_variance,
    face,
    lateral_variance,
    seen_velocity,
)
from .questions import ball_is_live, is_our_ball

KICK_VARIANCE = 0.7  # of the velocity along one axis, after somebody else's touch
OWN_KICK_VARIANCE = 0.04**2
UNSEEN_KICK_CHANCE = 0.003  # a cycle, with nobody known to be near
SURPRISE = 4.0**2  # standard deviations, squared, beyond which a sight overrules the filter
REBOUND = -0.1  # what a collision leaves of a velocity
TRAPPED = 0.55  # of its velocity that an unseen ball is expected to lose when touched


@compiled
def _advance(spread: Spread, decay: float, noise: float) -> None:
    spread.vel += noise
    spread.pos += 2.0 * spread.cross + spread.vel
    spread.cross = (spread.cross + spread.vel) * decay
    spread.vel *= decay * decay


@compiled
def set_spread(ball: Ball, pos: float, vel: float) -> None:
    ball.radial.pos = ball.lateral.pos = pos
    ball.radial.cross = ball.lateral.cross = 0.0
    ball.radial.vel = ball.lateral.vel = vel


@compiled
def _touch_chance(player: Player, ball: Ball) -> float:
    doubt = 0.15 + min(player.error, 2.0) + min(math.sqrt(ball.radial.pos), 2.0)
    offset = squared(player.pos - ball.pos)
    if player.lost or player.frozen > 0 or offset > (player.reach + doubt) ** 2:
        return 0.0
    return min(1.0, 0.5 + 0.5 * (player.reach - math.sqrt(offset)) / doubt)


@compiled
def _others_touch_chance(world: World) -> float:
    ours = theirs = 0.0
    for i in range(TEAM_SIZE):
        theirs = max(theirs, _touch_chance(world.opponents[i], world.ball))
        if i != world.me.number - 1:
            ours = max(ours, _touch_chance(world.mates[i], world.ball))
    # A goalie who wrongly blames an opponent gives away a back pass, so doubt counts as ours.
    if ours > 0.3 or theirs > 0.4:
        world.ball.ours = ours > 0.3 and ours > theirs - 0.1
    return max(ours, theirs)


@compiled
def kicked_velocity(world: World, command: Command) -> Vec:
    """The ball's velocity once this player's kick or tackle has worked."""
    me, server = world.me, world.rules.server
    offset = (world.ball.pos - me.pos) * polar(1.0, -me.body)
    thrust = command.power * kick_rate(server, me.kind, offset)
    if command.act == Act.TACKLE:
        thrust = tackle_thrust(server, offset, command.direction)
    push = polar(min(thrust, server.ball_accel_max), me.body + command.direction)
    return capped(world.ball.vel + push, server.ball_speed_max)


@compiled
def _at_rest(world: World) -> bool:
    if world.mode == Mode.GOAL_KICK:  # which lasts until the ball has left the area
        return world.mode_age < 2
    return not ball_is_live(world)


@compiled
def _guess_spot(world: World) -> None:
    """Where the referee has probably put the ball."""
    ball, mode = world.ball, world.mode
    wing, end = math.copysign(1.0, ball.pos.imag), 1.0 if world.our_mode else -1.0
    doubt = 3.0**2
    if mode in (Mode.BEFORE_KICK_OFF, Mode.KICK_OFF):
        ball.pos, ball.age, ball.missed, doubt = 0j, 0, 0, 0.0
    elif mode == Mode.PENALTY_SETUP:
        spot = Vec(end * (HALF_LENGTH - world.rules.server.pen_dist_x), 0.0)
        ball.pos, ball.age, ball.missed, doubt = spot, 0, 0, 0.0
    elif mode == Mode.KICK_IN:
        ball.pos = Vec(ball.pos.real, wing * HALF_WIDTH)
    elif mode == Mode.CORNER_KICK:
        margin = world.rules.server.ckick_margin
        ball.pos = Vec(end * (HALF_LENGTH - margin), wing * (HALF_WIDTH - margin))
    elif mode == Mode.GOAL_KICK:
        ball.pos = Vec(-end * (HALF_LENGTH - GOAL_AREA_LENGTH), wing * GOAL_AREA_HALF_WIDTH)
    elif is_restart(mode) or is_offence(mode):
        ball.pos = onto_pitch(ball.pos, 0.0)
    ball.vel, ball.ours = 0j, is_our_ball(world)
    set_spread(ball, doubt, 0.0)


@compiled
def predict_ball(world: World, percept: Percept, sent: Command, announced: bool) -> None:
    """One cycle on. Call it while the players are still where they were in the last one."""
    ball, server = world.ball, world.rules.server
    ball.age += 1
    if _at_rest(world):
        if world.mode_age == 0:
            _guess_spot(world)
        ball.vel = 0j
        set_spread(ball, ball.radial.pos + 0.02**2, 0.0)
        return
    touch = 0.0 if announced else _others_touch_chance(world)
    noise = KICK_VARIANCE * max(touch, UNSEEN_KICK_CHANCE * min(1.0, ball.radial.pos))
    if sent.act == Act.KICK and percept.body.kicks > world.me.sensed.kicks:
        ball.vel, ball.ours = kicked_velocity(world, sent), True
        noise += OWN_KICK_VARIANCE
    elif sent.act == Act.TACKLE:
        noise += KICK_VARIANCE
    elif not (percept.sight.fresh and percept.sight.ball_seen and percept.sight.ball.detailed):
        ball.vel *= 1.0 - TRAPPED * touch
    noise += server.ball_rand**2 * squared(ball.vel) / 6.0
    ball.pos += ball.vel
    ball.vel *= server.ball_decay
    _advance(ball.radial, server.ball_decay, noise)
    _advance(ball.lateral, server.ball_decay, noise)


@compiled
def _observe_position(spread: Spread, surprise: float, variance: float) -> tuple[float, float]:
    """The corrections to position and velocity along this axis."""
    total = spread.pos + variance
    pos_gain, vel_gain = spread.pos / total, spread.cross / total
    spread.vel -= vel_gain * spread.cross
    spread.cross *= 1.0 - pos_gain
    spread.pos *= 1.0 - pos_gain
    return pos_gain * surprise, vel_gain * surprise


@compiled
def _observe_velocity(spread: Spread, surprise: float, variance: float) -> tuple[float, float]:
    total = spread.vel + variance
    pos_gain, vel_gain = spread.cross / total, spread.vel / total
    spread.pos -= pos_gain * spread.cross
    spread.cross *= 1.0 - vel_gain
    spread.vel *= 1.0 - vel_gain
    return pos_gain * surprise, vel_gain * surprise


@compiled
def _is_surprising(miss: Vec, radial: float, lateral: float) -> bool:
    return miss.real**2 / radial + miss.imag**2 / lateral > SURPRISE


@compiled
def _admit_kick(world: World, miss: float) -> None:
    """Somebody kicked after all, at some time since the last sight."""
    cycles = 0.5 * (1 + min(world.ball.age, 10))
    for spread in (world.ball.radial, world.ball.lateral):
        spread.pos += KICK_VARIANCE * cycles**2 + (miss / 3.0) ** 2
        if not _at_rest(world):
            spread.cross += KICK_VARIANCE * cycles * 0.8
            spread.vel += KICK_VARIANCE


@compiled
def _see_velocity(world: World, percept: Percept, ray: Vec, distance_error: float) -> None:
    ball, seen = world.ball, percept.sight.ball
    velocity = seen_velocity(world, seen, ray)
    relative = along(velocity - world.me.vel, ray)
    scale_error = distance_error / max(seen.distance, 0.3) ** 2
    step = 0.01 if percept.gaussian else 0.02 * seen.distance
    radial = step**2 * ROUNDING + scale_error * relative.real**2 + 1e-4
    lateral = (0.1 * RADIAN * seen.distance) ** 2 * ROUNDING + scale_error * relative.imag**2 + 1e-4
    miss = along(velocity - ball.vel, ray)
    if _is_surprising(miss, ball.radial.vel + radial, ball.lateral.vel + lateral):
        _admit_kick(world, 0.0)
    pos_x, vel_x = _observe_velocity(ball.radial, miss.real, radial)
    pos_y, vel_y = _observe_velocity(ball.lateral, miss.imag, lateral)
    ball.pos += Vec(pos_x, pos_y) * ray
    ball.vel += Vec(vel_x, vel_y) * ray


@compiled
def _see(world: World, percept: Percept) -> None:
    ball, seen = world.ball, percept.sight.ball
    ray = polar(1.0, face(world) + seen.direction)
    radial = distance_variance(world, percept.gaussian, False, ray * seen.distance) + 1e-4
    lateral = lateral_variance(world, seen.distance)
    if seen.detailed and not _at_rest(world):
        _see_velocity(world, percept, ray, radial)
    miss = along(world.me.pos - ball.pos, ray) + seen.distance
    # Our own position wavers too, and with it every sighting.
    slack = 2.0 * world.me.pos_variance
    if _is_surprising(miss, ball.radial.pos + radial + slack, ball.lateral.pos + lateral + slack):
        if seen.detailed:
            set_spread(ball, squared(miss) + 1.0, ball.radial.vel)
        else:
            _admit_kick(world, length(miss))
    pos_x, vel_x = _observe_position(ball.radial, miss.real, radial)
    pos_y, vel_y = _observe_position(ball.lateral, miss.imag, lateral)
    ball.pos += Vec(pos_x, pos_y) * ray
    ball.vel = capped(ball.vel + Vec(vel_x, vel_y) * ray, world.rules.server.ball_speed_max)
    ball.age = ball.missed = 0


@compiled
def correct_ball(world: World, percept: Percept) -> None:
    """Fold in this cycle's touch and sight, once the player knows its own new pose."""
    ball, me, server = world.ball, world.me, world.rules.server
    if percept.body.hit_ball:
        ball.pos = me.pos + unit(ball.pos - me.pos) * (me.kind.player_size + server.ball_size)
        ball.vel *= REBOUND
        set_spread(ball, 0.3**2, 0.03**2)
    if not percept.sight.fresh:
        return
    if percept.sight.ball_seen:
        _see(world, percept)
        return
    offset = (ball.pos - me.pos) * polar(1.0, -face(world))
    in_view = depth_in_cone(offset, cone_edge(world)) > 0.3
    if in_view or length(offset) < server.visible_distance - 0.5:
        ball.missed += 1
        set_spread(ball, ball.radial.pos + 3.0**2, KICK_VARIANCE)
