"""The player's own pose: dead reckoning from its body sense, corrected by the landmarks in view."""

from ...soccer.commands import Act, Command
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, bearing, capped, clamp, length, polar, squared, wrap
from ...soccer.modes import Mode, Side
from ...soccer.percepts import BodySense, Card, Percept
from ...soccer.physics import leg_rotation, leg_thrust, turn_rate
from ...soccer.pitch import LINE_NORMALS
from .beliefs import UNKNOWN, World
from .eyesight import RADIAN, ROUNDING, distance_variance, face
from .rings import ring, sees_rings, settle_in_rings

SLIP = 0.006**2  # a cycle's error in dead reckoning, standing
SLIP_PER_METRE = 0.008**2
BUMP = 0.3**2  # after a collision
DRIFT_DIRECTION_VARIANCE = 2.4**2  # square degrees by which the server's noise bends a step


@compiled
def _untruncated(angle: float) -> float:
    """The middle of the range that the server truncates to this whole number."""
    return angle + 0.5 if angle > 0.0 else angle - 0.5 if angle < 0.0 else 0.0


@compiled
def expected_motion(world: World, sent: Command) -> tuple[Vec, float]:
    """The step and the rotation that a command gives, but for noise."""
    me, server = world.me, world.rules.server
    if sent.act == Act.TURN:
        moment = clamp(sent.direction, server.minmoment, server.maxmoment)
        return me.vel, moment * turn_rate(me.kind, length(me.vel))
    if sent.act != Act.DASH and sent.act != Act.TWO_LEG_DASH:
        return me.vel, 0.0
    left = right = leg_thrust(server, me.kind, me.effort, sent.power, sent.direction)
    if sent.act == Act.TWO_LEG_DASH:
        right = leg_thrust(server, me.kind, me.effort, sent.right_power, sent.right_direction)
    step = capped(me.vel + (left + right) * polar(0.5, me.body), me.kind.player_speed_max)
    return step, leg_rotation(me.kind, left, right)


@compiled
def _follow_neck(world: World, body: BodySense, sent: Command) -> None:
    """The neck obeys exactly, so our own sum is finer than the truncated report."""
    me, server = world.me, world.rules.server
    if body.neck_turns > me.sensed.neck_turns:
        me.neck = clamp(me.neck + sent.neck_turn, server.minneckang, server.maxneckang)
    if abs(me.neck - _untruncated(body.neck)) > (1.001 if body.neck == 0.0 else 0.501):
        me.neck = _untruncated(body.neck)


@compiled
def _correct_face(world: World, measured: float, variance: float) -> None:
    me = world.me
    surprise = wrap(measured - face(world))
    if surprise**2 > 25.0 * (me.face_variance + variance):
        me.face_variance = UNKNOWN
    gain = me.face_variance / (me.face_variance + variance)
    me.body = wrap(me.body + gain * surprise)
    me.face_variance *= 1.0 - gain


@compiled
def _face_from_landmarks(world: World, percept: Percept) -> float:
    """The rotation that best lays the landmarks as seen over their true places."""
    sight = percept.sight
    seen_sum = true_sum = product = 0j
    for i in range(sight.landmark_count):
        mark = sight.landmarks[i]
        seen = polar(mark.distance, mark.direction)
        true = world.rules.landmarks[mark.index] * world.frame
        seen_sum, true_sum, product = seen_sum + seen, true_sum + true, product + along(true, seen)
    return bearing(product - along(true_sum, seen_sum) * (1.0 / sight.landmark_count))


@compiled
def _orient(world: World, percept: Percept) -> None:
    """A line gives the face to half a degree, but not which side of the line we are on."""
    sight, rough = percept.sight, face(world)
    measured = rough
    if sight.line_count > 0:
        line = sight.lines[0]
        normal = LINE_NORMALS[line.index] + (0.0 if world.frame == Side.LEFT else 180.0)
        measured = normal - (line.direction + 90.0 if line.direction < 0 else line.direction - 90.0)
    in_doubt = sight.line_count != 1 or abs(wrap(measured - rough)) > 30.0
    if in_doubt and sight.landmark_count >= 2:
        rough = _face_from_landmarks(world, percept)
    if sight.line_count > 0:
        from_outside = abs(wrap(measured - rough)) > 90.0
        _correct_face(world, measured + (180.0 if from_outside else 0.0), ROUNDING)
    elif sight.landmark_count >= 2:
        _correct_face(world, rough, 2.0**2)


