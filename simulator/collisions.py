"""Overlapping bodies are set just touching, and bounce back with a tenth of their speed."""

from ..soccer.chance import Dice, disc
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, squared, unit
from ..soccer.modes import Mode
from .state import PLAYER_COUNT, Contact, Game
from .touches import judge_touch

PASSES = 10
REBOUND = -0.1
HAIR = 1e-10  # keeps parted bodies from overlapping by a rounding error
BALL = PLAYER_COUNT  # its place in `Game.contacts`


@compiled
def resolve_collisions(game: Game) -> None:
    """Only end positions count, so a fast ball passes through a player."""
    passes = 0
    while passes < PASSES and _find_ball_contacts(game) + _find_player_contacts(game) > 0:
        passes += 1
        game.ball.pos = _settled(game.contacts[BALL], game.ball.pos)
        for index in range(PLAYER_COUNT):
            game.players[index].pos = _settled(game.contacts[index], game.players[index].pos)
    if passes > 0:
        game.ball.vel = _rebounded(game.contacts[BALL], game.ball.vel)
        for index in range(PLAYER_COUNT):
            game.players[index].vel = _rebounded(game.contacts[index], game.players[index].vel)


@compiled
def _find_ball_contacts(game: Game) -> int:
    ball, found = game.ball, 0
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        reach = game.rules.types[player.type_id].player_size + game.rules.server.ball_size
        if squared(player.pos - ball.pos) >= reach * reach:
            continue
        if player.present and index != ball.holder:
            # An offence moves the ball first, and the offender is then set beside it.
            judge_touch(game, index, 0.0, False)
            gap = _parting(game.dice, player.pos - ball.pos, reach)
            # A dead ball stays on its spot, and the player gives way.
            live = game.calls.mode == Mode.PLAY_ON
            spot = (ball.pos + player.pos - gap) * 0.5 if live else ball.pos
            _aim(game.contacts[BALL], spot)
            _aim(game.contacts[index], spot + gap)
            player.hit_ball = True
            found += 1
    return found


@compiled
def _find_player_contacts(game: Game) -> int:
    players, types, found, largest = game.players, game.rules.types, 0, 0.0
    for first in range(PLAYER_COUNT):
        one = players[first]
        size = types[one.type_id].player_size
        largest = max(largest, size)
        pos, near = one.pos, (size + largest) ** 2
        for second in range(first):
            other = players[second]
            if squared(pos - other.pos) >= near:
                continue
            reach = size + types[other.type_id].player_size
            if one.present and other.present and squared(pos - other.pos) < reach * reach:
                gap = _parting(game.dice, pos - other.pos, reach)
                _aim(game.contacts[first], (pos + other.pos + gap) * 0.5)
                _aim(game.contacts[second], (pos + other.pos - gap) * 0.5)
                one.hit_player = other.hit_player = True
                found += 1
    return found


@compiled
def _parting(dice: Dice, offset: Vec, reach: float) -> Vec:
    """`offset` stretched until the bodies only touch, at random if they are on one spot."""
    return unit(offset if squared(offset) > 1e-18 else disc(dice, 1.0)) * (reach + 2.0 * HAIR)


@compiled
def _aim(contact: Contact, target: Vec) -> None:
    contact.targets += target
    contact.count += 1
    contact.bounced = True


@compiled
def _settled(contact: Contact, pos: Vec) -> Vec:
    if contact.count > 0:
        pos = contact.targets * (1.0 / contact.count)
        contact.targets, contact.count = 0j, 0
    return pos


@compiled
def _rebounded(contact: Contact, vel: Vec) -> Vec:
    bounced, contact.bounced = contact.bounced, False
    return vel * REBOUND if bounced else vel
