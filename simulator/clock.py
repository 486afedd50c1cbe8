"""Halves, extra time and the final whistle."""

from ..soccer.compiled import compiled
from ..soccer.modes import Mode, Side
from ..soccer.params import ServerParams
from .placement import keep_in_own_halves
from .shoot_out import start_shoot_out
from .squad import assign_player_types, refresh
from .state import PLAYER_COUNT, Game
from .whistle import award, change_mode


@compiled
def end_of_half(server: ServerParams, halves: int) -> int:
    """The time at which so many halves have been played."""
    normal = min(halves, server.nr_normal_halfs)
    seconds = normal * server.half_time + (halves - normal) * server.extra_half_time
    return seconds * 1000 // server.simulator_step


@compiled
def kick_off(game: Game) -> None:
    """Start a half. Only the normal ones bring fresh legs."""
    if game.calls.halves_played < game.rules.server.nr_normal_halfs:
        for index in range(PLAYER_COUNT):
            refresh(game.rules, game.players[index])
    if game.calls.halves_played == 0:
        assign_player_types(game, Side.LEFT)
        assign_player_types(game, Side.RIGHT)
    award(game, Mode.KICK_OFF, game.referee.restart.side, 0j)


@compiled
def keep_time(game: Game) -> None:
    """A `half_time` that is not positive makes the match endless."""
    server, calls = game.rules.server, game.calls
    halves = calls.halves_played + 1
    most = server.nr_normal_halfs + server.nr_extra_halfs
    if most > 0 and (server.half_time <= 0 or game.time < end_of_half(server, halves)):
        return
    level = calls.goals[0] == calls.goals[1]
    if halves >= most:
        if level and server.penalty_shoot_outs:
            start_shoot_out(game)
        else:
            change_mode(game, Mode.TIME_OVER, Side.NEITHER)
    elif halves == server.nr_normal_halfs and not level:
        change_mode(game, Mode.TIME_OVER, Side.NEITHER)
    else:
        _call_half_time(game, halves)


@compiled
def _call_half_time(game: Game, halves: int) -> None:
    server = game.rules.server
    game.calls.halves_played, game.time = halves, end_of_half(server, halves)
    game.referee.restart.side = 1 if halves % 2 == 0 else -1
    award(game, Mode.BEFORE_KICK_OFF, Side.NEITHER, 0j)
    keep_in_own_halves(game)
    if halves == server.nr_normal_halfs:
        for index in range(PLAYER_COUNT):
            game.players[index].capacity = server.stamina_capacity
