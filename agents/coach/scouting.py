"""What a coach can tell from exact positions: opponents' types, and its own players' stamina."""

from typing import Annotated

from ...soccer.compiled import compiled
from ...soccer.geometry import bearing, length, squared, wrap
from ...soccer.params import MAX_PLAYER_TYPES, PlayerType, Rules, ServerParams
from ...soccer.percepts import UNKNOWN_TYPE, ExactPlayer
from ...soccer.physics import dash_rate
from ...soccer.records import Floats

_ROUNDING = 1e-3  # metres; a step further than this from its velocity was a collision or a move
_TELLING_STEP = 0.2  # shorter ones drown in the rounding
_NOISY_ANGLE = 15.0  # a dash straight ahead can seem this far off
_STEPS_TO_JUDGE = 10
_STEPS_TO_BE_SURE = 60
_SPENDING_MEMORY = 300.0  # cycles


class Dossier:
    """The evidence on one opponent since his last change of type."""

    changes: int
    steps: int
    misfit: Annotated[Floats, MAX_PLAYER_TYPES]
    verdict: int = UNKNOWN_TYPE


class Legs:
    """An estimate for one of our players."""

    stamina: float
    capacity: float
    spending: float  # stamina a cycle, averaged over the last few hundred


@compiled
def _decay_error(kind: PlayerType, before: ExactPlayer, now: ExactPlayer) -> float:
    """A velocity is reported after decay, so over the step just taken it gives the decay."""
    return squared(now.vel - (now.pos - before.pos) * kind.player_decay)


@compiled
def _full_thrust(server: ServerParams, kind: PlayerType) -> float:
    return server.max_dash_power * kind.dash_power_rate * kind.effort_max


@compiled
def _least_thrust(server: ServerParams, before: ExactPlayer, now: ExactPlayer) -> float:
    """The acceleration that the server's noise cannot account for."""
    step = now.pos - before.pos
    noise = length(step) * server.player_rand / (1.0 - server.player_rand)
    return length(step - before.vel) - noise - _ROUNDING


@compiled
def _is_plain_step(rules: Rules, before: ExactPlayer, now: ExactPlayer) -> bool:
    for kind in range(rules.player.player_types):
        if _decay_error(rules.types[kind], before, now) < _ROUNDING**2:
            return True
    return False


@compiled
def _likeliest(rules: Rules, dossier: Dossier) -> int:
    """Of types that fit equally, the weakest: a stronger one would have shown its strength."""
    best, server = 0, rules.server
    for kind in range(1, rules.player.player_types):
        weaker = _full_thrust(server, rules.types[kind]) < _full_thrust(server, rules.types[best])
        gain = dossier.misfit[best] - dossier.misfit[kind]
        if gain > 0.0 or (gain == 0.0 and weaker):
            best = kind
    return best


@compiled
def reopen(dossier: Dossier, changes: int) -> None:
    dossier.changes, dossier.steps, dossier.verdict = changes, 0, UNKNOWN_TYPE
    for kind in range(MAX_PLAYER_TYPES):
        dossier.misfit[kind] = 0.0


@compiled
def study(dossier: Dossier, rules: Rules, before: ExactPlayer, now: ExactPlayer) -> None:
    """Weigh one step of an opponent."""
    if dossier.steps >= _STEPS_TO_BE_SURE or length(now.pos - before.pos) < _TELLING_STEP:
        return
    if not _is_plain_step(rules, before, now):
        return
    thrust = _least_thrust(rules.server, before, now)
    for kind in range(rules.player.player_types):
        beyond = max(thrust - _full_thrust(rules.server, rules.types[kind]), 0.0)
        dossier.misfit[kind] += _decay_error(rules.types[kind], before, now) + beyond**2
    dossier.steps += 1
    if dossier.steps == _STEPS_TO_JUDGE or dossier.steps == _STEPS_TO_BE_SURE:
        dossier.verdict = _likeliest(rules, dossier)


@compiled
def dash_power(
    server: ServerParams, kind: PlayerType, before: ExactPlayer, now: ExactPlayer
) -> float:
    """The power that explains a step, at full effort."""
    if _decay_error(kind, before, now) > _ROUNDING**2 or _least_thrust(server, before, now) <= 0.0:
        return 0.0
    thrust = now.pos - before.pos - before.vel
    direction = wrap(bearing(thrust) - before.body)
    rate = dash_rate(server, direction if abs(direction) > _NOISY_ANGLE else 0.0)
    return length(thrust) / (kind.dash_power_rate * kind.effort_max * rate)


@compiled
def tire(legs: Legs, server: ServerParams, kind: PlayerType, power: float) -> None:
    """One cycle of spending and recovery."""
    legs.spending += (power - legs.spending) / _SPENDING_MEMORY
    legs.stamina = max(legs.stamina - power, 0.0)
    gain = min(kind.stamina_inc_max, server.stamina_max - legs.stamina, legs.capacity)
    legs.stamina += gain
    legs.capacity -= gain


@compiled
def refresh(legs: Legs, server: ServerParams) -> None:
    legs.stamina, legs.capacity = server.stamina_max, server.stamina_capacity
