"""Kicks, tackles and catches. The referee judges each as it arrives, before the next command."""

from ..protocol.game_log import State
from ..soccer.chance import disc, happens
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, bearing, clamp, length, polar, unit
from ..soccer.modes import Mode, is_shoot_out
from ..soccer.physics import (
    catch_chance,
    catch_lengths,
    kick_awkwardness,
    kick_rate,
    tackle_chance,
    tackle_thrust,
)
from ..soccer.pitch import TEAM_SIZE
from .body_commands import use_both_legs
from .collisions import resolve_collisions
from .fouls import call_foul, can_kick, spot_foul
from .motion import reflected
from .offside import judge_attempt
from .shoot_out import call_penalty_foul
from .state import NOBODY, Call, Game, Player, first_of
from .touches import judge_hands, judge_touch
from .whistle import announce, is_stoppage


@compiled
def kick(game: Game, index: int, power: float, direction: float) -> None:
    server, player = game.rules.server, game.players[index]
    player.kicked_at = game.cycle
    player.events |= State.KICK.value
    if is_stoppage(game.calls.mode) or not can_kick(game, player):
        player.events |= State.KICK_FAILED.value
        judge_attempt(game, index)
        return
    kind, ball = game.rules.types[player.type_id], _ball_from(game, player)
    power = clamp(power, server.minpower, server.maxpower)
    direction = clamp(direction, server.minmoment, server.maxmoment)
    difficulty = 0.5 + kick_awkwardness(server, kind, ball) + _speed_difficulty(game)
    noise = disc(game.dice, kind.kick_rand * power / server.maxpower * difficulty)
    player.counts.kicks += 1
    accel = polar(power * kick_rate(server, kind, ball), player.body + direction) + noise
    game.ball.holder = NOBODY
    game.ball.accel += accel
    judge_touch(game, index, length(accel), True)


@compiled
def tackle(game: Game, index: int, direction: float, foul: bool) -> None:
    server, player = game.rules.server, game.players[index]
    use_both_legs(game, player)
    player.tackle_freeze = server.tackle_cycles
    player.counts.tackles += 1
    ball = _ball_from(game, player)
    if ball.real <= 0.0 and server.tackle_back_dist == 0.0:
        player.events |= State.TACKLE_FAILED.value
        return
    foul = foul and _opponent_has_ball(game, player.side)
    chance = tackle_chance(server, ball, foul)
    player.events |= State.TACKLE.value * (chance > 0.0)
    if not happens(game.dice, chance):
        player.events |= State.TACKLE_FAILED.value
        judge_attempt(game, index)
        return
    # The server overlooks this one stoppage, so the tackle restarts play.
    if is_stoppage(game.calls.mode) and game.calls.mode != Mode.CATCH_FAULT:
        return
    if foul:
        player.tackle_freeze = 0
    direction = clamp(direction, server.minmoment, server.maxmoment)
    spread = game.rules.types[player.type_id].kick_rand * server.tackle_rand_factor
    noise = disc(game.dice, spread * (0.5 + 0.5 * chance + _speed_difficulty(game)))
    accel = polar(tackle_thrust(server, ball, direction), player.body + direction) + noise
    game.ball.holder = NOBODY
    game.ball.accel += accel
    _judge_tackle(game, index, length(accel), foul)


@compiled
def catch(game: Game, index: int, direction: float) -> None:
    server, player, mode = game.rules.server, game.players[index], game.calls.mode
    player.events |= State.CATCH.value | State.CATCH_FAILED.value
    live = mode == Mode.PLAY_ON or is_shoot_out(mode)
    if not player.goalie or player.catch_ban > 0 or not live:
        return
    player.catch_ban = server.catch_ban_cycle
    kind, ball = game.rules.types[player.type_id], _ball_from(game, player)
    direction = clamp(direction, server.min_catch_angle, server.max_catch_angle)
    in_zone, (_, longest) = ball * polar(1.0, -direction), catch_lengths(server, kind)
    if not 0.0 <= in_zone.real <= longest or abs(in_zone.imag) > server.catchable_area_w / 2.0:
        return
    player.counts.catches += 1
    player.moves_since_catch = 0
    held = happens(game.dice, catch_chance(server, kind, ball, direction))
    if held:
        _dive(game, player)
    else:
        vel = game.ball.vel
        game.ball.accel += reflected(vel, polar(1.0, player.body + direction)) - vel
    judge_touch(game, index, 0.0, False)
    judge_hands(game, index, held)


@compiled
def _dive(game: Game, goalie: Player) -> None:
    reach = game.rules.types[goalie.type_id].player_size + game.rules.server.ball_size
    offset = game.ball.pos - goalie.pos
    dive = offset - unit(offset) * reach
    goalie.pos, goalie.vel, goalie.spin = goalie.pos + dive, 0j, bearing(dive) - goalie.body
    goalie.events &= ~State.CATCH_FAILED.value
    if not is_shoot_out(game.calls.mode):
        announce(game, Call.GOALIE_CATCH_BALL, goalie.side, 0)
    resolve_collisions(game)  # a rounding error decides whether it feels the ball


@compiled
def _judge_tackle(game: Game, index: int, strength: float, deliberate: bool) -> None:
    player, mode = game.players[index], game.calls.mode
    if game.referee.off or not is_shoot_out(mode):
        judge_touch(game, index, strength, True)
    if game.referee.off or mode >= Mode.PENALTY_MISS:
        return
    foul, card = spot_foul(game, player, deliberate)
    if not is_shoot_out(mode):
        if foul:
            call_foul(game, index, card)
    elif foul:
        call_penalty_foul(game, player.side)
    else:
        judge_touch(game, index, strength, True)


@compiled
def _ball_from(game: Game, player: Player) -> Vec:
    return (game.ball.pos - player.pos) * polar(1.0, -player.body)


@compiled
def _speed_difficulty(game: Game) -> float:
    """From 0.5 for a ball at rest to 1 for the fastest."""
    server = game.rules.server
    return 0.5 + 0.5 * length(game.ball.vel) / (server.ball_speed_max * server.ball_decay)


@compiled
def _opponent_has_ball(game: Game, side: int) -> bool:
    found = False
    for index in range(first_of(-side), first_of(-side) + TEAM_SIZE):
        found = found or can_kick(game, game.players[index])
    return found
