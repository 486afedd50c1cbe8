"""The players' condition: stamina, types, substitutions and cards."""

from ..soccer.compiled import compiled
from ..soccer.geometry import Vec
from ..soccer.modes import Mode, is_shoot_out, side_index
from ..soccer.params import Rules
from ..soccer.percepts import Card
from ..soccer.pitch import HALF_WIDTH, TEAM_SIZE
from .state import Game, Player, first_of


@compiled
def touchline_spot(player: Player) -> Vec:
    """Where a player waits when it is not in the match."""
    return Vec(-3.0 * player.number * player.side, -HALF_WIDTH - 3.0)


@compiled
def refresh(rules: Rules, player: Player) -> None:
    player.stamina = rules.server.stamina_max
    player.capacity = rules.server.stamina_capacity
    player.recovery = rules.server.recover_init
    player.effort = rules.types[player.type_id].effort_max


@compiled
def recover(rules: Rules, player: Player) -> None:
    """One cycle's rest. A negative `stamina_capacity` means that it is unlimited."""
    server, kind = rules.server, rules.types[player.type_id]
    if player.stamina <= server.recover_dec_thr * server.stamina_max:
        player.recovery = max(player.recovery - server.recover_dec, server.recover_min)
    if player.stamina <= server.effort_dec_thr * server.stamina_max:
        player.effort = max(player.effort - server.effort_dec, kind.effort_min)
    if player.stamina >= server.effort_inc_thr * server.stamina_max:
        player.effort = min(player.effort + server.effort_inc, kind.effort_max)
    gain = min(player.recovery * kind.stamina_inc_max, server.stamina_max - player.stamina)
    if server.stamina_capacity >= 0.0:
        gain = min(gain, player.capacity)
        player.capacity -= gain
    player.stamina += gain


@compiled
def show_card(game: Game, index: int, card: int) -> None:
    """A second yellow is a red."""
    cards, player = game.calls.cards, game.players[index]
    if card == Card.RED or cards[index] == Card.YELLOW:
        cards[index] = Card.RED
        player.present = False
        player.pos, player.vel, player.accel = touchline_spot(player), 0j, 0j
    else:
        cards[index] = Card.YELLOW


@compiled
def change_player_type(game: Game, side: int, number: int, type_id: int) -> bool:
    """A coach's substitution; false if the server would refuse it. They are free at time 0."""
    limits, bench, mode = game.rules.player, game.benches[side_index(side)], game.calls.mode
    if mode == Mode.PLAY_ON or mode == Mode.TIME_OVER or is_shoot_out(mode):
        return False
    if not (1 <= number <= TEAM_SIZE and 0 <= type_id < limits.player_types):
        return False
    index = first_of(side) + number - 1
    if bench.substitutions >= limits.subs_max or not _type_is_free(game, index, type_id):
        return False
    if game.time > 0:
        bench.substitutions += 1
        bench.type_uses[type_id] += 1
    _substitute(game, index, type_id)
    return True


@compiled
def assign_player_types(game: Game, side: int) -> None:
    """At the first kick-off, whoever the coach left alone gets the lowest unused type."""
    limits, uses = game.rules.player, game.benches[side_index(side)].type_uses
    team = range(first_of(side), first_of(side) + TEAM_SIZE)
    for index in team:
        if game.players[index].type_chosen:
            uses[game.players[index].type_id] += 1
    for index in team:
        if game.players[index].type_chosen or limits.allow_mult_default_type:
            continue
        for type_id in range(limits.player_types):
            if uses[type_id] < limits.pt_max:
                uses[type_id] += 1
                if type_id != game.players[index].type_id:
                    _substitute(game, index, type_id)
                break


@compiled
def _type_is_free(game: Game, index: int, type_id: int) -> bool:
    limits, side = game.rules.player, game.players[index].side
    if type_id == 0 and limits.allow_mult_default_type:
        return True
    on_pitch = 0
    for mate in range(first_of(side), first_of(side) + TEAM_SIZE):
        if mate != index and game.players[mate].type_chosen:
            on_pitch += game.players[mate].type_id == type_id
    return max(on_pitch, game.benches[side_index(side)].type_uses[type_id]) < limits.pt_max


@compiled
def _substitute(game: Game, index: int, type_id: int) -> None:
    player = game.players[index]
    player.type_id, player.type_chosen = type_id, True
    player.type_changes += 1
    refresh(game.rules, player)
    if game.calls.cards[index] == Card.YELLOW:
        game.calls.cards[index] = Card.NONE
    for opponent in range(first_of(-player.side), first_of(-player.side) + TEAM_SIZE):
        game.players[opponent].type_news |= 1 << (player.number - 1)
