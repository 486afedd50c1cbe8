"""Who is on the pitch, and in what condition: stamina, types, substitutions and cards."""

from enum import IntEnum

from ..protocol.coaching import GOALIE
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec
from ..soccer.modes import Mode, is_shoot_out, side_index
from ..soccer.params import Rules
from ..soccer.percepts import Card
from ..soccer.pitch import HALF_WIDTH, TEAM_SIZE
from .state import NOBODY, Call, Game, Player, first_of
from .whistle import announce, last_announcement


class Refusal(IntEnum):
    """Why a coach may not substitute, in the server's words."""

    NONE = 0
    CANNOT_SUB_WHILE_PLAYON = 1
    CANNOT_SUB_WHILE_PENALTY_SHOOTOUTS = 2
    NO_SUBS_LEFT = 3
    OUT_OF_RANGE_PLAYER_TYPE = 4
    NO_LEFT_OF_THAT_TYPE = 5
    NO_SUCH_PLAYER = 6
    MAX_OF_THAT_TYPE_ON_FIELD = 7


@compiled
def join(game: Game, side: int, goalie: bool) -> int:
    """The index of the team's next shirt; NOBODY if there is none, or for a second goalie."""
    for index in range(first_of(side), first_of(side) + TEAM_SIZE):
        player = game.players[index]
        if not player.joined:
            player.joined, player.present, player.goalie = True, True, goalie
            return index
        if goalie and player.goalie:
            break
    return NOBODY


@compiled
def leave(game: Game, index: int) -> None:
    player = game.players[index]
    player.present = player.left_leg.dashing = player.right_leg.dashing = False
    player.pos, player.vel, player.accel = touchline_spot(player), 0j, 0j
    if game.ball.holder == index:
        game.ball.holder = NOBODY


@compiled
def rejoin(game: Game, index: int) -> bool:
    player = game.players[index]
    allowed = player.joined and game.calls.cards[index] != Card.RED
    if allowed:
        player.present = True
    return allowed


@compiled
def change_goalie(game: Game, index: int) -> bool:
    """Allowed only if the team has no goalie on the pitch."""
    player = game.players[index]
    for mate in range(first_of(player.side), first_of(player.side) + TEAM_SIZE):
        if game.players[mate].present and game.players[mate].goalie:
            return False
    if player.present:
        player.goalie = True
        announce(game, Call.NEW_GOALIE, player.side, player.number)
    return player.present


@compiled
def touchline_spot(player: Player) -> Vec:
    """Where a player waits when it is not in the match."""
    return Vec(-3.0 * player.number * player.side, -HALF_WIDTH - 3.0)


@compiled
def refresh(rules: Rules, player: Player) -> None:
    player.stamina = rules.server.stamina_max
    player.capacity = rules.server.stamina_capacity
    player.recovery = 1.0  # whatever `recover_init` says, as on the server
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
    if card == Card.YELLOW:
        announce(game, Call.YELLOW_CARD, player.side, player.number)
    if card == Card.RED or cards[index] == Card.YELLOW:
        announce(game, Call.RED_CARD, player.side, player.number)
        cards[index] = Card.RED
        leave(game, index)
    else:
        cards[index] = Card.YELLOW


@compiled
def substitution_refusal(game: Game, side: int, number: int, type_id: int) -> int:
    limits, bench, mode = game.rules.player, game.benches[side_index(side)], game.calls.mode
    index = first_of(side) + number - 1
    limited = type_id != 0 or not limits.allow_mult_default_type
    if mode == Mode.PLAY_ON:
        return Refusal.CANNOT_SUB_WHILE_PLAYON.value
    if mode == Mode.TIME_OVER or is_shoot_out(mode):
        return Refusal.CANNOT_SUB_WHILE_PENALTY_SHOOTOUTS.value
    if bench.substitutions >= limits.subs_max:
        return Refusal.NO_SUBS_LEFT.value
    if not 0 <= type_id < limits.player_types:
        return Refusal.OUT_OF_RANGE_PLAYER_TYPE.value
    if limited and bench.type_uses[type_id] >= limits.pt_max:
        return Refusal.NO_LEFT_OF_THAT_TYPE.value
    if not 1 <= number <= TEAM_SIZE or not game.players[index].joined:
        return Refusal.NO_SUCH_PLAYER.value
    if limited and _teammates_of_type(game, index, type_id) >= limits.pt_max:
        return Refusal.MAX_OF_THAT_TYPE_ON_FIELD.value
    return Refusal.NONE.value


@compiled
def change_player_type(game: Game, side: int, number: int, type_id: int) -> bool:
    """A coach's substitution, or its choice of a GOALIE; false if the server would refuse it."""
    if type_id == GOALIE:
        return game.calls.mode != Mode.PLAY_ON and change_goalie(game, first_of(side) + number - 1)
    allowed = substitution_refusal(game, side, number, type_id) == Refusal.NONE
    if allowed:
        substitute(game, first_of(side) + number - 1, type_id)
    return allowed


@compiled
def substitute(game: Game, index: int, type_id: int) -> None:
    """Substitutions are not counted at time 0."""
    player = game.players[index]
    if game.time > 0:
        game.benches[side_index(player.side)].substitutions += 1
        game.benches[side_index(player.side)].type_uses[type_id] += 1
    player.type_id, player.type_chosen, player.events = type_id, True, 0
    player.type_changes += 1
    refresh(game.rules, player)
    if game.calls.cards[index] == Card.YELLOW:
        game.calls.cards[index] = Card.NONE
    for opponent in range(first_of(-player.side), first_of(-player.side) + TEAM_SIZE):
        game.players[opponent].type_news |= 1 << (player.number - 1)
    announce(game, Call.SUBSTITUTION, player.side, player.number)
    last_announcement(game).type_id = type_id


@compiled
def assign_player_types(game: Game, side: int) -> None:
    """At the first kick-off, whoever the coach left alone gets the lowest unused type."""
    server, uses = game.rules.server, game.benches[side_index(side)].type_uses
    team = range(first_of(side), first_of(side) + TEAM_SIZE)
    for type_id in range(len(uses)):
        uses[type_id] = 0
    for index in team:
        uses[game.players[index].type_id] += game.players[index].type_chosen
    halves = server.nr_normal_halfs + server.nr_extra_halfs
    if game.rules.player.allow_mult_default_type or halves == 0:
        return
    for goalie in (True, False):
        for index in team:
            player = game.players[index]
            if player.joined and player.goalie == goalie and not player.type_chosen:
                _assign_type(game, index)


@compiled
def _assign_type(game: Game, index: int) -> None:
    limits, player = game.rules.player, game.players[index]
    uses = game.benches[side_index(player.side)].type_uses
    for type_id in range(limits.player_types):
        if uses[type_id] < limits.pt_max:
            uses[type_id] += 1
            if type_id != player.type_id:
                substitute(game, index, type_id)
            return


@compiled
def _teammates_of_type(game: Game, index: int, type_id: int) -> int:
    side, count = game.players[index].side, 0
    for mate in range(first_of(side), first_of(side) + TEAM_SIZE):
        if mate != index and game.players[mate].type_chosen:
            count += game.players[mate].type_id == type_id
    return count
