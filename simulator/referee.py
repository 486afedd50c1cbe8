"""The referee's look at the pitch, once a cycle after everything has moved."""

from ..protocol.game_log import State
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, length
from ..soccer.modes import Mode, Side, is_offence, is_restart, is_shoot_out, side_index
from ..soccer.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE, on_pitch, onto_pitch
from .clock import keep_time
from .placement import (
    clear_from_ball,
    keep_in_own_halves,
    keep_out_of_penalty_area,
    keep_within_fence,
    send_back_from_offside,
)
from .shoot_out import run_shoot_out
from .state import NOBODY, Call, Game, first_of, side_of
from .whistle import (
    announce,
    award,
    award_goal_kick,
    ball_entered_goal,
    ball_in_penalty_area,
    call_fault,
    change_mode,
    drop_ball,
    flank,
    is_stoppage,
    out_of_penalty_area,
)

# In cycles
GOAL_WAIT = 50
OFFENCE_WAIT = 30
STAND_OFF_WARNING = 5

PENALTY_SPOT_X = 41.5


@compiled
def review(game: Game) -> None:
    calls = game.calls
    if not is_stoppage(calls.mode) and not is_shoot_out(calls.mode):
        keep_time(game)
    _watch_for_stuck_ball(game)
    if is_shoot_out(calls.mode):
        run_shoot_out(game)
    elif is_offence(calls.mode):
        _wait_after_offence(game)
    elif calls.mode == Mode.BEFORE_KICK_OFF or calls.mode == Mode.GOAL:
        _wait_for_kick_off(game)
    elif calls.mode != Mode.TIME_OVER:
        keep_within_fence(game)
        if is_restart(calls.mode):
            _oversee_restart(game)
        _watch_lines(game)
        holder_side = side_of(game.ball.holder)
        if holder_side != Side.NEITHER and not ball_in_penalty_area(game, holder_side):
            clear_from_ball(game)
            call_fault(game, Mode.CATCH_FAULT, holder_side)
        if game.rules.server.illegal_defense_number > 0:
            _watch_defence(game, Side.LEFT)
            _watch_defence(game, Side.RIGHT)
    game.ball.last_pos = game.ball.pos


@compiled
def _wait_for_kick_off(game: Game) -> None:
    referee, after_goal = game.referee, game.calls.mode == Mode.GOAL
    referee.waited += 1
    keep_within_fence(game)
    referee.clearing, referee.cleared_side = True, -referee.restart.side
    if after_goal:
        if referee.waited > GOAL_WAIT:
            award(game, Mode.KICK_OFF, referee.restart.side, 0j)
            keep_in_own_halves(game)
        return
    if game.rules.server.forbid_kick_off_offside:
        keep_in_own_halves(game)


@compiled
def _wait_after_offence(game: Game) -> None:
    referee, mode, offender = game.referee, game.calls.mode, game.calls.side
    referee.waited += 1
    if mode == Mode.OFFSIDE:
        send_back_from_offside(game, offender)
    if mode == Mode.OFFSIDE or mode == Mode.FOUL_CHARGE or mode == Mode.ILLEGAL_DEFENSE:
        keep_within_fence(game)
    if referee.waited > OFFENCE_WAIT:
        in_area = mode == Mode.FOUL_CHARGE and ball_in_penalty_area(game, offender)
        indirect = in_area or mode == Mode.BACK_PASS
        change_mode(game, Mode.INDIRECT_FREE_KICK if indirect else Mode.FREE_KICK, -offender)
        if mode == Mode.OFFSIDE:
            referee.restart.cycles_left -= 1  # the server starts this count a cycle early
    elif referee.waited > OFFENCE_WAIT - STAND_OFF_WARNING:
        referee.clearing, referee.cleared_side = True, offender


@compiled
def _oversee_restart(game: Game) -> None:
    server, referee, restart = game.rules.server, game.referee, game.referee.restart
    mode, side = game.calls.mode, game.calls.side
    if mode != Mode.KICK_OFF:
        referee.offside.marked = 0
    if mode == Mode.GOAL_KICK:
        keep_out_of_penalty_area(game, side)
        in_play = not ball_in_penalty_area(game, side)
    else:
        if mode == Mode.KICK_OFF and server.forbid_kick_off_offside:
            keep_in_own_halves(game)
        referee.clearing, referee.cleared_side = True, -side
        in_play = game.ball.vel != 0j
    if in_play:
        change_mode(game, Mode.PLAY_ON, Side.NEITHER)
    elif server.proper_goal_kicks and restart.taker != NOBODY:
        if length(game.ball.vel) < server.stopped_ball_vel:
            _retake_goal_kick(game, side)
    else:
        restart.cycles_left -= 1
        if restart.cycles_left == 0:
            drop_ball(game)


