"""What the referee makes of each kick, deflection and catch, at the moment that it happens."""

from ..protocol.game_log import State
from ..soccer.compiled import compiled
from ..soccer.modes import Mode, Side, is_restart, is_shoot_out, side_index
from ..soccer.pitch import HALF_LENGTH
from .offside import judge_offside
from .shoot_out import judge_penalty_kick, judge_penalty_save
from .state import NOBODY, Game, side_of
from .whistle import (
    award,
    award_goal_kick,
    ball_in_penalty_area,
    call_fault,
    change_mode,
    is_stoppage,
    out_of_goal_area,
    out_of_penalty_area,
)


@compiled
def judge_touch(game: Game, index: int, strength: float, kicked: bool) -> None:
    """`kicked` is true of kicks and tackles, and false of the body and the hands."""
    if is_stoppage(game.calls.mode) and not kicked:
        return
    game.last_touch = index
    game.touches += 1
    if game.referee.off:
        return
    if is_shoot_out(game.calls.mode):
        if kicked:
            judge_penalty_kick(game, index)
        return
    judge_offside(game, index, strength)
    _judge_restart(game, index, kicked)
    _note_touch(game, index, strength)
    _note_pass(game, index, kicked)


@compiled
def judge_hands(game: Game, index: int, held: bool) -> None:
    """A goalie has caught or parried the ball, and its touch has been judged."""
    side, passes = side_of(index), game.referee.passes
    if game.referee.off:
        return
    if is_shoot_out(game.calls.mode):
        judge_penalty_save(game, side)
    elif not ball_in_penalty_area(game, side):
        call_fault(game, Mode.CATCH_FAULT, side)
    elif game.rules.server.back_passes and _is_back_pass(game, index, held):
        game.players[passes.last].events |= State.BACK_PASS.value
        award(game, Mode.BACK_PASS, side, out_of_goal_area(game.ball.pos))
    elif held:
        award(game, Mode.FREE_KICK, side, out_of_penalty_area(game.ball.pos, -side))
        game.ball.holder, game.calls.caught = index, True
    else:
        passes.last = passes.before = NOBODY


@compiled
def _is_back_pass(game: Game, goalie: int, held: bool) -> bool:
    passes, side = game.referee.passes, side_of(goalie)
    if passes.last == goalie and side_of(passes.before) == -side:
        return False
    if passes.cycle == game.cycle and (not held or side_of(passes.before) != side):
        return False
    return side_of(passes.last) == side


@compiled
def _judge_restart(game: Game, index: int, kicked: bool) -> None:
    """A kick puts the ball in play, and its taker may not run after it for a second touch."""
    server, restart, mode = game.rules.server, game.referee.restart, game.calls.mode
    side, dashes = side_of(index), game.players[index].counts.dashes
    dribbled = restart.taker == index and dashes > restart.taker_dashes
    played_again = restart.taker != NOBODY and (restart.taker != index or dribbled)
    if mode == Mode.GOAL_KICK and side != game.calls.side:
        award_goal_kick(game, -side)
        restart.goal_kicks = -1
    elif dribbled and server.free_kick_faults:
        game.players[index].events |= State.FREE_KICK_FAULT.value
        call_fault(game, Mode.FREE_KICK_FAULT, side)
    elif mode == Mode.GOAL_KICK and kicked and played_again and server.proper_goal_kicks:
        award_goal_kick(game, side)
    elif kicked and (is_restart(mode) or mode == Mode.CATCH_FAULT):
        restart.taker, restart.taker_dashes = index, dashes
        if mode != Mode.GOAL_KICK:
            change_mode(game, Mode.PLAY_ON, Side.NEITHER)
    elif restart.taker != index:
        restart.taker = NOBODY


@compiled
def _note_touch(game: Game, index: int, strength: float) -> None:
    restart, touch = game.referee.restart, game.referee.touch
    if abs(game.ball.pos.real) > HALF_LENGTH + game.rules.server.ball_size:
        return
    second_player = restart.indirect_taker != NOBODY and restart.indirect_taker != index
    if game.calls.mode == Mode.PLAY_ON and second_player:
        restart.indirect = False
    restart.indirect_taker = index if restart.indirect else NOBODY
    if touch.cycle != game.cycle or strength >= touch.strength:
        touch.player, touch.cycle, touch.strength = index, game.cycle, strength


@compiled
def _note_pass(game: Game, index: int, kicked: bool) -> None:
    """When both teams play the ball in one cycle, neither is said to have passed it."""
    passes, defence, side = game.referee.passes, game.referee.illegal_defence, side_of(index)
    passes.touched_at[side_index(side)] = game.cycle
    if passes.touched_at[side_index(-side)] == game.cycle:
        passes.last = passes.before = NOBODY
    elif kicked:
        passes.cycle = game.cycle
        if passes.last != index:
            passes.before, passes.last = passes.last, index
    if kicked:
        contested = defence.kicked_at == game.cycle and defence.kicking_side != side
        defence.kicking_side, defence.kicked_at = 0 if contested else side, game.cycle
