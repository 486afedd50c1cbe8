"""Small questions that every stage asks of the world model."""

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, length, polar, squared
from ...soccer.modes import Mode, is_offence
from ...soccer.pitch import TEAM_SIZE
from .beliefs import Player, World

FORGOTTEN = 40  # cycles after which a player's last place says nothing
BALL_FORGOTTEN = 12  # and the ball's
NOBODY_NEAR = Vec(200.0, 0.0)


@compiled
def is_known(player: Player) -> bool:
    return not player.lost and (player.age < FORGOTTEN or player.goalie)


@compiled
def ball_is_live(world: World) -> bool:
    return world.mode == Mode.PLAY_ON or world.mode == Mode.PENALTY_TAKEN


@compiled
def is_our_ball(world: World) -> bool:
    """In a stoppage: whether the kick is ours, or soon will be."""
    return world.our_mode != is_offence(world.mode)


@compiled
def offside_applies(world: World) -> bool:
    exempt = world.mode in (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)
    return world.rules.server.use_offside and not exempt


@compiled
def myself(world: World) -> Player:
    return world.mates[world.me.number - 1]


@compiled
def anyone(world: World, index: int) -> Player:
    """Teammates are 0 to 10 and opponents 11 to 21."""
    return world.mates[index] if index < TEAM_SIZE else world.opponents[index - TEAM_SIZE]


@compiled
def from_body(world: World, point: Vec) -> Vec:
    """The point in the frame of the player's body, as the formulas of `physics` take it."""
    return (point - world.me.pos) * polar(1.0, -world.me.body)


@compiled
def ball_distance(world: World) -> float:
    return length(world.ball.pos - world.me.pos)


@compiled
def ball_is_lost(world: World) -> bool:
    return world.ball.missed > 1 or world.ball.age > BALL_FORGOTTEN


@compiled
def can_kick(world: World) -> bool:
    doubt = 0.02 if world.ball.age == 0 else 0.08
    return ball_distance(world) <= world.me.reach - doubt and world.ball.missed == 0


@compiled
def nearest_opponent(world: World, point: Vec) -> Vec:
    """Its offset from the point; NOBODY_NEAR if none is known."""
    nearest = NOBODY_NEAR
    for opponent in world.opponents:
        if is_known(opponent) and squared(opponent.pos - point) < squared(nearest):
            nearest = opponent.pos - point
    return nearest


@compiled
def nearest_teammate(world: World, point: Vec) -> Vec:
    """Likewise, leaving out this player."""
    nearest = NOBODY_NEAR
    for i in range(len(world.mates)):
        mate = world.mates[i]
        if i != world.me.number - 1 and is_known(mate):
            nearest = mate.pos - point if squared(mate.pos - point) < squared(nearest) else nearest
    return nearest
