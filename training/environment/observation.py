"""What a learner sees: one player's own beliefs as a row of numbers, and never the game itself."""

from ...agents.world.beliefs import Player, World
from ...agents.world.questions import ball_is_lost, can_kick, from_body, is_known
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, clamp, length, polar, unit
from ...soccer.modes import Mode
from ...soccer.pitch import TEAM_SIZE, THEIR_GOAL
from ...soccer.records import Singles

METRES = 50.0  # to a unit
LIMIT = 3.0  # no feature lies further from 0
FADING = 0.9  # of freshness, in each cycle without news

_OWN = (
    *("x", "y", "body_cos", "body_sin", "speed_ahead", "speed_right"),
    *("stamina", "can_kick", "open_play", "attacking", "offside_margin"),
    *("goal_cos", "goal_sin", "goal_distance"),
    *("ball_cos", "ball_sin", "ball_distance", "ball_speed_ahead", "ball_speed_right"),
    "ball_freshness",
)
FEATURES = (
    *_OWN,
    *(
        f"{side}_{number}_{name}"
        for side in ("mate", "opponent")
        for number in range(1, TEAM_SIZE + 1)
        for name in ("ahead", "right", "freshness")
    ),
)
_FIRST_PLAYER = len(_OWN)


@compiled
def _put(row: Singles, at: int, pair: Vec) -> None:
    row[at], row[at + 1] = pair.real, pair.imag


@compiled
def _put_point(row: Singles, at: int, offset: Vec) -> None:
    _put(row, at, unit(offset))
    row[at + 2] = length(offset) / METRES


@compiled
def _put_player(row: Singles, at: int, player: Player, pos: Vec, scale: Vec) -> None:
    known = is_known(player)
    _put(row, at, (player.pos - pos) * scale if known else 0j)
    row[at + 2] = FADING**player.age if known else 0.0


@compiled
def describe_beliefs(world: World, row: Singles) -> None:
    """Fill `row` with the FEATURES."""
    me, ball = world.me, world.ball
    to_body = polar(1.0, -me.body)
    _put(row, 0, me.pos / METRES)
    _put(row, 2, to_body.conjugate())
    _put(row, 4, me.vel * to_body)
    row[6], row[7] = me.stamina / world.rules.server.stamina_max, can_kick(world)
    row[8], row[9] = world.mode == Mode.PLAY_ON, world.race.attacking
    row[10] = (world.offside_line - me.pos.real) / METRES
    _put_point(row, 11, from_body(world, THEIR_GOAL))
    _put_point(row, 14, from_body(world, ball.pos))
    _put(row, 17, ball.vel * to_body)
    row[19] = 0.0 if ball_is_lost(world) else FADING**ball.age
    for i in range(TEAM_SIZE):
        at, scale = _FIRST_PLAYER + 3 * i, to_body / METRES
        _put_player(row, at, world.mates[i], me.pos, scale)
        _put_player(row, at + 3 * TEAM_SIZE, world.opponents[i], me.pos, scale)
    for at in range(len(row)):
        row[at] = clamp(row[at], -LIMIT, LIMIT)
