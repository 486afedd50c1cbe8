"""Which player type suits which role."""

import numpy as np

from ...formations.formation import Role
from ...soccer.commands import KEEP
from ...soccer.compiled import compiled
from ...soccer.params import PlayerType, Rules, ServerParams
from ...soccer.physics import catch_lengths, top_speed, travel
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import Ints

# Races decide most at the two ends, so those roles choose first.
_CHOOSING_ORDER = np.array(
    [
        Role.STRIKER,
        Role.CENTRE_BACK,
        Role.WINGER,
        Role.SIDE_BACK,
        Role.DEFENSIVE_MID,
        Role.MIDFIELDER,
        Role.GOALIE,
    ]
)
_RACE_CYCLES = 15
_DIVE_CYCLES = 4  # all the time that a shot leaves a goalie


@compiled
def _sprint(server: ServerParams, kind: PlayerType, cycles: int) -> float:
    """Metres covered from a standing start."""
    decay = kind.player_decay
    return top_speed(server, kind) * (cycles - decay * travel(decay, cycles))


@compiled
def _cruising_speed(kind: PlayerType) -> float:
    """What the stamina regained in each cycle pays for."""
    thrust = kind.stamina_inc_max * kind.dash_power_rate * kind.effort_max
    return thrust / (1.0 - kind.player_decay)


@compiled
def _endurance_share(role: int) -> float:
    if role == Role.DEFENSIVE_MID or role == Role.MIDFIELDER:
        return 0.5
    return 0.25 if role == Role.SIDE_BACK or role == Role.WINGER else 0.0


@compiled
def worth(server: ServerParams, kind: PlayerType, role: int) -> float:
    """The metres a cycle that the type offers, in the kind of running that the role asks for."""
    if role == Role.GOALIE:
        sure_catch, _ = catch_lengths(server, kind)
        return (_sprint(server, kind, _DIVE_CYCLES) + sure_catch) / _DIVE_CYCLES
    share, pace = _endurance_share(role), _sprint(server, kind, _RACE_CYCLES) / _RACE_CYCLES
    return (1.0 - share) * pace + share * _cruising_speed(kind)


@compiled
def best_available(rules: Rules, uses: Ints, role: int) -> int:
    """The best type that the server would still allow, or KEEP. `uses` counts by type."""
    best, most = KEEP, 0.0
    for kind in range(rules.player.player_types):
        unlimited = kind == 0 and rules.player.allow_mult_default_type
        value = worth(rules.server, rules.types[kind], role)
        if (unlimited or uses[kind] < rules.player.pt_max) and value > most:
            best, most = kind, value
    return best


@compiled
def choose_line_up(
    rules: Rules, roles: Ints, current: list[int], uses: Ints, line_up: Ints
) -> None:
    """A type for each player still on the default one, and KEEP for the rest."""
    for player in range(TEAM_SIZE):
        line_up[player] = KEEP
        uses[current[player]] += current[player] != 0
    for role in _CHOOSING_ORDER:
        for player in range(TEAM_SIZE):
            if roles[player] == role and current[player] == 0:
                line_up[player] = best_available(rules, uses, role)
                if line_up[player] != KEEP:
                    uses[line_up[player]] += 1
