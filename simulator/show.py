"""The game as a `(show ...)` line, for a game log or a monitor."""

from collections.abc import Sequence

from ..protocol.forms import put_real
from ..protocol.printer import chars, put, put_all, put_number
from ..protocol.referee import mode_name
from ..protocol.scanner import CLOSE, Text
from ..soccer.compiled import bind, compiled
from ..soccer.geometry import Vec
from ..soccer.modes import Side
from ..soccer.params import ServerParams
from ..soccer.physics import view_angle
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import new
from .arm import is_pointing
from .flags import state_flags
from .state import PLAYER_COUNT, Counts, Game, Player

_BALL, _LEFT, _RIGHT, _HEX = map(chars, (" ((b)", " ((l", " ((r", " 0x"))
_VIEW, _FOCUS, _STAMINA, _COUNTS = map(chars, (" (v h", " (fp", " (s", " (c"))
_HEARS_LEFT, _HEARS_RIGHT = map(chars, (" (f l", " (f r"))
_HEX_DIGITS = chars("0123456789abcdef")
_LENGTH, _ANGLE = 4, 3  # decimals

# A monitor knows a play mode by its place here, from 1. A star stands for _l and then _r.
_MONITOR_MODES = """
    before_kick_off time_over play_on kick_off* kick_in* free_kick* corner_kick* goal_kick* goal*
    drop_ball offside* penalty_kick* first_half_over pause human_judge foul_charge* foul_push*
    foul_multiple_attack* foul_ballout* back_pass* free_kick_fault* catch_fault*
    indirect_free_kick* penalty_setup* penalty_ready* penalty_taken* penalty_miss* penalty_score*
    illegal_defense*
"""
MONITOR_MODE_NAMES = [
    name
    for word in _MONITOR_MODES.split()
    for name in dict.fromkeys((word.replace("*", "_l"), word.replace("*", "_r")))
]

Names = Sequence[str | None]  # the left team's and the right's, empty until they join


class Show:
    """Log versions 4, 5 and 6 are what monitors call 3, 4 and 5."""

    def __init__(self, game: Game, version: int = 6) -> None:
        self._game, self._version = game, version
        text = new(Text)
        self._chars, self._write = text.chars, bind(_write_scene, text, game)

    def for_log(self) -> bytes:
        return b"(show %d%b)" % (self._game.time, self._scene())

    def for_monitor(self, teams: Names) -> bytes:
        game = self._game
        mode = MONITOR_MODE_NAMES.index(mode_name(game.calls.mode, game.calls.side)) + 1
        score = score_text(game, teams).encode()
        return b"(show %d (pm %d) (tm %b)%b)" % (game.time, mode, score, self._scene())

    def _scene(self) -> bytes:
        return self._chars[: self._write(self._version)].tobytes()


def score_text(game: Game, teams: Names) -> str:
    """The names and the goals; in a shoot-out, each team's penalties scored and missed too."""
    calls = game.calls
    figures = list(calls.goals)
    if any(calls.penalties_taken):
        for taken, scored in zip(calls.penalties_taken, calls.penalties_scored, strict=True):
            figures += [scored, taken - scored]
    return " ".join([*(name or "null" for name in teams), *map(str, figures)])


@compiled
def _write_scene(text: Text, game: Game, version: int) -> int:
    text.at = 0
    put_all(text, _BALL)
    _put_point(text, game.ball.pos)
    _put_point(text, game.ball.vel)
    put(text, CLOSE)
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        _put_player(text, player, state_flags(game, index))
        if is_pointing(game, player):
            _put_point(text, player.arm_target)
        _put_condition(text, player, game.rules.server, version)
        _put_counts(text, player.counts, version)
        put(text, CLOSE)
    return text.at


@compiled
def _put_point(text: Text, point: Vec) -> None:
    put_number(text, point.real, _LENGTH)
    put_number(text, point.imag, _LENGTH)


@compiled
def _put_player(text: Text, player: Player, state: int) -> None:
    put_all(text, _LEFT if player.side == Side.LEFT else _RIGHT)
    put_number(text, player.number, 0)
    put(text, CLOSE)
    put_number(text, player.type_id, 0)
    if state:
        put_all(text, _HEX)
        for shift in range(28, -1, -4):
            if state >> shift:
                put(text, _HEX_DIGITS[state >> shift & 15])
    else:
        put_number(text, 0, 0)
    _put_point(text, player.pos)
    _put_point(text, player.vel)
    put_number(text, player.body, _ANGLE)
    put_number(text, player.neck, _ANGLE)


@compiled
def _put_condition(text: Text, player: Player, server: ServerParams, version: int) -> None:
    put_all(text, _VIEW)
    put_number(text, view_angle(server, player.view_width), _ANGLE)
    put(text, CLOSE)
    if version >= 6:
        put_all(text, _FOCUS)
        put_number(text, player.focus_distance, _LENGTH)
        put_number(text, player.focus_direction, _LENGTH)
        put(text, CLOSE)
    put_all(text, _STAMINA)
    for figure in (player.stamina, player.effort, player.recovery):
        put_real(text, figure)
    if version >= 5:
        put_real(text, player.capacity)
    put(text, CLOSE)
    if player.present and player.attention:
        left = (player.side == Side.LEFT) == (player.attention <= TEAM_SIZE)
        put_all(text, _HEARS_LEFT if left else _HEARS_RIGHT)
        put_number(text, (player.attention - 1) % TEAM_SIZE + 1, 0)
        put(text, CLOSE)


@compiled
def _put_counts(text: Text, counts: Counts, version: int) -> None:
    put_all(text, _COUNTS)
    for count in (counts.kicks, counts.dashes, counts.turns, counts.catches, counts.moves):
        put_number(text, count, 0)
    for count in (counts.neck_turns, counts.view_changes, counts.says, counts.tackles):
        put_number(text, count, 0)
    for count in (counts.points, counts.attentions):
        put_number(text, count, 0)
    if version >= 6:
        put_number(text, counts.focus_changes, 0)
    put(text, CLOSE)
