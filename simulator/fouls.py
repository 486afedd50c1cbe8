"""Whether a tackle that won the ball was a foul, and what it costs."""

from ..protocol.game_log import State
from ..soccer.chance import happens
from ..soccer.compiled import compiled
from ..soccer.geometry import along, bearing, length, squared, unit, wrap
from ..soccer.modes import Mode
from ..soccer.percepts import Card
from ..soccer.physics import kickable_distance
from ..soccer.pitch import TEAM_SIZE
from .squad import show_card
from .state import Game, Player, first_of
from .whistle import award, out_of_goal_area, out_of_penalty_area


@compiled
def can_kick(game: Game, player: Player) -> bool:
    reach = kickable_distance(game.rules.server, game.rules.types[player.type_id])
    return player.present and length(game.ball.pos - player.pos) <= reach


@compiled
def spot_foul(game: Game, tackler: Player, deliberate: bool) -> tuple[bool, int]:
    """Whether the referee saw a foul, and the card. A deliberate one floors its victims anyway."""
    server, seen, card = game.rules.server, False, Card.NONE
    vigilance = game.rules.types[tackler.type_id].foul_detect_probability
    for index in range(first_of(-tackler.side), first_of(-tackler.side) + TEAM_SIZE):
        victim = game.players[index]
        if not can_kick(game, victim):
            continue
        if deliberate:
            victim.foul_freeze = server.foul_cycles
            victim.events |= State.FOULED.value
        dangerous = _endangers(game, tackler, victim)
        if (deliberate or dangerous) and happens(game.dice, vigilance):
            seen = True
            harsh = happens(game.dice, server.red_card_probability)
            if dangerous and deliberate and harsh:
                card = Card.RED
            elif dangerous and (deliberate or harsh) and card != Card.RED:
                card = Card.YELLOW
    return seen, card.value


@compiled
def call_foul(game: Game, index: int, card: int) -> None:
    tackler = game.players[index]
    spot = out_of_penalty_area(out_of_goal_area(tackler.pos), -tackler.side)
    award(game, Mode.FOUL_CHARGE, tackler.side, spot)
    if card != Card.NONE:
        show_card(game, index, card)


@compiled
def _endangers(game: Game, tackler: Player, victim: Player) -> bool:
    """A tackle from behind, through a running player."""
    types, to_ball = game.rules.types, game.ball.pos - tackler.pos
    offset = along(victim.pos - tackler.pos, unit(to_ball))
    return (
        game.cycle - victim.dashed_at <= 1
        and squared(offset) <= squared(to_ball)
        and offset.real >= 0.0
        and abs(offset.imag)
        <= types[victim.type_id].player_size + types[tackler.type_id].player_size
        and abs(wrap(victim.body - bearing(to_ball))) <= 90.0
    )
