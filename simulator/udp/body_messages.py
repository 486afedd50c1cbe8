"""`sense_body` and `hear`. Each writer fills `desk.outgoing`, and gives the size."""

from ...protocol.forms import choices, end_message, fill, form, put_text, put_whole
from ...protocol.printer import chars, put, put_all
from ...protocol.scanner import CLOSE, Text
from ...soccer.compiled import compiled
from ...soccer.percepts import BodySense
from ..sensors import sense, sense_body
from ..state import Game, Voice
from .desk import Desk, put_player_name, put_side, put_speech

VIEW_WIDTHS = choices("", "narrow", "normal", "wide")

_OPENING = form("(sense_body {} (view_mode high ")
_CONDITION = form(") (stamina {} {} {}) (speed {} {}) (head_angle {})")
_COUNTS = form(
    " (kick {}) (dash {}) (turn {}) (say {}) (turn_neck {}) (catch {}) (move {})"
    " (change_view {}) (change_focus {})"
)
_ARM = form(" (arm (movable {}) (expires {})")
_ARM_TARGET = form(" (target {} {})")
_COUNT = form(" (count {}))")
_ATTENTION, _NONE = chars(" (focus (target"), chars(" none")
_TACKLE = form(" (tackle (expires {}) (count {})) (collision")
_BALL, _PLAYER, _POST = chars(" (ball)"), chars(" (player)"), chars(" (post)")
_FOUL = form(") (foul (charged {}) (card ")
_CARDS = choices("none", "yellow", "red")
_FOCUS = form(")) (focus_point {} {}))")
_HEAR, _SELF, _OUR, _OPP = form("(hear {}"), chars(" self"), form(" our {}"), chars(" opp")


@compiled
def write_new_body(desk: Desk, game: Game, index: int) -> int:
    """Once a cycle, and before the player's other messages, whose contents it settles."""
    sense(game, index, desk.percept)
    return _write_body(desk.outgoing, desk.percept.body, game.players[index].side)


@compiled
def write_body_again(desk: Desk, game: Game, index: int) -> int:
    sense_body(game, index, desk.body)
    return _write_body(desk.outgoing, desk.body, game.players[index].side)


@compiled
def put_arm(text: Text, body: BodySense) -> None:
    fill(text, _ARM, (body.arm_movable, body.arm_expires))
    fill(text, _ARM_TARGET, (body.arm_distance, body.arm_direction + 0.0))
    fill(text, _COUNT, (body.points,))


@compiled
def _write_body(text: Text, body: BodySense, side: int) -> int:
    text.at = 0
    fill(text, _OPENING, (body.time,))
    put_text(text, VIEW_WIDTHS[body.view_width])
    heading, neck = body.speed_direction + 0.0, body.neck + 0.0  # whole numbers have no -0
    fill(text, _CONDITION, (body.stamina, body.effort, body.capacity, body.speed, heading, neck))
    first = (body.kicks, body.dashes, body.turns, body.says, body.neck_turns, body.catches)
    fill(text, _COUNTS, (*first, body.moves, body.view_changes, body.focus_changes))
    put_arm(text, body)
    _put_attention(text, body, side)
    fill(text, _TACKLE, (body.tackle_freeze, body.tackles))
    _put_collisions(text, body)
    fill(text, _FOUL, (body.foul_freeze,))
    put_text(text, _CARDS[body.card])
    fill(text, _FOCUS, (body.focus_distance, body.focus_direction))
    return end_message(text)


@compiled
def _put_attention(text: Text, body: BodySense, side: int) -> None:
    put_all(text, _ATTENTION)
    if body.attention > 0 or body.attention_opponent > 0:
        put_side(text, side if body.attention > 0 else -side)
        put_whole(text, max(body.attention, body.attention_opponent))
    else:
        put_all(text, _NONE)
    put(text, CLOSE)
    fill(text, _COUNT, (body.attentions,))


@compiled
def _put_collisions(text: Text, body: BodySense) -> None:
    if body.hit_ball:
        put_all(text, _BALL)
    if body.hit_player:
        put_all(text, _PLAYER)
    if body.hit_post:
        put_all(text, _POST)
    if not (body.hit_ball or body.hit_player or body.hit_post):
        put_all(text, _NONE)


@compiled
def write_hearing(desk: Desk, game: Game, index: int) -> int:
    """Any number of messages, each with its NUL."""
    text, me = desk.outgoing, game.players[index]
    text.at = 0
    if me.speech.length > 0:
        fill(text, _HEAR, (game.time,))
        put_all(text, _SELF)
        put_speech(text, me.speech)
        put(text, CLOSE)
        end_message(text)
    for place in range(game.heard.count):
        _put_voice(text, game, game.heard.voices[place], me.side)
    return text.at


@compiled
def _put_voice(text: Text, game: Game, voice: Voice, side: int) -> None:
    speaker = game.players[voice.speaker]
    fill(text, _HEAR, (game.time,))
    if voice.complete:
        put_whole(text, voice.direction)
    if speaker.side == side:
        fill(text, _OUR, (speaker.number,))
    else:
        put_all(text, _OPP)
    if voice.complete:
        put_speech(text, speaker.speech)
    put(text, CLOSE)
    end_message(text)


@compiled
def write_overheard(desk: Desk, game: Game, index: int) -> int:
    """What coaches hear of the player who has just spoken; nothing if it was not allowed."""
    text, speaker = desk.outgoing, game.players[index]
    text.at = 0
    if speaker.speech.length > 0:
        fill(text, _HEAR, (game.time,))
        put_player_name(desk, speaker)
        put_speech(text, speaker.speech)
        put(text, CLOSE)
        end_message(text)
    return text.at
