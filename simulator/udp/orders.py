"""Carries out what players send.

A command for the head takes effect as it arrives. Those for the body wait for the end of the
cycle, and are then judged player by player in an order that the game's dice choose. So the seed
decides who is first to the ball, and the speed of the players' processes does not.
"""

from ...protocol.requests import Request, has, read_request
from ...protocol.scanner import rewind
from ...protocol.tokens import Symbol, Verb
from ...soccer.commands import SPEECH_LIMIT, Act, Arm, Command, View, clear_command
from ...soccer.compiled import compiled
from ...soccer.copying import copy_record
from ...soccer.geometry import Vec
from ...soccer.modes import Side
from ...soccer.pitch import TEAM_SIZE
from ..engine import obey, shuffle_arrivals
from ..flags import begin_cycle
from ..state import Game, Part, Reply
from .desk import Desk, Queue

# How a datagram ended. Any other result is the Verb of a command that is left to the caller.
FINISHED, FINISHED_WITH_DONE, ILLEGAL = range(3)


@compiled
def take_datagram(desk: Desk, game: Game, index: int, size: int) -> int:
    """Start on the `size` bytes in `desk.incoming`; with a size of 0, carry on with the last."""
    text, request = desk.incoming, desk.request
    if size > 0:
        rewind(text, size)
    while read_request(text, request):
        if request.verb == Verb.DONE and text.chars[text.at] == 0:
            return FINISHED_WITH_DONE
        clear_command(desk.command)
        if not (_queue_for_body(desk, index) or _obey_with_head(desk, game, index)):
            return request.verb
        if request.verb == Verb.SAY:  # obeyed, and now for the caller to pass on
            return request.verb
    return ILLEGAL if text.failed else FINISHED


@compiled
def obey_queues(desk: Desk, game: Game) -> bool:
    """Says whether anyone is to get one of `desk.replies`."""
    complaints = False
    begin_cycle(game)
    shuffle_arrivals(game)
    for index in game.order:
        queue, desk.replies[index] = desk.queues[index], Reply.NONE
        for place in range(queue.count):
            reply = obey(game, queue.commands[place], index, queue.parts[place])
            if reply != Reply.NONE:
                desk.replies[index], complaints = reply, True
        queue.count = 0
    return complaints


@compiled
def named_side(desk: Desk, own_side: int) -> int:
    """The team that the request names, or NEITHER."""
    request = desk.request
    if has(request, Symbol.OUR) or has(request, Symbol.OPP):
        return own_side if has(request, Symbol.OUR) else -own_side
    named = has(request, Symbol.STRING) and request.name != 0
    if has(request, Symbol.LEFT) or (named and request.name == desk.teams[0].code):
        return Side.LEFT.value
    if has(request, Symbol.RIGHT) or (named and request.name == desk.teams[1].code):
        return Side.RIGHT.value
    return Side.NEITHER.value


@compiled
def _queue_for_body(desk: Desk, index: int) -> bool:
    request, command, queue = desk.request, desk.command, desk.queues[index]
    verb, first, second = request.verb, request.numbers[0], request.numbers[1]
    if verb == Verb.DASH and has(request, Symbol.OPENING):
        _queue_legs(queue, command, request)
        return True
    if verb == Verb.DASH or verb == Verb.KICK:
        command.act = Act.DASH if verb == Verb.DASH else Act.KICK
        command.power, command.direction = first, second
    elif verb == Verb.TURN or verb == Verb.CATCH:
        command.act, command.direction = Act.TURN if verb == Verb.TURN else Act.CATCH, first
    elif verb == Verb.TACKLE:
        command.act, command.direction = Act.TACKLE, first
        command.foul = has(request, Symbol.ON) or has(request, Symbol.TRUE)
    elif verb == Verb.MOVE:
        command.act, command.destination = Act.MOVE, Vec(first, second)
    else:
        return verb == Verb.LONG_KICK  # which does nothing
    _enqueue(queue, command, Part.BODY)
    return True


@compiled
def _queue_legs(queue: Queue, command: Command, request: Request) -> None:
    left_first = request.first_keyword == Symbol.LEFT
    left, right = (0, 2) if left_first else (2, 0)
    if has(request, Symbol.LEFT):
        command.power, command.direction = request.numbers[left], request.numbers[left + 1]
        _enqueue(queue, command, Part.LEFT_LEG)
    if has(request, Symbol.RIGHT):
        command.right_power = request.numbers[right]
        command.right_direction = request.numbers[right + 1]
        _enqueue(queue, command, Part.RIGHT_LEG)


@compiled
def _enqueue(queue: Queue, command: Command, part: int) -> None:
    for place in range(queue.count):
        if queue.parts[place] == part and queue.commands[place].act == command.act:
            return
    queue.parts[queue.count] = part
    copy_record(queue.commands[queue.count], command)
    queue.count += 1


@compiled
def _obey_with_head(desk: Desk, game: Game, index: int) -> bool:
    request, command = desk.request, desk.command
    verb, first, second = request.verb, request.numbers[0], request.numbers[1]
    if verb == Verb.TURN_NECK:
        part, command.neck_turn = Part.NECK, first
    elif verb == Verb.CHANGE_VIEW:
        part = Part.VIEW
        if not has(request, Symbol.LOW):
            command.view_width = View.NARROW + request.first_keyword - Symbol.NARROW
    elif verb == Verb.CHANGE_FOCUS:
        part = Part.FOCUS
        command.focus_distance_change, command.focus_direction_change = first, second
    elif verb == Verb.POINTTO:
        part, command.point_distance, command.point_direction = Part.ARM, first, second
        command.arm = Arm.LOWER if has(request, Symbol.OFF) else Arm.POINT
    elif verb == Verb.ATTENTIONTO:
        part = Part.ATTENTION
        _read_attention(desk, game.players[index].side)
    elif verb == Verb.SAY:
        part = Part.SPEECH
        _read_speech(desk)
    else:
        return False
    obey(game, command, index, part)
    return True


@compiled
def _read_attention(desk: Desk, own_side: int) -> None:
    side, number = named_side(desk, own_side), int(desk.request.numbers[0])
    if has(desk.request, Symbol.OFF):
        desk.command.attention = 0
    elif side != Side.NEITHER and 1 <= number <= TEAM_SIZE:
        desk.command.attention = number if side == own_side else number + TEAM_SIZE


@compiled
def _read_speech(desk: Desk) -> None:
    request, speech = desk.request, desk.command.speech
    if request.end - request.start <= SPEECH_LIMIT:
        speech.length = request.end - request.start
        for place in range(speech.length):
            speech.text[place] = desk.incoming.chars[request.start + place]
