"""Kicks from the mark, which may be dribbled. `calls.side` is the team that shoots."""

from ..soccer.chance import happens
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, capped, length
from ..soccer.modes import Mode, Side, side_index
from ..soccer.pitch import (
    CENTRE_CIRCLE_RADIUS,
    HALF_LENGTH,
    PENALTY_AREA_HALF_WIDTH,
    TEAM_SIZE,
    on_pitch,
)
from .state import NOBODY, PLAYER_COUNT, Call, Game, Player, first_of, side_of
from .whistle import announce, award, ball_entered_goal, ball_in_penalty_area, change_mode, flank

RUN_UP = 2.0  # the furthest that the taker starts from the ball
LEEWAY = 1.5
WAITING_X, WAITING_Y, WAITING_RADIUS = HALF_LENGTH + 2.0, 25.0, 2.0  # for the taker's goalie
WHOLE_TEAM = 2**TEAM_SIZE - 1


@compiled
def start_shoot_out(game: Game) -> None:
    end = game.calls.penalty_end = _toss(game)
    announce(game, Call.PENALTY_ONFIELD, end, 0)
    for index in range(first_of(-end), first_of(-end) + TEAM_SIZE):
        if game.players[index].goalie and game.players[index].present:
            game.players[index].pos = Vec(-end * (HALF_LENGTH - 10.0), 10.0)
    _set_up(game, _toss(game))


@compiled
def run_shoot_out(game: Game) -> None:
    shoot_out, mode, side = game.referee.shoot_out, game.calls.mode, game.calls.side
    if shoot_out.over:
        change_mode(game, Mode.TIME_OVER, Side.NEITHER)
        return
    expired = shoot_out.cycles_left == 0
    shoot_out.cycles_left -= 1
    if mode >= Mode.PENALTY_MISS:
        game.ball.vel = 0j
        if expired:
            _set_up(game, -side)
        return
    if expired or mode != Mode.PENALTY_SETUP:
        _herd_players(game)
    if expired and mode == Mode.PENALTY_SETUP:
        change_mode(game, Mode.PENALTY_READY, side)
        shoot_out.cycles_left = game.rules.server.pen_ready_wait
    elif expired:
        _finish_kick(game, False)
    elif not on_pitch(game.ball.pos, -game.rules.server.ball_size):
        game.ball.vel = 0j
        if mode == Mode.PENALTY_TAKEN:
            _finish_kick(game, ball_entered_goal(game, game.calls.penalty_end))


@compiled
def judge_penalty_kick(game: Game, index: int) -> None:
    server, shoot_out = game.rules.server, game.referee.shoot_out
    player, mode, side = game.players[index], game.calls.mode, game.calls.side
    shooting = player.side == side
    ready = mode == Mode.PENALTY_READY
    once_too_often = _has_shot(game, player) if ready else not server.pen_allow_mult_kicks
    # The server ends the attempt when anyone else kicks, even the goalie.
    interrupted = side_of(shoot_out.taker) == side and shoot_out.taker != index
    if mode >= Mode.PENALTY_MISS:
        pass
    elif mode == Mode.PENALTY_SETUP:
        call_penalty_foul(game, player.side)
    elif interrupted or (shooting and once_too_often):
        call_penalty_foul(game, side)
    elif not shooting and not player.goalie:
        call_penalty_foul(game, -side)
    else:
        shoot_out.taker = index
        if ready:
            have_shot = shoot_out.have_shot[side_index(side)] | 1 << (player.number - 1)
            shoot_out.have_shot[side_index(side)] = 0 if have_shot == WHOLE_TEAM else have_shot
            change_mode(game, Mode.PENALTY_TAKEN, side)
            shoot_out.cycles_left = server.pen_taken_wait
        return
    game.ball.vel = game.ball.accel = 0j


@compiled
def judge_penalty_save(game: Game, goalie_side: int) -> None:
    mode = game.calls.mode
    if mode == Mode.PENALTY_TAKEN and ball_in_penalty_area(game, game.calls.penalty_end):
        _finish_kick(game, False)
    elif mode == Mode.PENALTY_TAKEN or mode == Mode.PENALTY_READY:
        call_penalty_foul(game, goalie_side)
    game.ball.vel = game.ball.accel = 0j


@compiled
def call_penalty_foul(game: Game, offender: int) -> None:
    announce(game, Call.PENALTY_FOUL, offender, 0)
    _finish_kick(game, offender != game.calls.side)


@compiled
def _toss(game: Game) -> int:
    return 1 if happens(game.dice, 0.5) else -1


@compiled
def _set_up(game: Game, side: int) -> None:
    mark = -game.calls.penalty_end * (HALF_LENGTH - game.rules.server.pen_dist_x)
    award(game, Mode.PENALTY_SETUP, side, Vec(mark, 0.0))
    game.referee.shoot_out.cycles_left = game.rules.server.pen_setup_wait