@compiled
def _retake_goal_kick(game: Game, side: int) -> None:
    if game.referee.restart.goal_kicks >= game.rules.server.max_goal_kicks:
        award(game, Mode.FREE_KICK, -side, out_of_penalty_area(game.ball.pos, side))
    else:
        award_goal_kick(game, side)


@compiled
def _watch_for_stuck_ball(game: Game) -> None:
    server, referee = game.rules.server, game.referee
    near = length(game.ball.pos - referee.stuck_at) <= server.ball_stuck_area
    if game.calls.mode == Mode.PLAY_ON and near and server.ball_stuck_area > 0.0:
        referee.stuck_cycles += 1
        if referee.stuck_cycles != server.drop_ball_time:
            return
        drop_ball(game)
    referee.stuck_at, referee.stuck_cycles = game.ball.pos, 0


@compiled
def _watch_lines(game: Game) -> None:
    server, ball = game.rules.server, game.ball
    if on_pitch(ball.pos, -server.ball_size):
        return
    blamed = side_of(game.referee.touch.player)
    defenders = 1 if ball.pos.real < 0.0 else -1
    if abs(ball.pos.real) <= HALF_LENGTH + server.ball_size:
        if blamed == Side.NEITHER:
            drop_ball(game)
        else:
            award(game, Mode.KICK_IN, -blamed, onto_pitch(ball.pos, 0.0))
    elif _is_goal(game, defenders):
        _give_goal(game, -defenders)
    elif blamed == defenders:
        x, y = HALF_LENGTH - server.ckick_margin, HALF_WIDTH - server.ckick_margin
        award(game, Mode.CORNER_KICK, -defenders, flank(-defenders * x, y, ball.pos))
    elif ball.holder == NOBODY:
        award_goal_kick(game, defenders)


@compiled
def _is_goal(game: Game, defenders: int) -> bool:
    carried_in = side_of(game.ball.holder) == -defenders
    return ball_entered_goal(game, defenders) and not (game.referee.restart.indirect or carried_in)


@compiled
def _give_goal(game: Game, scorers: int) -> None:
    server = game.rules.server
    game.calls.goals[side_index(scorers)] += game.players[first_of(scorers)].joined
    announce(game, Call.GOAL, scorers, game.calls.goals[side_index(scorers)])
    game.referee.restart.side = -scorers
    award(game, Mode.GOAL, scorers, game.ball.pos)
    if server.golden_goal and game.calls.halves_played >= server.nr_normal_halfs:
        change_mode(game, Mode.TIME_OVER, Side.NEITHER)


@compiled
def _watch_defence(game: Game, side: int) -> None:
    """Too many players may not stay in front of their goal while the other team attacks."""
    server, defence = game.rules.server, game.referee.illegal_defence
    crowd = count = 0  # a bit for each such player, and their number
    if game.calls.mode != Mode.PLAY_ON:
        return
    if defence.kicking_side == -side and game.ball.pos.real * side < 0.0:
        for index in range(first_of(side), first_of(side) + TEAM_SIZE):
            player = game.players[index]
            deep = player.pos.real * side < server.illegal_defense_dist_x - HALF_LENGTH
            if player.present and deep and abs(player.pos.imag) < server.illegal_defense_width / 2:
                crowd |= 1 << index
                count += 1
    cycles = defence.cycles[side_index(side)] + 1 if count >= server.illegal_defense_number else 0
    for index in range(first_of(side), first_of(side) + TEAM_SIZE):
        if cycles > 0 and crowd >> index & 1:
            game.players[index].events |= State.ILLEGAL_DEFENCE.value
    if cycles >= server.illegal_defense_duration:
        award(game, Mode.ILLEGAL_DEFENSE, side, Vec(-side * PENALTY_SPOT_X, 0.0))
        cycles = 0
    defence.cycles[side_index(side)] = cycles
