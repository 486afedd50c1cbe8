"""What a trainer, or a person at a monitor, can do to a match between two steps."""

from ..soccer.compiled import compiled
from ..soccer.geometry import Vec
from ..soccer.modes import Mode, Side, is_shoot_out
from ..soccer.pitch import onto_pitch
from .clock import end_of_half, kick_off
from .collisions import resolve_collisions
from .flags import begin_cycle
from .placement import clear_from_ball, keep_within_fence
from .squad import refresh, show_card
from .state import NOBODY, PLAYER_COUNT, Call, Game
from .whistle import announce, change_mode


@compiled
def start(game: Game) -> None:
    """Kick off, if a half is about to begin."""
    server = game.rules.server
    if server.half_time <= 0 or game.time == end_of_half(server, game.calls.halves_played):
        begin_cycle(game)
        kick_off(game)


@compiled
def set_mode(game: Game, mode: int, side: int) -> None:
    begin_cycle(game)
    change_mode(game, mode, side)
    clear_from_ball(game)


@compiled
def move_ball(game: Game, pos: Vec, vel: Vec) -> None:
    game.ball.pos, game.ball.vel, game.ball.accel, game.ball.holder = pos, vel, 0j, NOBODY


@compiled
def move_player(game: Game, index: int, pos: Vec, body: float, vel: Vec) -> None:
    begin_cycle(game)
    player = game.players[index]
    player.pos, player.body, player.vel, player.spin = pos, body, vel, 0.0
    player.last_pos = pos
    resolve_collisions(game)
    clear_from_ball(game)


@compiled
def recover_all(game: Game) -> None:
    for index in range(PLAYER_COUNT):
        refresh(game.rules, game.players[index])


@compiled
def drop_ball_at(game: Game, spot: Vec) -> None:
    move_ball(game, onto_pitch(spot, 0.0), 0j)
    if not is_shoot_out(game.calls.mode):
        set_mode(game, Mode.DROP_BALL, Side.NEITHER)
        set_mode(game, Mode.PLAY_ON, Side.NEITHER)
    keep_within_fence(game)


@compiled
def give_free_kick(game: Game, side: int, spot: Vec) -> None:
    if not is_shoot_out(game.calls.mode):
        announce(game, Call.FOUL, -side, 0)
        move_ball(game, onto_pitch(spot, 0.0), 0j)
        set_mode(game, Mode.FREE_KICK, side)
        keep_within_fence(game)


@compiled
def book(game: Game, index: int, card: int) -> None:
    if game.players[index].present:
        show_card(game, index, card)