@compiled
def _finish_kick(game: Game, scored: bool) -> None:
    calls, shoot_out = game.calls, game.referee.shoot_out
    change_mode(game, Mode.PENALTY_SCORE if scored else Mode.PENALTY_MISS, calls.side)
    shoot_out.cycles_left, shoot_out.taker = game.rules.server.pen_before_setup_wait, NOBODY
    calls.penalties_taken[side_index(calls.side)] += 1
    calls.penalties_scored[side_index(calls.side)] += scored
    _look_for_winner(game)


@compiled
def _look_for_winner(game: Game) -> None:
    server, shoot_out = game.rules.server, game.referee.shoot_out
    taken, scored = game.calls.penalties_taken, game.calls.penalties_scored
    rounds, lead = max(server.pen_nr_kicks, taken[0], taken[1]), scored[0] - scored[1]
    if rounds > server.pen_nr_kicks + server.pen_max_extra_kicks:
        # The server notices a draw one kick late, and that kick decides nothing.
        shoot_out.over, shoot_out.winner = True, _toss(game) if server.pen_random_winner else 0
    elif lead > rounds - taken[1]:
        shoot_out.over, shoot_out.winner = True, Side.LEFT
    elif -lead > rounds - taken[0]:
        shoot_out.over, shoot_out.winner = True, Side.RIGHT
    else:
        return
    verdict = Call.PENALTY_DRAW if shoot_out.winner == Side.NEITHER else Call.PENALTY_WINNER
    announce(game, verdict, shoot_out.winner, 0)
    # Every other ending waits for the next cycle.
    if shoot_out.winner == Side.RIGHT and rounds == server.pen_nr_kicks:
        change_mode(game, Mode.TIME_OVER, Side.NEITHER)


@compiled
def _has_shot(game: Game, player: Player) -> bool:
    return game.referee.shoot_out.have_shot[side_index(player.side)] >> (player.number - 1) & 1 == 1


@compiled
def _herd_players(game: Game) -> None:
    """Bystanders go to the centre circle, the taker to the ball, and goalies to their places."""
    end, under_way = game.calls.penalty_end, game.calls.mode == Mode.PENALTY_TAKEN
    goalie_line = HALF_LENGTH - game.rules.server.pen_max_goalie_dist_x
    leave_takers, taker = _takers_in_order(game), _choose_taker(game)
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        shooting = player.side == game.calls.side
        if not player.present or (shooting and leave_takers):
            continue
        if shooting and index == taker:
            if not under_way:
                player.pos = _inside_circle(player.pos, game.ball.pos, RUN_UP)
        elif not player.goalie:
            player.pos = _inside_circle(player.pos, 0j, _bystander_radius(game, player))
        elif shooting:
            corner = flank(-end * WAITING_X, WAITING_Y, player.pos)
            player.pos = _inside_circle(player.pos, corner, WAITING_RADIUS)
        elif not under_way and -end * player.pos.real < goalie_line:
            player.pos = Vec(-end * (goalie_line + LEEWAY), 0.0)


@compiled
def _inside_circle(point: Vec, centre: Vec, radius: float) -> Vec:
    return centre + capped(point - centre, radius) if length(point - centre) > radius else point


@compiled
def _bystander_radius(game: Game, player: Player) -> float:
    return CENTRE_CIRCLE_RADIUS - game.rules.types[player.type_id].player_size


@compiled
def _takers_in_order(game: Game) -> bool:
    """Whether the shooting team stands so that the referee need not move anyone."""
    outside, goalie_waits, may_shoot = 0, False, True
    for index in range(first_of(game.calls.side), first_of(game.calls.side) + TEAM_SIZE):
        player = game.players[index]
        if player.present and player.goalie:
            behind = abs(player.pos.real) >= HALF_LENGTH - LEEWAY
            goalie_waits = behind and abs(player.pos.imag) >= PENALTY_AREA_HALF_WIDTH - LEEWAY
        elif player.present and length(player.pos) > _bystander_radius(game, player) + 1e-9:
            outside += 1
            may_shoot = length(player.pos - game.ball.pos) <= RUN_UP and not _has_shot(game, player)
    may_shoot = may_shoot or game.calls.mode != Mode.PENALTY_SETUP
    return outside == 0 or (outside == 1 and goalie_waits and may_shoot)


@compiled
def _choose_taker(game: Game) -> int:
    """Whoever has kicked, or else the nearest who has yet to shoot, the goalie last."""
    taker, nearest = game.referee.shoot_out.taker, 1e9
    if taker != NOBODY:
        return taker
    for index in range(first_of(game.calls.side), first_of(game.calls.side) + TEAM_SIZE):
        player = game.players[index]
        distance = 1e6 if player.goalie else length(player.pos - game.ball.pos)
        if player.present and not _has_shot(game, player) and distance < nearest:
            taker, nearest = index, distance
    return taker
