"""Names what a logged holder was doing, from how the ball left and who played it next."""

from ...agents.on_ball.options import Kind
from ...agents.skills.kick import MAX_TOUCHES
from ...matches.touches import SHORTEST_PASS, SHOT_MARGIN
from ...soccer.commands import Act
from ...soccer.compiled import compiled
from ...soccer.geometry import length
from ...soccer.modes import Mode
from ...soccer.params import ServerParams
from ...soccer.physics import travel
from ...soccer.pitch import HALF_LENGTH, TEAM_SIZE, THEIR_GOAL, on_pitch
from .footage import NOBODY, Choice, Moment

LONGEST_SHOT = 35.0  # metres
LONGEST_FLIGHT = 30  # cycles within which a teammate could be there, for a kick to be a pass
CARRIED = 0.8  # metres that a player moves between two touches of a dribble


@compiled
def _kicks(moments: list[Moment], at: int, player: int) -> bool:
    moment = moments[at]
    return moment.mode == Mode.PLAY_ON and moment.act[player] == Act.KICK


@compiled
def _next_touch(moments: list[Moment], after: int) -> int:
    """The moment of the next touch, or the last before a whistle."""
    at = after + 1
    while at < len(moments) - 1 and moments[at].toucher == NOBODY:
        if moments[at].mode != Mode.PLAY_ON or moments[at].last_of_mode:
            break
        at += 1
    return at


@compiled
def _is_goal_bound(server: ServerParams, choice: Choice) -> bool:
    start, path = choice.start, choice.vel / (1.0 - server.ball_decay)
    if length(THEIR_GOAL - start) > LONGEST_SHOT or path.real <= HALF_LENGTH - start.real:
        return False
    crossing = start.imag + path.imag * (HALF_LENGTH - start.real) / path.real
    return abs(crossing) <= server.goal_width / 2.0 + SHOT_MARGIN


@compiled
def _name_lost_kick(server: ServerParams, after: Moment, player: int, choice: Choice) -> None:
    """It was meant for whichever of us would have reached it first."""
    first = player
    for i in range(1, TEAM_SIZE):
        if after.cycles_to_ball[i] < after.cycles_to_ball[first]:
            first = i
    choice.cycles = after.cycles_to_ball[first] + 1
    choice.target = choice.start + choice.vel * travel(server.ball_decay, choice.cycles)
    if first == player and choice.cycles <= LONGEST_FLIGHT // 2:
        choice.kind = Kind.KEEP if length(choice.target - choice.start) < 0.6 else Kind.DRIBBLE
        choice.cycles = 0  # how long it would have run is not known
    elif _is_goal_bound(server, choice):
        choice.kind = Kind.SHOOT
    elif first != player and choice.cycles <= LONGEST_FLIGHT and on_pitch(choice.target, 0.0):
        choice.kind, choice.receiver = Kind.PASS, first + 1
    else:
        choice.kind = Kind.CLEAR


@compiled
def _name_kick(server: ServerParams, moments: list[Moment], at: int, player: int) -> None:
    choice, last = moments[at].choice, at
    while last - at < MAX_TOUCHES - 1 and _kicks(moments, last + 1, player):
        last += 1
    end = _next_touch(moments, last)
    toucher = moments[end].toucher
    choice.start, choice.vel = moments[last].ball, moments[last + 1].ball - moments[last].ball
    choice.target, choice.cycles = moments[end].ball, end - last
    choice.kicked, choice.released = True, last == at
    if toucher == player:
        carried = length(moments[end].pos[player] - moments[last].pos[player]) > CARRIED
        choice.kind = Kind.DRIBBLE if carried and choice.cycles > 1 else Kind.KEEP
    elif toucher < TEAM_SIZE and length(choice.target - choice.start) >= SHORTEST_PASS:
        choice.kind, choice.receiver = Kind.PASS, toucher + 1
    else:
        _name_lost_kick(server, moments[last + 1], player, choice)
    if choice.kind == Kind.DRIBBLE and last > at:  # this touch only brought it under control
        choice.kind = Kind.KEEP


@compiled
def name_choices(server: ServerParams, moments: list[Moment]) -> None:
    """Fill in the `choice` of every moment in which one of us has the ball in open play."""
    dribbler = NOBODY
    for at in range(len(moments) - MAX_TOUCHES - 1):
        moment, player = moments[at], moments[at].holder
        if moment.toucher != NOBODY:
            dribbler = NOBODY
        if moment.mode != Mode.PLAY_ON or player == NOBODY:
            continue
        act, choice = moment.act[player], moment.choice
        if act == Act.KICK:
            _name_kick(server, moments, at, player)
            dribbler = player if choice.kind == Kind.DRIBBLE else NOBODY
        elif act == Act.DASH or act == Act.TURN:
            choice.kind = Kind.DRIBBLE if act == Act.DASH or player == dribbler else Kind.KEEP
            choice.start, choice.vel = moment.ball, moment.ball_vel
