"""What a player sees: the contents of a `see` message.

Objects are handled as offsets in the frame of the face, where `real` is straight ahead.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from ..soccer.chance import happens, normal
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, along, bearing, length, polar, squared, wrap
from ..soccer.percepts import SeenMark, SeenObject, Sight
from ..soccer.physics import view_angle
from ..soccer.pitch import HALF_LENGTH, HALF_WIDTH, LANDMARK_COUNT, LINE_NORMALS
from .arm import is_pointing
from .rounding import printed, rounded
from .state import PLAYER_COUNT, Game, Player

LEAST_POINTING_ERROR = 1.25  # degrees

# The arctangent on 0 to 1, within 2e-8 radians (Abramowitz and Stegun, 4.4.49), highest term first.
_ARCTANGENT = (
    0.0028662257,
    -0.0161657367,
    0.0429096138,
    -0.0752896400,
    0.1065626393,
    -0.1420889944,
    0.1999355085,
    -0.3333314528,
    1.0,
)


class Eye(NamedTuple):
    pos: Vec
    vel: Vec
    face: float
    axis: Vec  # the unit vector of the face
    edge: Vec  # the unit vector of the view cone's edge, from the face
    focus: Vec  # from the face
    gaussian: bool


class Blur(NamedTuple):
    """How distances are spoilt: by steps on a log scale, or by Gaussian noise."""

    step: float
    rate: float
    focus_rate: float


class LandmarkDetails:
    """The parts of a `see` message that a Sight leaves out."""

    marks: Annotated[list[SeenObject], LANDMARK_COUNT]  # the changes of `Sight.landmarks`
    felt_count: int
    felt: Annotated[list[SeenMark], LANDMARK_COUNT]  # close behind, and sent without a name


@compiled
def see(game: Game, index: int, sight: Sight) -> None:
    server, me = game.rules.server, game.players[index]
    kind, eye = game.rules.types[me.type_id], _eye_of(game, me)
    coarse = Blur(server.quantize_step, kind.dist_noise_rate, kind.focus_dist_noise_rate)
    _see_landmarks(game, eye, _landmark_blur(game, me), kind.flag_max_observation_length, sight)
    _see_lines(eye, server.quantize_step_l, sight)
    _see_ball(game, me, eye, coarse, sight)
    _see_players(game, index, eye, coarse, sight)


@compiled
def see_landmark_details(game: Game, index: int, sight: Sight, details: LandmarkDetails) -> None:
    me = game.players[index]
    kind, eye = game.rules.types[me.type_id], _eye_of(game, me)
    for place in range(sight.landmark_count):
        mark, seen = sight.landmarks[place], details.marks[place]
        offset = along(game.rules.landmarks[mark.index] - eye.pos, eye.axis)
        _locate(seen, mark.distance, offset)
        if _makes_out(game, mark.distance, kind.flag_chg_far_length, kind.flag_chg_too_far_length):
            _add_motion(seen, eye, offset, 0j)
    details.felt_count = 0
    for landmark in range(LANDMARK_COUNT):
        offset = along(game.rules.landmarks[landmark] - eye.pos, eye.axis)
        if length(offset) <= game.rules.server.visible_distance and not _in_view(eye, offset):
            felt = details.felt[details.felt_count]
            felt.index, felt.direction = landmark, np.rint(quick_bearing(offset))
            felt.distance = _seen_distance(game, eye, _landmark_blur(game, me), offset)
            details.felt_count += 1


@compiled
def _eye_of(game: Game, me: Player) -> Eye:
    face, edge = me.body + me.neck, polar(1.0, view_angle(game.rules.server, me.view_width) / 2.0)
    focus = polar(me.focus_distance, me.focus_direction)
    return Eye(me.pos, me.vel, face, polar(1.0, face), edge, focus, me.gaussian)


@compiled
def _landmark_blur(game: Game, me: Player) -> Blur:
    kind, step = game.rules.types[me.type_id], game.rules.server.quantize_step_l
    return Blur(step, kind.land_dist_noise_rate, kind.land_focus_dist_noise_rate)


@compiled
def quick_bearing(v: Vec) -> float:
    """`bearing` to a millionth of a degree, for angles that are about to lose their fractions."""
    x, y = abs(v.real), abs(v.imag)
    ratio, series = min(x, y) / max(x, y, 1e-300), 0.0
    for coefficient in _ARCTANGENT:
        series = series * (ratio * ratio) + coefficient
    angle = math.degrees(series * ratio)
    angle = 90.0 - angle if y > x else angle
    return math.copysign(180.0 - angle if v.real < 0.0 else angle, v.imag)


@compiled
def _in_view(eye: Eye, offset: Vec) -> bool:
    return offset.real * eye.edge.imag > abs(offset.imag) * eye.edge.real


@compiled
def _on_log_scale(distance: float, step: float) -> float:
    return math.exp(np.rint(math.log(distance + 1e-10) / step) * step)


@compiled
def _seen_distance(game: Game, eye: Eye, blur: Blur, offset: Vec) -> float:
    distance, from_focus = length(offset), length(offset - eye.focus)
    if eye.gaussian:
        deviation = distance * blur.rate + from_focus * blur.focus_rate
        return printed(max(0.0, distance + normal(game.sensor_dice, deviation)))
    error = _on_log_scale(distance, blur.step) - distance
    if eye.focus != 0j:
        error = (error + _on_log_scale(from_focus, blur.step) - from_focus) / 2.0
    return rounded(max(0.0, distance + error), 10.0)


@compiled
def _makes_out(game: Game, distance: float, far: float, too_far: float) -> bool:
    """Detail fades between the two distances."""
    if distance <= far or distance >= too_far:
        return distance <= far
    return happens(game.sensor_dice, (too_far - distance) / (too_far - far))


@compiled
def _see_landmarks(game: Game, eye: Eye, blur: Blur, reach: float, sight: Sight) -> None:
    # Listing them first, without a branch, is faster than mispredicting one for each.
    count = 0
    for index in range(LANDMARK_COUNT):
        offset = along(game.rules.landmarks[index] - eye.pos, eye.axis)
        sight.landmarks[count].index = index
        count += _in_view(eye, offset) & (squared(offset) < reach * reach)
    sight.landmark_count = count
    for place in range(count):
        mark = sight.landmarks[place]
        offset = along(game.rules.landmarks[mark.index] - eye.pos, eye.axis)
        mark.distance = _seen_distance(game, eye, blur, offset)
        mark.direction = np.rint(quick_bearing(offset))


@compiled
def _see_lines(eye: Eye, step: float, sight: Sight) -> None:
    """A line is seen where the ray of the face crosses it."""
    sight.line_count = 0
    for index in range(len(LINE_NORMALS)):
        outward = (-1 + 0j, 1 + 0j, -1j, 1j)[index]
        out, span = (HALF_LENGTH, HALF_WIDTH) if index < 2 else (HALF_WIDTH, HALF_LENGTH)
        pos, ray = along(eye.pos, outward), along(eye.axis, outward)
        if (ray.real if pos.real <= out else -ray.real) <= 0.0:
            continue
        distance = (out - pos.real) / ray.real
        if abs(pos.imag + distance * ray.imag) <= span:
            to_line = wrap(LINE_NORMALS[index] - eye.face + (180.0 if pos.real > out else 0.0))
            line = sight.lines[sight.line_count]
            line.index, line.distance = index, rounded(_on_log_scale(distance, step), 10.0)
            line.direction = np.rint(to_line - 90.0 if to_line > 0.0 else to_line + 90.0)
            sight.line_count += 1


@compiled
def _see_ball(game: Game, me: Player, eye: Eye, blur: Blur, sight: Sight) -> None:
    kind, ball = game.rules.types[me.type_id], sight.ball
    offset = along(game.ball.pos - eye.pos, eye.axis)
    in_view = _in_view(eye, offset) and length(offset) < kind.ball_max_observation_length
    sight.ball_seen = in_view or length(offset) <= game.rules.server.visible_distance
    if sight.ball_seen:
        _locate(ball, _seen_distance(game, eye, blur, offset), offset)
        far, too_far = kind.ball_vel_far_length, kind.ball_vel_too_far_length
        if in_view and _makes_out(game, ball.distance, far, too_far):
            _add_motion(ball, eye, offset, game.ball.vel)


@compiled
def _see_players(game: Game, index: int, eye: Eye, blur: Blur, sight: Sight) -> None:
    kind, count = game.rules.types[game.players[index].type_id], 0
    felt, reach = game.rules.server.visible_distance**2, kind.player_max_observation_length**2
    for other in range(PLAYER_COUNT):
        player = game.players[other]
        offset = along(player.pos - eye.pos, eye.axis)
        in_view = _in_view(eye, offset) & (squared(offset) < reach)
        if not (in_view | (squared(offset) <= felt)) or other == index or not player.present:
            continue
        seen = sight.players[count]
        count += 1
        _locate(seen, _seen_distance(game, eye, blur, offset), offset)
        if in_view and _makes_out(
            game, seen.distance, kind.team_far_length, kind.team_too_far_length
        ):
            seen.side, seen.tackling = player.side, player.tackle_freeze > 0
            seen.kicking = player.kicked_at == game.cycle - 1 and not seen.tackling
            if is_pointing(game, player):
                _add_arm(game, seen, eye, player, kind.team_too_far_length)
            if _makes_out(game, seen.distance, kind.unum_far_length, kind.unum_too_far_length):
                _add_motion(seen, eye, offset, player.vel)
                seen.number, seen.goalie = player.number, player.goalie
                seen.body = np.rint(wrap(player.body - eye.face))
                seen.head = np.rint(wrap(player.body + player.neck - eye.face))
    sight.player_count = count


@compiled
def _locate(seen: SeenObject, distance: float, offset: Vec) -> None:
    """Start an entry that has no detail yet."""
    seen.distance, seen.direction = distance, np.rint(quick_bearing(offset))
    seen.detailed = seen.goalie = seen.kicking = seen.tackling = seen.pointing = False
    seen.distance_change = seen.direction_change = seen.body = seen.head = 0.0
    seen.point_direction = 0.0
    seen.side = seen.number = 0


@compiled
def _add_motion(seen: SeenObject, eye: Eye, offset: Vec, vel: Vec) -> None:
    # Relative to the distance: `real` is the rate of retreat and `imag` is radians a cycle.
    rate = along(along(vel - eye.vel, eye.axis), offset) * (1.0 / squared(offset))
    seen.detailed = True
    seen.direction_change = rounded(math.degrees(rate.imag), 10.0)
    if eye.gaussian:
        seen.distance_change = rounded(rate.real * seen.distance, 100.0)
    else:
        seen.distance_change = rounded(rounded(rate.real, 50.0) * seen.distance, 1000.0)


@compiled
def _add_arm(game: Game, seen: SeenObject, eye: Eye, player: Player, too_far: float) -> None:
    remoteness = (length(player.pos - eye.pos) / too_far) ** 4
    deviation = LEAST_POINTING_ERROR + (180.0 - LEAST_POINTING_ERROR) * remoteness
    direction = bearing(player.arm_target - player.pos) + normal(game.sensor_dice, deviation)
    seen.pointing, seen.point_direction = True, np.rint(wrap(direction - eye.face))
