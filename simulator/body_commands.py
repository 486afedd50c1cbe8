"""Commands that affect only the player who gives them."""

import numpy as np

from ..soccer.chance import uniform
from ..soccer.commands import SPEECH_LIMIT, Act, Command, View
from ..soccer.compiled import compiled
from ..soccer.copying import copy_record
from ..soccer.geometry import Vec, clamp, length, polar, wrap
from ..soccer.modes import Mode
from ..soccer.params import ServerParams
from ..soccer.physics import leg_rotation, leg_thrust, turn_rate, view_angle
from ..soccer.pitch import TEAM_SIZE
from .state import Game, Player

MAX_FOCUS_DISTANCE = 40.0


@compiled
def dash(game: Game, player: Player, command: Command) -> None:
    server, kind = game.rules.server, game.rules.types[player.type_id]
    two_legs = command.act == Act.TWO_LEG_DASH
    left_power, right_power = _spend_stamina(
        game, player, command.power, command.right_power if two_legs else command.power
    )
    direction = _dash_direction(server, command.direction)
    left = right = leg_thrust(server, kind, player.effort, left_power, direction)
    if two_legs or right_power != left_power:
        direction = _dash_direction(server, command.right_direction) if two_legs else direction
        right = leg_thrust(server, kind, player.effort, right_power, direction)
        player.spin = _unsteady(game, leg_rotation(kind, left, right))
    player.accel = (left + right) * polar(0.5, player.body)
    player.dashed_at = game.cycle
    player.counts.dashes += 1


@compiled
def turn(game: Game, player: Player, moment: float) -> None:
    server, kind = game.rules.server, game.rules.types[player.type_id]
    moment = clamp(moment, server.minmoment, server.maxmoment)
    player.spin = _unsteady(game, moment * turn_rate(kind, length(player.vel)))
    player.counts.turns += 1


@compiled
def move(game: Game, index: int, destination: Vec) -> None:
    player, allowed = game.players[index], game.rules.server.goalie_max_moves
    lining_up = game.calls.mode == Mode.BEFORE_KICK_OFF or game.calls.mode == Mode.GOAL
    if not lining_up and index != game.ball.holder:
        return
    player.counts.moves += 1  # even a goalie's move too many
    if lining_up or not 0 <= allowed <= player.moves_since_catch:
        player.pos = destination * player.side
        player.moves_since_catch += 1


@compiled
def use_head(server: ServerParams, player: Player, command: Command) -> None:
    """The neck, eyes, ears and voice, which work beside the body command and while frozen."""
    moment = clamp(command.neck_turn, server.minneckmoment, server.maxneckmoment)
    player.neck = clamp(player.neck + moment, server.minneckang, server.maxneckang)
    player.counts.neck_turns += 1  # our client sends even a turn of 0, as a receipt
    if View.NARROW <= command.view_width <= View.WIDE:
        player.view_width = command.view_width
        _shift_focus(server, player, 0.0, 0.0)
        player.counts.view_changes += 1
    if command.focus_distance_change != 0.0 or command.focus_direction_change != 0.0:
        _shift_focus(server, player, command.focus_distance_change, command.focus_direction_change)
        player.counts.focus_changes += 1
    if 0 <= command.attention <= TEAM_SIZE and command.attention != player.number:
        player.attention = command.attention
    if 0 < command.speech.length <= min(server.say_msg_size, SPEECH_LIMIT):
        copy_record(player.speech, command.speech)
        player.counts.says += 1


@compiled
def _shift_focus(server: ServerParams, player: Player, distance: float, direction: float) -> None:
    edge = view_angle(server, player.view_width) / 2.0
    player.focus_distance = clamp(player.focus_distance + distance, 0.0, MAX_FOCUS_DISTANCE)
    player.focus_direction = clamp(wrap(player.focus_direction + direction), -edge, edge)


@compiled
def _unsteady(game: Game, rotation: float) -> float:
    noise = game.rules.server.player_rand
    return rotation * (1.0 + uniform(game.dice, -noise, noise))


@compiled
def _dash_direction(server: ServerParams, direction: float) -> float:
    direction, step = (
        clamp(direction, server.min_dash_angle, server.max_dash_angle),
        server.dash_angle_step,
    )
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
