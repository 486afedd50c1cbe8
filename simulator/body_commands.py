"""Commands that affect only the player who gives them."""

import numpy as np

from ..soccer.chance import uniform
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, clamp, length, polar
from ..soccer.modes import Mode
from ..soccer.params import ServerParams
from ..soccer.physics import leg_rotation, leg_thrust, turn_rate
from .collisions import resolve_collisions
from .state import Game, Leg, Player, Reply


@compiled
def dash(game: Game, player: Player, leg: Leg, power: float, direction: float) -> None:
    """The server forgets to refuse a single leg to a player who has kicked or is frozen."""
    if leg.used_at != game.cycle:
        leg.used_at = player.acted_at = player.dashed_at = game.cycle
        leg.dashing, leg.power = True, power
        leg.direction = _dash_direction(game.rules.server, direction)


@compiled
def run(game: Game, player: Player) -> None:
    """Carry out this cycle's dash. Only a left leg that dashes can turn the body."""
    server, kind = game.rules.server, game.rules.types[player.type_id]
    left_leg, right_leg = player.left_leg, player.right_leg
    left_power, right_power = _spend_stamina(
        game, player, left_leg.power * left_leg.dashing, right_leg.power * right_leg.dashing
    )
    left = right = leg_thrust(server, kind, player.effort, left_power, left_leg.direction)
    if right_power != left_power or right_leg.direction != left_leg.direction:
        right = leg_thrust(server, kind, player.effort, right_power, right_leg.direction)
        if left_leg.dashing:
            player.spin = _unsteady(game, leg_rotation(kind, left, right))
    player.accel = (left + right) * polar(0.5, player.body)
    player.counts.dashes += 1
    left_leg.dashing = right_leg.dashing = False


@compiled
def use_both_legs(game: Game, player: Player) -> None:
    player.acted_at = player.left_leg.used_at = player.right_leg.used_at = game.cycle


@compiled
def turn(game: Game, player: Player, moment: float) -> None:
    server, kind = game.rules.server, game.rules.types[player.type_id]
    use_both_legs(game, player)
    moment = clamp(moment, server.minmoment, server.maxmoment)
    player.spin = _unsteady(game, moment * turn_rate(kind, length(player.vel)))
    player.counts.turns += 1


@compiled
def move(game: Game, index: int, destination: Vec) -> int:
    """Gives a Reply."""
    server, player, mode = game.rules.server, game.players[index], game.calls.mode
    lining_up = mode == Mode.BEFORE_KICK_OFF or mode == Mode.GOAL
    if not lining_up and index != game.ball.holder:
        return Reply.NONE.value
    use_both_legs(game, player)
    player.counts.moves += 1  # even a goalie's move too many
    if not lining_up and 0 <= server.goalie_max_moves <= player.moves_since_catch:
        return Reply.TOO_MANY_MOVES.value
    player.pos = destination * player.side
    player.moves_since_catch += 1
    if lining_up:
        resolve_collisions(game)
    too_far = destination.real >= -game.rules.types[player.type_id].player_size
    if too_far and mode == Mode.BEFORE_KICK_OFF and server.forbid_kick_off_offside:
        return Reply.MOVING_TO_OPPONENT_FIELD.value
    return Reply.NONE.value


@compiled
def _unsteady(game: Game, rotation: float) -> float:
    noise = game.rules.server.player_rand
    return rotation * (1.0 + uniform(game.dice, -noise, noise))


@compiled
def _dash_direction(server: ServerParams, direction: float) -> float:
    direction = clamp(direction, server.min_dash_angle, server.max_dash_angle)
    step = server.dash_angle_step
    return step * np.rint(direction / step) if step > 0.0 else direction


@compiled
def _spend_stamina(game: Game, player: Player, left: float, right: float) -> tuple[float, float]:
    """Pay for a dash, and give the power that each leg could afford."""
    low, high = game.rules.server.min_dash_power, game.rules.server.max_dash_power
    left, right = clamp(left, low, high), clamp(right, low, high)
    left_cost, right_cost = max(0.5 * left, -left), max(0.5 * right, -right)
    available = player.stamina + game.rules.types[player.type_id].extra_stamina
    player.stamina = max(0.0, player.stamina - left_cost - right_cost)
    if left_cost + right_cost <= available:
        return left, right
    # The server shares out the rest unevenly, so an exhausted player veers.
    left_share = available / (left_cost + right_cost)
    right_share = available / max(left_share * left_cost + right_cost, 1e-10)
    return left * left_share, clamp(right * right_share, low, high)
