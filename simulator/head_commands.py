"""The neck, eyes, ears and voice, which work beside the body command and while frozen."""

import math

from ..soccer.commands import SPEECH_LIMIT, Speech, View
from ..soccer.compiled import compiled
from ..soccer.copying import copy_record
from ..soccer.geometry import clamp, wrap
from ..soccer.params import ServerParams
from ..soccer.physics import view_angle
from ..soccer.pitch import TEAM_SIZE
from .state import PLAYER_COUNT, Game, Player, first_of

MAX_FOCUS_DISTANCE = 40.0


@compiled
def turn_neck(game: Game, player: Player, moment: float) -> None:
    server = game.rules.server
    if player.turned_neck_at != game.cycle:
        player.turned_neck_at = game.cycle
        player.neck_turn = clamp(moment, server.minneckmoment, server.maxneckmoment)
        player.counts.neck_turns += 1


@compiled
def move_neck(server: ServerParams, player: Player) -> None:
    if player.neck_turn == 0.0:
        return
    if math.degrees(player.neck_radians) != player.neck:  # it was set from outside
        player.neck_radians = math.radians(player.neck)
    low, high = math.radians(server.minneckang), math.radians(server.maxneckang)
    player.neck_radians = clamp(player.neck_radians + math.radians(player.neck_turn), low, high)
    player.neck, player.neck_turn = math.degrees(player.neck_radians), 0.0


@compiled
def change_view(server: ServerParams, player: Player, width: int) -> None:
    if View.NARROW <= width <= View.WIDE:
        player.view_width = width
        edge = view_angle(server, width) / 2.0
        player.focus_direction = clamp(player.focus_direction, -edge, edge)
        player.counts.view_changes += 1


@compiled
def change_focus(server: ServerParams, player: Player, distance: float, direction: float) -> None:
    edge = view_angle(server, player.view_width) / 2.0
    player.focus_distance = clamp(player.focus_distance + distance, 0.0, MAX_FOCUS_DISTANCE)
    player.focus_direction = clamp(wrap(player.focus_direction + direction), -edge, edge)
    player.counts.focus_changes += 1


@compiled
def attended(player: Player, attention: int) -> int:
    """The index of the player that an `attention` above 0 stands for."""
    return (first_of(player.side) + attention - 1) % PLAYER_COUNT


@compiled
def attend(game: Game, player: Player, attention: int) -> None:
    if not 0 <= attention <= 2 * TEAM_SIZE or attention == player.number:
        return
    if attention == 0 or game.players[attended(player, attention)].joined:
        player.attention = attention
        player.counts.attentions += 1


@compiled
def say(server: ServerParams, player: Player, speech: Speech) -> None:
    if 0 < speech.length <= min(server.say_msg_size, SPEECH_LIMIT):
        copy_record(player.speech, speech)
        player.counts.says += 1