@compiled
def _fit_landmarks(world: World, percept: Percept) -> None:
    """Weighted least squares for the shifts in x, y and face, with the reckoning as its prior."""
    me, sight = world.me, percept.sight
    xx = xy = yy = 0.0
    coupling = pull = 0j  # with the face; toward the landmarks' verdict
    face_weight, face_pull = 1.0 / (me.face_variance * RADIAN**2 + 1e-9), 0.0
    for i in range(sight.landmark_count):
        mark = sight.landmarks[i]
        ray, distance = polar(1.0, face(world) + mark.direction), max(mark.distance, 0.1)
        radial = 1.0 / distance_variance(world, percept.gaussian, True, ray * distance)
        if sees_rings(world, percept):
            inner, outer = ring(distance, world.rules.server.quantize_step_l)
            distance, radial = 0.5 * (inner + outer), 1.0 / (ROUNDING * (outer - inner) ** 2)
        miss = along(world.rules.landmarks[mark.index] * world.frame - me.pos, ray) - distance
        lateral = 1.0 / (ROUNDING * (distance * RADIAN) ** 2)
        xx += radial * ray.real**2 + lateral * ray.imag**2
        yy += radial * ray.imag**2 + lateral * ray.real**2
        xy += (radial - lateral) * ray.real * ray.imag
        pull += ray * Vec(radial * miss.real, lateral * miss.imag)
        coupling += ray * Vec(0.0, lateral * distance)
        face_weight += lateral * distance**2
        face_pull += lateral * distance * miss.imag
    # Eliminate the face, which leaves two equations.
    xx -= coupling.real**2 / face_weight
    yy -= coupling.imag**2 / face_weight
    xy -= coupling.real * coupling.imag / face_weight
    pull -= coupling * (face_pull / face_weight)
    shift, variance = _solve(xx, xy, yy, pull, me.pos_variance)
    if squared(shift) > 16.0 * me.pos_variance:  # the referee has moved us
        shift, variance = _solve(xx, xy, yy, pull, UNKNOWN)
    me.pos += shift
    me.pos_variance = variance
    me.body = wrap(me.body + (face_pull - along(shift, coupling).real) / face_weight / RADIAN)
    me.face_variance = 2.0 / face_weight / RADIAN**2


@compiled
def _solve(xx: float, xy: float, yy: float, pull: Vec, prior: float) -> tuple[Vec, float]:
    xx, yy = xx + 1.0 / prior, yy + 1.0 / prior
    scale = 1.0 / (xx * yy - xy * xy)
    shift = Vec(yy * pull.real - xy * pull.imag, xx * pull.imag - xy * pull.real) * scale
    return shift, 0.5 * (xx + yy) * scale


@compiled
def _sensed_velocity(world: World, body: BodySense) -> Vec:
    return polar(body.speed, face(world) + _untruncated(body.speed_direction))


@compiled
def _feel(world: World, body: BodySense, sent: Command, cycles: int) -> None:
    me = world.me
    me.stamina, me.effort, me.capacity = body.stamina, body.effort, body.capacity
    me.view_width = body.view_width
    me.frozen = max(body.tackle_freeze, body.foul_freeze)
    me.booked = body.card != Card.NONE
    me.unheard = body.neck_turns == me.sensed.neck_turns
    me.catch_age = 1 if sent.act == Act.CATCH and not me.unheard else me.catch_age + cycles
    me.focus = polar(body.focus_distance, face(world) + body.focus_direction)


@compiled
def localise(world: World, percept: Percept, sent: Command, cycles: int) -> None:
    """Advance the pose by `cycles`, which is 1 unless messages were lost."""
    me, body = world.me, percept.body
    obeyed = body.turns > me.sensed.turns or body.dashes > me.sensed.dashes
    step, rotation = expected_motion(world, sent) if obeyed else (me.vel, 0.0)
    collided = body.hit_ball or body.hit_player or body.hit_post
    _follow_neck(world, body, sent)
    me.body = wrap(me.body + rotation)
    me.face_variance += (world.rules.server.player_rand * rotation) ** 2 / 3.0
    if rotation != 0.0 and body.speed > 0.03 and not collided:
        # We know roughly which way we are moving, and feel that direction from the face.
        felt = bearing(step) - _untruncated(body.speed_direction)
        _correct_face(world, felt, DRIFT_DIRECTION_VARIANCE)
    if cycles > 1 or body.catches > me.sensed.catches:
        me.face_variance, me.pos_variance = UNKNOWN, me.pos_variance + cycles**2
    if percept.sight.fresh:
        _orient(world, percept)

    me.vel = _sensed_velocity(world, body)
    if body.moves > me.sensed.moves and sent.act == Act.MOVE:
        me.pos, me.pos_variance = sent.destination, BUMP
    elif collided:
        me.pos += step
        me.pos_variance += BUMP
    elif world.mode != Mode.BEFORE_KICK_OFF:
        # The speed that we feel is what decay has left of the step just taken, noise included.
        step = me.vel * (1.0 / me.kind.player_decay)
        me.pos += step
        bent = SLIP_PER_METRE + min(me.face_variance * RADIAN**2, 1.0)
        me.pos_variance += SLIP + bent * squared(step)

    _feel(world, body, sent, cycles)
    if percept.sight.fresh and percept.sight.landmark_count > 0:
        reckoned, variance = me.pos, me.pos_variance
        _fit_landmarks(world, percept)
        if sees_rings(world, percept):
            settle_in_rings(world, percept.sight, reckoned, variance)
        me.vel = _sensed_velocity(world, body)  # from the corrected face
