"""What teammates tell each other: ten characters, as one 60-bit number in mixed radix.

From the lowest digit: the topic, then its fields, then a check that depends on the side, the
speaker and the cycle, so that an echoed or replayed message is ignored.
"""

from enum import IntEnum

import numpy as np

from ...soccer.commands import Speech
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, clamp
from ...soccer.percepts import Percept
from ...soccer.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE
from .ball import set_spread
from .beliefs import World
from .questions import anyone
from .tracking import place_player

LETTERS = np.frombuffer(
    b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_", np.uint8
)
DIGITS = np.full(256, -1)
DIGITS[LETTERS] = np.arange(len(LETTERS))
LENGTH = 10
CHECKS = 251
PAYLOADS = len(LETTERS) ** LENGTH // CHECKS

# A grid is the corner of a box around the origin, and its number of cells along x and y.
FINE = (Vec(HALF_LENGTH, HALF_WIDTH), 840, 544)
COARSE = (Vec(HALF_LENGTH, HALF_WIDTH), 150, 98)
SPEEDS = (Vec(3.0, 3.0), 81, 81)
Grid = tuple[Vec, int, int]


class Topic(IntEnum):
    PLAYERS = 0  # two players
    BALL = 1  # the ball and one player
    KICK = 2  # the ball as the speaker is kicking it, and one player
    PASS = 3  # likewise, with the receiver and where it should meet the ball


TOPICS = len(Topic)


@compiled
def _put(code: int, point: Vec, grid: Grid) -> int:
    corner, columns, rows = grid
    column = int(clamp((point.real / corner.real + 1.0) * 0.5 * columns, 0, columns - 1))
    row = int(clamp((point.imag / corner.imag + 1.0) * 0.5 * rows, 0, rows - 1))
    return (code * columns + column) * rows + row


@compiled
def _take(code: int, grid: Grid) -> tuple[int, Vec]:
    corner, columns, rows = grid
    x, y = (code // rows % columns + 0.5) / columns, (code % rows + 0.5) / rows
    point = Vec((2.0 * x - 1.0) * corner.real, (2.0 * y - 1.0) * corner.imag)
    return code // rows // columns, point


@compiled
def _check(payload: int, side: int, speaker: int, time: int) -> int:
    mixed = (payload % 1_000_003 + 7919 * time + 104_729 * speaker + 611_953 * (side + 2)) ** 2
    return mixed % 999_983 % CHECKS


@compiled
def _say(world: World, speech: Speech, code: int, topic: int) -> None:
    if world.rules.server.say_msg_size < LENGTH:
        return
    code = code * TOPICS + topic
    code += PAYLOADS * _check(code, world.side, world.me.number, world.time + 1)
    speech.length = LENGTH
    for i in range(LENGTH):
        speech.text[i] = LETTERS[code % len(LETTERS)]
        code //= len(LETTERS)


@compiled
def _put_player(code: int, index: int, pos: Vec) -> int:
    return _put(code, pos, COARSE) * (2 * TEAM_SIZE) + index


@compiled
def tell_players(world: World, speech: Speech, first: int, second: int) -> None:
    code = _put_player(0, first, anyone(world, first).pos)
    _say(world, speech, _put_player(code, second, anyone(world, second).pos), Topic.PLAYERS)


@compiled
def tell_ball(world: World, speech: Speech, topic: int, vel: Vec, index: int, pos: Vec) -> None:
    """`index` and `pos` are a player and its place, or a receiver and its meeting point."""
    code = _put(_put(_put_player(0, index, pos), vel, SPEEDS), world.ball.pos, FINE)
    _say(world, speech, code, topic)


@compiled
def _decode(world: World, percept: Percept) -> int:
    """The payload, or -1 if this is not a teammate's message of the last cycle."""
    heard, code = percept.hearing, 0
    if not heard.fresh or heard.speech.length != LENGTH:
        return -1
    for i in range(LENGTH - 1, -1, -1):
        digit = int(DIGITS[heard.speech.text[i]])
        if digit < 0:
            return -1
        code = code * len(LETTERS) + digit
    payload = code % PAYLOADS
    genuine = code // PAYLOADS == _check(payload, world.side, heard.speaker, world.time)
    return payload if genuine else -1


@compiled
def _hear_player(world: World, code: int) -> int:
    player = anyone(world, code % (2 * TEAM_SIZE))
    code, pos = _take(code // (2 * TEAM_SIZE), COARSE)
    if player.error > 1.0:
        place_player(player, pos, 0.6)
        player.facing = 0j
    return code


@compiled
def listen(world: World, percept: Percept) -> bool:
    """Take in news of the last cycle. Returns whether it includes that cycle's kick."""
    code, ball = _decode(world, percept), world.ball
    if code < 0:
        return False
    code, topic = code // TOPICS, code % TOPICS
    if topic == Topic.PLAYERS:
        _hear_player(world, _hear_player(world, code))
        return False
    code, pos = _take(code, FINE)
    code, vel = _take(code, SPEEDS)
    kicked = topic != Topic.BALL
    if ball.radial.pos > 0.15**2:
        ball.pos, ball.vel = pos, vel
        set_spread(ball, 0.12**2, 0.05**2)
    if kicked:
        ball.vel, ball.ours = vel, True
        set_spread(ball, ball.radial.pos, 0.06**2)
    ball.age = ball.missed = 0
    if topic == Topic.PASS:
        world.call.receiver, world.call.age = code % (2 * TEAM_SIZE) + 1, 0
        world.call.target = _take(code // (2 * TEAM_SIZE), COARSE)[1]
    else:
        _hear_player(world, code)
    return kicked
