"""One cycle of the world model."""

from ...soccer.commands import Command
from ...soccer.compiled import compiled
from ...soccer.geometry import length, polar, wrap
from ...soccer.modes import Mode, Side, is_shoot_out, side_index
from ...soccer.percepts import ExactPlayer, Percept, Snapshot
from ...soccer.physics import view_angle
from ...soccer.pitch import TEAM_SIZE
from .ball import correct_ball, predict_ball, set_spread
from .beliefs import NEVER, SECTOR_WIDTH, SECTORS, Player, World
from .eyesight import face
from .localisation import localise
from .questions import anyone
from .race import judge_race
from .roll_call import count_teammates
from .talk import listen
from .tracking import correct_players, follow_types, place_player, predict_players
from .whistle import follow_mode, watch_for_play

LONGEST_GAP = 20  # cycles of lost messages that are worth predicting across


@compiled
def _turn_around(world: World) -> None:
    me, ball = world.me, world.ball
    me.pos, me.vel, me.body = -me.pos, -me.vel, wrap(me.body + 180.0)
    ball.pos, ball.vel = -ball.pos, -ball.vel
    for i in range(2 * TEAM_SIZE):
        player = anyone(world, i)
        player.pos, player.vel, player.facing = -player.pos, -player.vel, -player.facing


@compiled
def _follow_referee(world: World, percept: Percept, cycles: int) -> None:
    calls = percept.calls
    world.side, world.two_legs = percept.side, percept.two_legs
    world.me.number, world.me.goalie = percept.number, percept.number == percept.goalie_number
    follow_mode(world, percept, cycles)
    world.cycle, world.time = percept.cycle, percept.body.time
    world.call.age = min(world.call.age + cycles, NEVER)
    frame = percept.side
    if is_shoot_out(calls.mode):  # both teams shoot at one goal: the takers see it at +x
        frame = -calls.penalty_end if world.our_mode else calls.penalty_end
    if frame == -world.frame:
        _turn_around(world)
    world.frame = frame


@compiled
def _remember_view(world: World) -> None:
    """Sector n is centred on n sector widths."""
    half = view_angle(world.rules.server, world.me.view_width) / 2.0
    first = int((face(world) - half + 720.0) / SECTOR_WIDTH + 1.0)
    for sector in range(first, int((face(world) + half + 720.0) / SECTOR_WIDTH) + 1):
        world.looked[sector % SECTORS] = world.cycle


@compiled
def _copy_exact(player: Player, exact: ExactPlayer, frame: int) -> None:
    place_player(player, exact.pos * frame, 0.0)
    player.vel, player.facing = exact.vel * frame, polar(frame, exact.body)
    player.goalie, player.lost = exact.goalie, not exact.present
    player.age = 0 if exact.present else NEVER


@compiled
def _accept_fullstate(world: World, state: Snapshot) -> None:
    frame, me, ball = world.frame, world.me, world.ball
    ours, theirs = side_index(world.side) * TEAM_SIZE, side_index(-world.side) * TEAM_SIZE
    for i in range(TEAM_SIZE):
        _copy_exact(world.mates[i], state.players[ours + i], frame)
        _copy_exact(world.opponents[i], state.players[theirs + i], frame)
    exact = state.players[ours + me.number - 1]
    me.pos, me.vel, me.neck = exact.pos * frame, exact.vel * frame, exact.neck
    me.body = wrap(exact.body + (0.0 if frame == Side.LEFT else 180.0))
    me.pos_variance = me.face_variance = 1e-6
    ball.pos, ball.vel, ball.age, ball.missed = state.ball_pos * frame, state.ball_vel * frame, 0, 0
    set_spread(ball, 1e-6, 1e-6)


@compiled
def update_world(world: World, percept: Percept, sent: Command) -> None:
    """Fold in a cycle's percepts and the command `sent` in the cycle before."""
    cycles = percept.cycle - world.cycle
    _follow_referee(world, percept, cycles)
    follow_types(world, percept)
    if cycles > 0:
        announced = listen(world, percept)
        heard_speed = 0.0 if world.mode == Mode.PLAY_ON else length(world.ball.vel)
        for _ in range(min(cycles, LONGEST_GAP)):
            predict_ball(world, percept, sent, announced)
            predict_players(world)
            world.me.sensed.kicks = percept.body.kicks
        localise(world, percept, sent, cycles)
        correct_ball(world, percept)
        correct_players(world, percept)
        watch_for_play(world, percept, heard_speed)
        world.me.sensed = percept.body
        world.me.sight_age = 0 if percept.sight.fresh else world.me.sight_age + cycles
        if percept.sight.fresh:
            _remember_view(world)
    if percept.fullstate.fresh:
        _accept_fullstate(world, percept.fullstate)
    count_teammates(world, percept)
    judge_race(world)
    percept.sight.fresh = percept.hearing.fresh = percept.fullstate.fresh = False
