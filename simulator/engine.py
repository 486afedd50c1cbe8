"""One cycle of a match, in rcssserver's order: commands, movement, the referee, stamina."""

import math

from ..soccer.chance import uniform
from ..soccer.commands import KEEP, Act, Arm, Command
from ..soccer.compiled import compiled
from ..soccer.modes import Mode
from .arm import use_arm
from .ball_commands import catch, kick, tackle
from .body_commands import dash, move, run, turn
from .clock import wait_for_start
from .collisions import resolve_collisions
from .flags import begin_cycle
from .head_commands import attend, change_focus, change_view, move_neck, say, turn_neck
from .motion import carry_held_ball, move_ball, move_player, turn_body
from .placement import clear_from_ball
from .referee import review
from .squad import recover
from .state import PLAYER_COUNT, Game, Part, Player, Reply
from .whistle import is_stoppage


@compiled
def shuffle_arrivals(game: Game) -> None:
    """Draw `game.order`, in which this cycle's commands are judged."""
    for index in range(PLAYER_COUNT):
        other = int(uniform(game.dice, 0.0, index + 1.0))
        game.order[index], game.order[other] = game.order[other], game.order[index]


@compiled
def step(game: Game, commands: list[Command]) -> None:
    """Play one cycle, given a command for each of `game.players`. The commands are left as is."""
    if len(commands) != PLAYER_COUNT:
        raise ValueError("step needs 22 commands")
    begin_cycle(game)
    shuffle_arrivals(game)
    for index in game.order:
        player, command = game.players[index], commands[index]
        if player.present and _is_readable(command):
            _use_body(game, index, command)
            _use_head(game, player, command)
    advance(game)


@compiled
def obey(game: Game, command: Command, index: int, part: int) -> int:
    """Take one Part of a command as it arrives, and give a Reply. `advance` ends the cycle."""
    server, player = game.rules.server, game.players[index]
    begin_cycle(game)
    if not player.present or not _is_readable(command):
        return Reply.NONE.value
    if part == Part.BODY:
        return _use_body(game, index, command)
    if part == Part.LEFT_LEG:
        dash(game, player, player.left_leg, command.power, command.direction)
    elif part == Part.RIGHT_LEG:
        dash(game, player, player.right_leg, command.right_power, command.right_direction)
    elif part == Part.NECK:
        turn_neck(game, player, command.neck_turn)
    elif part == Part.VIEW:
        change_view(server, player, command.view_width)
    elif part == Part.FOCUS:
        change_focus(server, player, command.focus_distance_change, command.focus_direction_change)
    elif part == Part.ATTENTION:
        attend(game, player, command.attention)
    elif part == Part.ARM:
        use_arm(game, player, command)
    elif part == Part.SPEECH:
        player.last_pos = player.pos
        say(server, player, command.speech)
    return Reply.NONE.value


@compiled
def advance(game: Game) -> None:
    """The rest of a cycle, once its commands are in."""
    begin_cycle(game)
    mode_before = game.calls.mode
    _move_everything(game)
    _tick(game, not is_stoppage(mode_before))
    if not game.referee.off:
        review(game)
    clear_from_ball(game)
    _end_cycle(game, mode_before)
    if game.calls.mode <= Mode.TIME_OVER:
        wait_for_start(game)


@compiled
def _use_body(game: Game, index: int, command: Command) -> int:
    player, act = game.players[index], command.act
    free = player.acted_at != game.cycle and player.tackle_freeze <= 0 and player.foul_freeze <= 0
    if act == Act.TWO_LEG_DASH:
        dash(game, player, player.left_leg, command.power, command.direction)
        dash(game, player, player.right_leg, command.right_power, command.right_direction)
    elif free and act == Act.DASH:
        dash(game, player, player.left_leg, command.power, command.direction)
        dash(game, player, player.right_leg, command.power, command.direction)
    elif free and act == Act.TURN:
        turn(game, player, command.direction)
    elif free and act == Act.MOVE:
        return move(game, index, command.destination)
    elif free and Act.KICK <= act <= Act.CATCH:
        _play_ball(game, index, command)
    return Reply.NONE.value


@compiled
def _play_ball(game: Game, index: int, command: Command) -> None:
    game.players[index].acted_at = game.cycle
    if command.act == Act.KICK:
        kick(game, index, command.power, command.direction)
    elif command.act == Act.TACKLE:
        tackle(game, index, command.direction, command.foul)
    else:
        catch(game, index, command.direction)
    clear_from_ball(game)


@compiled
def _use_head(game: Game, player: Player, command: Command) -> None:
    """As our client would send them: even a neck turn of 0, as a receipt."""
    server = game.rules.server
    turn_neck(game, player, command.neck_turn)
    change_view(server, player, command.view_width)
    if command.focus_distance_change != 0.0 or command.focus_direction_change != 0.0:
        change_focus(server, player, command.focus_distance_change, command.focus_direction_change)
    if command.attention != KEEP:
        attend(game, player, command.attention)
    if command.arm != Arm.STILL:
        use_arm(game, player, command)
    say(server, player, command.speech)


@compiled
def _is_readable(command: Command) -> bool:
    """The server cannot parse `nan` or `inf`, and drops the message."""
    legs = command.power + command.direction + command.right_power + command.right_direction
    head = command.neck_turn + command.focus_distance_change + command.focus_direction_change
    arm = command.point_distance + command.point_direction
    return math.isfinite(legs + head + arm + command.destination.real + command.destination.imag)


@compiled
def _move_everything(game: Game) -> None:
    mode = game.calls.mode
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        if player.dashed_at == game.cycle:
            run(game, player)
        if mode == Mode.TIME_OVER or not player.present:
            continue
        turn_body(player)
        move_neck(game.rules.server, player)
        if mode == Mode.BEFORE_KICK_OFF:
            player.vel = player.accel = 0j
        else:
            move_player(game, player)
    if mode > Mode.TIME_OVER:
        move_ball(game)
        resolve_collisions(game)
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
    game.taking_commands = False
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        player.tackle_freeze = max(player.tackle_freeze - 1, 0)
        player.foul_freeze = max(player.foul_freeze - 1, 0)
        player.catch_ban = max(player.catch_ban - 1, 0)
        if player.present:
            recover(game.rules, player)
