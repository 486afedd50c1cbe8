"""A new match."""

from ..soccer.chance import Dice, seed_dice, uniform
from ..soccer.compiled import compiled
from ..soccer.copying import copy_record
from ..soccer.errors import RegistaError
from ..soccer.modes import side_index
from ..soccer.params import (
    MAX_PLAYER_TYPES,
    PlayerParams,
    PlayerType,
    Rules,
    default_rules,
    place_landmarks,
)
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import new, raw_bytes
from .rounding import printed
from .squad import join, refresh, touchline_spot
from .state import PLAYER_COUNT, Game, side_of

TYPE_TRIALS = 1000
# The engine divides by these.
POSITIVE_SETTINGS = (
    "simulator_step",
    "maxpower",
    "ball_speed_max",
    "ball_decay",
    "quantize_step",
    "quantize_step_l",
)


def new_game(seed: int, rules: Rules | None = None) -> Game:
    """Two full teams beside the pitch before the kick-off, and freshly drawn player types.

    The game has its own copy of `rules`, whose type 0 is the base of the other types.
    """
    game = _empty_game(seed, rules)
    _field_teams(game)
    return game


def new_hosted_game(seed: int, rules: Rules | None = None) -> Game:
    """An empty pitch, as a server starts with. Players `join`, and the rules say when to start."""
    game = _empty_game(seed, rules)
    game.hosted = True
    game.referee.off = game.rules.server.coach and not game.rules.server.coach_w_referee
    return game


def _empty_game(seed: int, rules: Rules | None) -> Game:
    game = new(Game)
    raw_bytes(game.rules)[:] = raw_bytes(default_rules() if rules is None else rules)
    _check(game.rules)
    place_landmarks(game.rules)
    seed_dice(game.dice, seed % 2**64, 0)
    seed_dice(game.sensor_dice, seed % 2**64, 1)
    types = game.rules.types
    types[1:] = types[:1]
    game.calls.goals[:] = [game.rules.server.start_goal_l, game.rules.server.start_goal_r]
    _line_up(game)
    return game


def _check(rules: Rules) -> None:
    if not 1 <= rules.player.player_types <= MAX_PLAYER_TYPES:
        raise RegistaError(f"player::player_types must be from 1 to {MAX_PLAYER_TYPES}")
    for name in POSITIVE_SETTINGS:
        if not getattr(rules.server, name) > 0:
            raise RegistaError(f"server::{name} must be above 0")


@compiled
def _line_up(game: Game) -> None:
    for type_id in range(1, game.rules.player.player_types):
        _draw_type(game, type_id)
    for index in range(PLAYER_COUNT):
        player = game.players[index]
        player.side, player.number = side_of(index), index % TEAM_SIZE + 1
        player.ears[0].capacity = player.ears[1].capacity = game.rules.server.hear_max
        player.pos = player.last_pos = touchline_spot(player)
        refresh(game.rules, player)
        game.order[index] = index


@compiled
def _field_teams(game: Game) -> None:
    """As our client joins: the goalie first, and deaf to opponents."""
    for index in range(PLAYER_COUNT):
        join(game, side_of(index), index % TEAM_SIZE == 0)
        game.players[index].ears[side_index(-side_of(index))].complete = False


@compiled
def _draw_type(game: Game, type_id: int) -> None:
    """Draw until the top speed is within the server's limits."""
    server, base, kind = game.rules.server, game.rules.types[0], game.rules.types[type_id]
    for _ in range(TYPE_TRIALS):
        _vary(kind, base, game.rules.player, game.dice)
        _round_traits(kind)
        speed = server.maxpower * kind.dash_power_rate * kind.effort_max / (1 - kind.player_decay)
        if server.player_speed_max_min <= speed <= kind.player_speed_max:
            return
    copy_record(kind, base)


@compiled
def _round_traits(kind: PlayerType) -> None:
    """To the digits that a client is told, so that a player in process knows no more."""
    kind.player_decay = printed(kind.player_decay)
    kind.inertia_moment = printed(kind.inertia_moment)
    kind.dash_power_rate = printed(kind.dash_power_rate)
    kind.stamina_inc_max = printed(kind.stamina_inc_max)
    kind.kickable_margin, kind.kick_rand = printed(kind.kickable_margin), printed(kind.kick_rand)
    kind.extra_stamina = printed(kind.extra_stamina)
    kind.effort_max, kind.effort_min = printed(kind.effort_max), printed(kind.effort_min)
    kind.catchable_area_l_stretch = printed(kind.catchable_area_l_stretch)


@compiled
def _vary(kind: PlayerType, base: PlayerType, ranges: PlayerParams, dice: Dice) -> None:
    """Each strength is paid for with a weakness."""
    delta = uniform(dice, ranges.player_decay_delta_min, ranges.player_decay_delta_max)
    kind.player_decay = base.player_decay + delta
    kind.inertia_moment = base.inertia_moment + delta * ranges.inertia_moment_delta_factor

    low, high = ranges.new_dash_power_rate_delta_min, ranges.new_dash_power_rate_delta_max
    delta = uniform(dice, low, high)
    kind.dash_power_rate = base.dash_power_rate + delta
    kind.stamina_inc_max = base.stamina_inc_max + delta * ranges.new_stamina_inc_max_delta_factor

    delta = uniform(dice, ranges.kickable_margin_delta_min, ranges.kickable_margin_delta_max)
    kind.kickable_margin = base.kickable_margin + delta
    kind.kick_rand = base.kick_rand + delta * ranges.kick_rand_delta_factor

    delta = uniform(dice, ranges.extra_stamina_delta_min, ranges.extra_stamina_delta_max)
    kind.extra_stamina = base.extra_stamina + delta
    kind.effort_max = base.effort_max + delta * ranges.effort_max_delta_factor
    kind.effort_min = base.effort_min + delta * ranges.effort_min_delta_factor

    low, high = ranges.catchable_area_l_stretch_min, ranges.catchable_area_l_stretch_max
    kind.catchable_area_l_stretch = uniform(dice, low, high)
