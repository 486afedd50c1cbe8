"""One cycle of a match, in rcssserver's order: commands, movement, the referee, stamina."""

import math

from ..soccer.chance import uniform
from ..soccer.commands import Act, Command
from ..soccer.compiled import compiled
from ..soccer.modes import Mode
from .ball_commands import catch, kick, tackle
from .body_commands import dash, move, turn, use_head
from .collisions import resolve_collisions
from .motion import carry_held_ball, move_ball, move_player, turn_body
from .placement import clear_from_ball
from .referee import review
from .squad import change_player_type, recover
from .state import PLAYER_COUNT, Game
from .touches import judge_touch
from .whistle import is_stoppage

__all__ = ["change_player_type", "step"]


@compiled
def step(game: Game, commands: list[Command]) -> None:
    """Play one cycle, given a command for each of `game.players`. The commands are left as is."""
    if len(commands) != PLAYER_COUNT:
        raise ValueError("step needs 22 commands")
    _begin_cycle(game)
    for index in game.order:
        _obey(game, index, commands[index])
        if game.referee.clearing:
            clear_from_ball(game)
    mode_before = game.calls.mode
    _move_everything(game)
    _tick(game, not is_stoppage(mode_before))
    review(game)
    if game.referee.clearing:
        clear_from_ball(game)
    _end_cycle(game, mode_before)


@compiled
def _begin_cycle(game: Game) -> None:
    """Forget the last cycle's events, and shuffle the order in which commands arrive."""
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        player.hit_ball = player.hit_player = player.hit_post = False
        player.speech.length, player.last_pos = 0, player.pos
        other = int(uniform(game.dice, 0.0, index + 1.0))
        game.order[index], game.order[other] = game.order[other], game.order[index]


@compiled
def _obey(game: Game, index: int, command: Command) -> None:
    player, act = game.players[index], command.act
    if not player.present or not _is_readable(command):
        return
    use_head(game.rules.server, player, command)
    # The server forgets to refuse a frozen player's two-leg dash.
    if (player.tackle_freeze > 0 or player.foul_freeze > 0) and act != Act.TWO_LEG_DASH:
        return
    if act == Act.DASH or act == Act.TWO_LEG_DASH:
        dash(game, player, command)
    elif act == Act.TURN:
        turn(game, player, command.direction)
    elif act == Act.KICK:
        kick(game, index, command.power, command.direction)
    elif act == Act.TACKLE:
        tackle(game, index, command.direction, command.foul)
    elif act == Act.CATCH:
        catch(game, index, command.direction)
    elif act == Act.MOVE:
        move(game, index, command.destination)


@compiled
def _is_readable(command: Command) -> bool:
    """The server cannot parse `nan` or `inf`, and drops the message."""
    legs = command.power + command.direction + command.right_power + command.right_direction
    head = command.neck_turn + command.focus_distance_change + command.focus_direction_change
    return math.isfinite(legs + head + command.destination.real + command.destination.imag)


@compiled
def _move_everything(game: Game) -> None:
    still = game.calls.mode == Mode.BEFORE_KICK_OFF or game.calls.mode == Mode.TIME_OVER
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        turn_body(player)
        if still:
            player.vel = player.accel = 0j
        elif player.present:
            move_player(game, player)
    if not still:
        move_ball(game)
    resolve_collisions(game)
    for index in range(PLAYER_COUNT):
        if game.players[index].hit_ball:
            judge_touch(game, index, 0.0, False)
    carry_held_ball(game)


@compiled
def _tick(game: Game, clock_runs: bool) -> None:
    if clock_runs:
        game.time, game.stopped = game.time + 1, 0
    else:
        game.stopped += 1


@compiled
def _end_cycle(game: Game, mode_before: int) -> None:
    # The clock moves on as a goal or an offence gives way to its restart, unlike half time.
    if Mode.GOAL <= mode_before <= Mode.ILLEGAL_DEFENSE and game.calls.mode != mode_before:
        _tick(game, True)
    game.cycle += 1
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        player.tackle_freeze = max(player.tackle_freeze - 1, 0)
        player.foul_freeze = max(player.foul_freeze - 1, 0)
        player.catch_ban = max(player.catch_ban - 1, 0)
        if player.present:
            recover(game.rules, player)
