"""One cycle of movement, with its noise and the posts."""

import math

from ..soccer.chance import disc
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, along, capped, length, polar, squared, unit, wrap
from ..soccer.pitch import HALF_LENGTH, POST_RADIUS
from .state import NOBODY, Game, Player

POST_X = HALF_LENGTH - POST_RADIUS


@compiled
def move_ball(game: Game) -> None:
    server, ball = game.rules.server, game.ball
    vel = _accelerated(ball.vel, ball.accel, server.ball_accel_max, server.ball_speed_max)
    vel += disc(game.dice, server.ball_rand * length(vel))
    ball.pos, vel, _ = _travel(ball.pos, vel, server.ball_size, server.goal_width)
    ball.vel, ball.accel = vel * server.ball_decay, 0j


@compiled
def move_player(game: Game, player: Player) -> None:
    server, kind = game.rules.server, game.rules.types[player.type_id]
    vel = _accelerated(player.vel, player.accel, server.player_accel_max, kind.player_speed_max)
    # Left to decay, a speed becomes a denormal number, and those are a hundred times slower.
    vel = vel + disc(game.dice, server.player_rand * length(vel)) if squared(vel) > 1e-280 else 0j
    player.pos, vel, player.hit_post = _travel(player.pos, vel, kind.player_size, server.goal_width)
    player.vel, player.accel = vel * kind.player_decay, 0j


@compiled
def turn_body(player: Player) -> None:
    if player.spin != 0.0:
        player.body, player.spin = wrap(player.body + player.spin), 0.0


@compiled
def carry_held_ball(game: Game) -> None:
    if game.ball.holder != NOBODY:
        goalie = game.players[game.ball.holder]
        reach = game.rules.types[goalie.type_id].player_size + game.rules.server.ball_size
        game.ball.pos = goalie.pos + polar(reach, goalie.body)


@compiled
def reflected(v: Vec, normal: Vec) -> Vec:
    """`v` with its part along the unit vector `normal` reversed."""
    return v - normal * (2.0 * along(v, normal).real)


@compiled
def _accelerated(vel: Vec, accel: Vec, accel_max: float, speed_max: float) -> Vec:
    """The speed limit applies only in a cycle with acceleration."""
    return vel if accel == 0j else capped(vel + capped(accel, accel_max), speed_max)


@compiled
def _travel(pos: Vec, vel: Vec, radius: float, goal_width: float) -> tuple[Vec, Vec, bool]:
    """The new position and velocity, and whether a post was hit."""
    if abs(pos.real) + abs(vel.real) + radius + POST_RADIUS < POST_X:
        return pos + vel, vel, False
    post_y = goal_width / 2.0 + POST_RADIUS
    post = Vec(math.copysign(POST_X, pos.real), math.copysign(post_y, pos.imag))
    return _pass_post(pos, vel, post, radius + POST_RADIUS)


@compiled
def _pass_post(pos: Vec, vel: Vec, post: Vec, reach: float) -> tuple[Vec, Vec, bool]:
    inside = length(pos - post) < reach
    if inside:
        normal = unit(pos - post)
        pos, vel = post + normal * reach, reflected(vel, normal)
    heading, speed = unit(vel), length(vel)
    ahead = along(post - pos, heading)
    if ahead.real > 0.0 and abs(ahead.imag) < reach:
        run = ahead.real - math.sqrt(reach * reach - ahead.imag * ahead.imag)
        if run < speed:
            contact = pos + heading * run
            heading = reflected(heading, unit(contact - post))
            return contact + heading * (speed - run), heading * speed, True
    return pos + vel, vel, inside
