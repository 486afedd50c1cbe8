"""Halves, extra time and the final whistle."""

from ..soccer.compiled import compiled
from ..soccer.modes import Mode, Side
from ..soccer.params import ServerParams
from ..soccer.pitch import TEAM_SIZE
from .placement import clear_from_ball, keep_in_own_halves
from .shoot_out import start_shoot_out
from .squad import assign_player_types, refresh
from .state import PLAYER_COUNT, Call, Game
from .whistle import announce, award, change_mode

KICK_OFF_WAIT = 10  # cycles, in a match that is not hosted


@compiled
def end_of_half(server: ServerParams, halves: int) -> int:
    """The time at which so many halves have been played."""
    normal = min(halves, server.nr_normal_halfs)
    seconds = normal * server.half_time + (halves - normal) * server.extra_half_time
    return seconds * 1000 // server.simulator_step


@compiled
def wait_for_start(game: Game) -> None:
    """Before a half and after the match: count down to the kick-off, or to closing time."""
    server = game.rules.server
    if not game.hosted:
        if game.calls.mode == Mode.BEFORE_KICK_OFF and game.stopped >= KICK_OFF_WAIT:
            kick_off(game)
    elif server.auto_mode and game.calls.mode == Mode.TIME_OVER:
        game.waited_to_start += 1
        game.closed = game.waited_to_start >= server.game_over_wait
    elif server.auto_mode:
        ready = game.time > 0 or _everyone_is_present(game)
        game.waited_to_start += ready
        game.waited_to_connect += not ready
        late = game.waited_to_connect >= server.connect_wait
        if late or game.waited_to_start >= server.kick_off_wait:
            kick_off(game)


@compiled
def kick_off(game: Game) -> None:
    """Start a half. Only the normal ones bring fresh legs."""
    server, halves = game.rules.server, game.calls.halves_played
    game.waited_to_start = game.waited_to_connect = 0
    if halves < server.nr_normal_halfs:
        for index in range(PLAYER_COUNT):
            refresh(game.rules, game.players[index])
    if game.time == 0:
        assign_player_types(game, Side.LEFT)
        assign_player_types(game, Side.RIGHT)
    if halves > server.nr_normal_halfs:
        halves -= server.nr_normal_halfs
    award(game, Mode.KICK_OFF, 1 if halves % 2 == 0 else -1, 0j)
    clear_from_ball(game)


@compiled
def _everyone_is_present(game: Game) -> bool:
    present = 0
    for index in range(PLAYER_COUNT):
        present += game.players[index].present
    return present == PLAYER_COUNT


@compiled
def keep_time(game: Game) -> None:
    """A `half_time` that is not positive makes the match endless."""
    server, calls = game.rules.server, game.calls
    halves = calls.halves_played + 1
    most = server.nr_normal_halfs + server.nr_extra_halfs
    if most > 0 and (server.half_time <= 0 or game.time < end_of_half(server, halves)):
        return
    level = calls.goals[0] == calls.goals[1]
    opposed = game.players[0].joined and game.players[TEAM_SIZE].joined
    if halves >= most and level and server.penalty_shoot_outs:
        start_shoot_out(game)
    elif server.nr_normal_halfs <= halves < most and not opposed:
        _call_time(game, Call.TIME_UP_WITHOUT_A_TEAM)
    elif halves >= most or (halves == server.nr_normal_halfs and not level):
        _call_time(game, Call.TIME_UP)
    else:
        _call_half_time(game, halves)


@compiled
def _call_time(game: Game, call: int) -> None:
    announce(game, call, Side.NEITHER, 0)
    change_mode(game, Mode.TIME_OVER, Side.NEITHER)


@compiled
def _call_half_time(game: Game, halves: int) -> None:
    server = game.rules.server
    extra = halves >= server.nr_normal_halfs
    announce(game, Call.TIME_EXTENDED if extra else Call.HALF_TIME, Side.NEITHER, 0)
    game.calls.halves_played, game.time = halves, end_of_half(server, halves)
    game.referee.restart.side = 1 if halves % 2 == 0 else -1
    award(game, Mode.BEFORE_KICK_OFF, Side.NEITHER, 0j)
    keep_in_own_halves(game)
    if halves == server.nr_normal_halfs:
        for index in range(PLAYER_COUNT):
            game.players[index].capacity = server.stamina_capacity
