"""Whether fresh legs are worth a worse player type."""

from ...soccer.commands import KEEP, CoachOrders
from ...soccer.compiled import compiled
from ...soccer.modes import side_index
from ...soccer.params import Rules, ServerParams
from ...soccer.percepts import Card, CoachPercept
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import Ints
from .line_up import best_available, worth
from .mind import SAFE_CYCLES, CoachMind
from .scouting import Legs, refresh

# A substitution is weighed in cycles of one player's running.
_EXHAUSTION_LOSS = 0.4  # the share of his worth that a player loses with no stamina left
_BOOKING_LOSS = 0.02  # and for having to tackle with care
_LEAST_GAIN = 20.0
_NEXT_STOPPAGE = 300  # cycles; whoever will last this long can wait for another chance


@compiled
def _cycles_left(server: ServerParams, percept: CoachPercept) -> tuple[int, int]:
    """Until stamina capacity is next refilled, and until the match is expected to end."""
    half = server.half_time * 1000 // server.simulator_step
    end, time = half * server.nr_normal_halfs, percept.snapshot.time
    if percept.calls.halves_played < server.nr_normal_halfs:
        return half * (percept.calls.halves_played + 1) - time, end - time
    end += server.extra_half_time * 1000 // server.simulator_step * server.nr_extra_halfs
    return end - time, end - time


@compiled
def _exhausted_cycles(legs: Legs, server: ServerParams, until_refill: int) -> float:
    """How long he will be running on empty, if that is about to begin."""
    usable = legs.capacity + legs.stamina - server.recover_dec_thr * server.stamina_max
    lasts = max(usable, 0.0) / max(legs.spending, 1.0)
    limited = server.stamina_capacity >= 0.0
    return max(until_refill - lasts, 0.0) if limited and lasts < _NEXT_STOPPAGE else 0.0


@compiled
def _gain(
    memory: CoachMind, percept: CoachPercept, rules: Rules, player: int, role: int, kind: int
) -> float:
    """What fresh legs and a clean sheet bring, less what a worse type costs until the end."""
    server, slot = rules.server, side_index(percept.side) * TEAM_SIZE + player
    card, present = percept.calls.cards[slot], percept.snapshot.players[slot].present
    if memory.replacements[player] or card == Card.RED or not present:
        return 0.0
    until_refill, until_end = _cycles_left(server, percept)
    relief = _EXHAUSTION_LOSS * _exhausted_cycles(memory.legs[player], server, until_refill)
    relief += _BOOKING_LOSS * until_end if card == Card.YELLOW else 0.0
    present_worth = worth(server, rules.types[percept.our_types[player]], role)
    loss = max(1.0 - worth(server, rules.types[kind], role) / present_worth, 0.0)
    return relief - loss * until_end if until_end > SAFE_CYCLES else 0.0


@compiled
def substitute(
    memory: CoachMind, percept: CoachPercept, rules: Rules, roles: Ints, orders: CoachOrders
) -> None:
    chosen, chosen_kind, most = 0, KEEP, _LEAST_GAIN
    for player in range(TEAM_SIZE):
        kind = best_available(rules, memory.uses, roles[player])
        gain = 0.0 if kind == KEEP else _gain(memory, percept, rules, player, roles[player], kind)
        if gain > most:
            chosen, chosen_kind, most = player, kind, gain
    if chosen_kind != KEEP:
        orders.new_types[chosen] = chosen_kind
        memory.uses[chosen_kind] += 1
        memory.substitutions += 1
        memory.replacements[chosen] += 1
        refresh(memory.legs[chosen], rules.server)
