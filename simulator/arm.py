"""Pointing. The arm follows a spot on the pitch until it tires."""

from ..soccer.commands import Arm, Command
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, polar
from .state import Game, Player


@compiled
def use_arm(game: Game, player: Player, command: Command) -> None:
    server = game.rules.server
    if game.cycle - player.pointed_at < server.point_to_ban:
        return
    player.counts.points += 1
    if command.arm == Arm.POINT:
        direction = player.body + player.neck + command.point_direction
        player.arm_target = player.pos + polar(command.point_distance, direction)
        player.pointed_at = game.cycle
    else:
        player.pointed_at = game.cycle - server.point_to_duration


@compiled
def is_pointing(game: Game, player: Player) -> bool:
    return game.cycle - player.pointed_at < game.rules.server.point_to_duration


@compiled
def arm_from_face(player: Player) -> Vec:
    return (player.arm_target - player.pos) * polar(1.0, -player.body - player.neck)
