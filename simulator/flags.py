"""What is noted about each player for one cycle."""

from ..protocol.game_log import State
from ..soccer.compiled import compiled
from ..soccer.percepts import Card
from .state import PLAYER_COUNT, Game

_TACKLING, _KICKING, _FOULED = b"tkf"
_TACKLE_FLAGS = int(State.TACKLE | State.TACKLE_FAILED)
_BALL_FLAGS = int(State.BALL_TO_PLAYER | State.BALL_COLLISION)


@compiled
def begin_cycle(game: Game) -> None:
    """Forget the last cycle's events, unless that is done."""
    if game.taking_commands:
        return
    game.taking_commands = True
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        player.hit_ball = player.hit_player = player.hit_post = False
        player.speech.length, player.last_pos = 0, player.pos
        lasting = _TACKLE_FLAGS * (player.tackle_freeze > 0)
        player.events &= lasting | State.FOULED.value * (player.foul_freeze > 0)


@compiled
def state_flags(game: Game, index: int) -> int:
    """The player's state in a game log or a monitor's frame."""
    player, card = game.players[index], game.calls.cards[index]
    flags = State.YELLOW_CARD.value * (card == Card.YELLOW)
    flags |= State.RED_CARD.value * (card == Card.RED)
    if player.present:
        flags |= State.PRESENT.value | player.events | State.GOALIE.value * player.goalie
        flags |= _BALL_FLAGS * player.hit_ball
        flags |= State.PLAYER_COLLISION.value * player.hit_player
        flags |= State.POST_COLLISION.value * player.hit_post
    return flags


@compiled
def status_letter(game: Game, index: int) -> int:
    """The byte that ends a player's entry in `fullstate` and `see_global`, or 0."""
    player = game.players[index]
    if player.tackle_freeze > 0:
        return _TACKLING
    if player.kicked_at == game.cycle - 1:
        return _KICKING
    return _FOULED if player.foul_freeze > 0 else 0
