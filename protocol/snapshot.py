"""Exact positions: a player's `fullstate`, and a coach's `see_global` or answer to `look`."""

from ..soccer.compiled import compiled
from ..soccer.modes import Side, side_index
from ..soccer.percepts import Snapshot
from ..soccer.pitch import TEAM_SIZE
from .scanner import (
    CLOSE,
    OPEN,
    QUOTE,
    Initial,
    Text,
    accept,
    expect,
    integer,
    number,
    peek,
    point,
    require,
    skip_group,
    word,
)
from .sight import read_identity


@compiled
def _read_fullstate_identity(text: Text) -> tuple[int, int, bool]:
    """The rest of `(p l 1 g 0)`."""
    letter = word(text)
    require(text, letter == Initial.L or letter == Initial.R)
    shirt = integer(text, 1, TEAM_SIZE)
    goalie = accept(text, Initial.G)
    skip_group(text)
    return Side.LEFT.value if letter == Initial.L else Side.RIGHT.value, shirt, goalie


@compiled
def _read_player(text: Text, snapshot: Snapshot, team: int, side: int) -> None:
    named = peek(text) == QUOTE
    seen_side, shirt, goalie = (
        read_identity(text, team, side) if named else _read_fullstate_identity(text)
    )
    if require(text, shirt > 0):
        player = snapshot.players[side_index(seen_side) * TEAM_SIZE + shirt - 1]
        player.present, player.goalie = True, goalie
        player.pos, player.vel = point(text), point(text)
        player.body, player.neck = number(text), number(text)


@compiled
def read_snapshot(text: Text, snapshot: Snapshot, team: int, side: int) -> None:
    """The groups that follow the message's time. `team` and `side` are as in `read_identity`."""
    snapshot.fresh, has_ball = True, False
    for index in range(len(snapshot.players)):
        snapshot.players[index].present = False
    while accept(text, OPEN):
        if accept(text, OPEN):
            name = word(text)
            if name == Initial.P:
                _read_player(text, snapshot, team, side)
            elif name == Initial.B:
                expect(text, CLOSE)
                snapshot.ball_pos, snapshot.ball_vel, has_ball = point(text), point(text), True
            else:
                skip_group(text)
        skip_group(text)
    require(text, has_ball)
