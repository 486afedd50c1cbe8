"""What a player sees: the contents of a `see` message."""

import math
from typing import Annotated

import numpy as np

from ..soccer.chance import normal
from ..soccer.compiled import compiled, inlined
from ..soccer.geometry import Vec, along, bearing, length, squared, wrap
from ..soccer.params import PlayerType
from ..soccer.percepts import SeenMark, SeenObject, Sight
from ..soccer.pitch import HALF_LENGTH, HALF_WIDTH, LANDMARK_COUNT, LINE_NORMALS
from .arm import is_pointing
from .eye import Blur, Eye, eye_of, in_view, makes_out, offset_of, on_log_scale, seen_distance
from .rounding import quick_bearing, rounded
from .state import PLAYER_COUNT, Game, Player

LEAST_POINTING_ERROR = 1.25  # degrees


class LandmarkDetails:
    """The parts of a `see` message that a Sight leaves out."""

    marks: Annotated[list[SeenObject], LANDMARK_COUNT]  # the changes of `Sight.landmarks`
    felt_count: int
    felt: Annotated[list[SeenMark], LANDMARK_COUNT]  # close behind, and sent without a name


@compiled
def see(game: Game, index: int, sight: Sight) -> None:
    server, me = game.rules.server, game.players[index]
    kind, eye = game.rules.types[me.type_id], eye_of(game, me)
    coarse = Blur(server.quantize_step, kind.dist_noise_rate, kind.focus_dist_noise_rate)
    _see_landmarks(game, eye, _landmark_blur(game, me), kind.flag_max_observation_length, sight)
    _see_lines(eye, server.quantize_step_l, sight)
    _see_ball(game, me, eye, coarse, sight)
    _see_players(game, index, eye, coarse, sight)


@compiled
def see_landmark_details(game: Game, index: int, sight: Sight, details: LandmarkDetails) -> None:
    me = game.players[index]
    kind, eye = game.rules.types[me.type_id], eye_of(game, me)
    for place in range(sight.landmark_count):
        mark, seen = sight.landmarks[place], details.marks[place]
        offset = offset_of(eye, game.rules.landmarks[mark.index])
        _locate(seen, mark.distance, offset)
        if makes_out(game, mark.distance, kind.flag_chg_far_length, kind.flag_chg_too_far_length):
            _add_motion(seen, eye, offset, 0j)
    details.felt_count = 0
    for landmark in range(LANDMARK_COUNT):
        offset = offset_of(eye, game.rules.landmarks[landmark])
        if length(offset) <= game.rules.server.visible_distance and not in_view(eye, offset):
            felt = details.felt[details.felt_count]
            felt.index, felt.direction = landmark, np.rint(quick_bearing(offset))
            felt.distance = seen_distance(game, eye, _landmark_blur(game, me), offset)
            details.felt_count += 1


@compiled
def _landmark_blur(game: Game, me: Player) -> Blur:
    kind, step = game.rules.types[me.type_id], game.rules.server.quantize_step_l
    return Blur(step, kind.land_dist_noise_rate, kind.land_focus_dist_noise_rate)


@compiled
def _see_landmarks(game: Game, eye: Eye, blur: Blur, reach: float, sight: Sight) -> None:
    # Listing them first, without a branch, is faster than mispredicting one for each.
    count = 0
    for index in range(LANDMARK_COUNT):
        offset = offset_of(eye, game.rules.landmarks[index])
        sight.landmarks[count].index = index
        count += _in_sight(eye, offset, reach)
    sight.landmark_count = count
    for place in range(count):
        mark = sight.landmarks[place]
        offset = offset_of(eye, game.rules.landmarks[mark.index])
        mark.distance = seen_distance(game, eye, blur, offset)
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
            line.index, line.distance = index, rounded(on_log_scale(distance, step), 10.0)
            line.direction = np.rint(to_line - 90.0 if to_line > 0.0 else to_line + 90.0)
            sight.line_count += 1


@compiled
def _see_ball(game: Game, me: Player, eye: Eye, blur: Blur, sight: Sight) -> None:
    kind, ball = game.rules.types[me.type_id], sight.ball
    offset = offset_of(eye, game.ball.pos)
    ahead = in_view(eye, offset) and length(offset) < kind.ball_max_observation_length
    sight.ball_seen = ahead or length(offset) <= game.rules.server.visible_distance
    if sight.ball_seen:
        _locate(ball, seen_distance(game, eye, blur, offset), offset)
        far, too_far = kind.ball_vel_far_length, kind.ball_vel_too_far_length
        if ahead and makes_out(game, ball.distance, far, too_far):
            _add_motion(ball, eye, offset, game.ball.vel)


@compiled
def _see_players(game: Game, index: int, eye: Eye, blur: Blur, sight: Sight) -> None:
    kind, count = game.rules.types[game.players[index].type_id], 0
    felt, reach = game.rules.server.visible_distance, kind.player_max_observation_length
    # Listed first, as the landmarks are.
    for other in range(PLAYER_COUNT):
        player = game.players[other]
        offset = offset_of(eye, player.pos)
        noticed = _in_sight(eye, offset, reach) | (squared(offset) <= felt**2)
        game.noticed[count] = other
        count += noticed & (other != index) & player.present
    sight.player_count = count
    for place in range(count):
        player, seen = game.players[game.noticed[place]], sight.players[place]
        offset = offset_of(eye, player.pos)
        _locate(seen, seen_distance(game, eye, blur, offset), offset)
        if _in_sight(eye, offset, reach):
            _make_out_player(game, eye, kind, player, seen)


@inlined
def _make_out_player(
    game: Game, eye: Eye, kind: PlayerType, player: Player, seen: SeenObject
) -> None:
    """First the team, and from nearer the number. `kind` is the viewer's."""
    if not makes_out(game, seen.distance, kind.team_far_length, kind.team_too_far_length):
        return
    seen.side, seen.tackling = player.side, player.tackle_freeze > 0
    seen.kicking = player.kicked_at == game.cycle - 1 and not seen.tackling
    if is_pointing(game, player):
        _add_arm(game, seen, eye, player, kind.team_too_far_length)
    if makes_out(game, seen.distance, kind.unum_far_length, kind.unum_too_far_length):
        _add_motion(seen, eye, offset_of(eye, player.pos), player.vel)
        seen.number, seen.goalie = player.number, player.goalie
        seen.body = np.rint(wrap(player.body - eye.face))
        seen.head = np.rint(wrap(player.body + player.neck - eye.face))


@compiled
def _in_sight(eye: Eye, offset: Vec, reach: float) -> bool:
    return in_view(eye, offset) & (squared(offset) < reach * reach)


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
