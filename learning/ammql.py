"""Adaptive mediation-based modular Q-learning (Kwon and Kim). Equations are the paper's."""

from typing import Annotated

from ..config.presets import Preset
from ..soccer.chance import Dice, happens, uniform
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, clamp
from ..soccer.pitch import HALF_LENGTH
from ..soccer.records import Floats, Ints, Singles

COLUMNS, ROWS = 16, 11
CELLS = COLUMNS * ROWS
UNKNOWN_STATE = CELLS  # the player that a module describes has not been seen
MODULES = 6
ROLES = 7
MAX_CANDIDATES = 25
MAX_VISITS = 20_000  # so that a rate of 1/visits never quite stops adapting
WEIGHT_FLOOR = 0.01
MEDIATOR_SCALE = 0.01  # of the reward, which would otherwise swamp weights that sum to 1


class Tables:
    q: Annotated[Singles, MODULES, CELLS, CELLS + 1]  # by module, action and state
    visits: Annotated[Singles, MODULES, CELLS, CELLS + 1]
    weights: Annotated[Floats, ROLES, MODULES]  # the mediator's, one set for each role


class Candidates:
    """The actions on offer, the preferred one first. A module's state may differ between them."""

    count: int
    actions: Annotated[Ints, MAX_CANDIDATES]
    states: Annotated[Ints, MAX_CANDIDATES, MODULES]
    destinations: Annotated[list[Vec], MAX_CANDIDATES]
    values: Annotated[Floats, MAX_CANDIDATES]  # equation 3's sum


class Choice:
    """What learning needs to remember of a decision."""

    role: int
    action: int
    states: Annotated[Ints, MODULES]
    ratios: Annotated[Floats, MODULES]  # taken when choosing: afterwards Q holds the reward itself


@compiled
def _q(tables: Tables, candidates: Candidates, index: int, module: int) -> float:
    return float(tables.q[module, candidates.actions[index], candidates.states[index, module]])


@compiled
def _q_ratio(
    tables: Tables, preset: Preset, candidates: Candidates, chosen: int, module: int
) -> float:
    """Equation 4, which is a share only if no Q is negative: hence the shift."""
    total, lowest = 0.0, 1e30
    for i in range(candidates.count):
        total += _q(tables, candidates, i, module)
        lowest = min(lowest, _q(tables, candidates, i, module))
    shift = 1e-6 - lowest if preset.repaired_mediator else 0.0
    total += shift * candidates.count
    return (_q(tables, candidates, chosen, module) + shift) / total if total != 0.0 else 0.0


@compiled
def choose(
    tables: Tables, preset: Preset, candidates: Candidates, role: int, dice: Dice, choice: Choice
) -> int:
    """Equation 3, epsilon-greedy, with ties going to the first candidate."""
    chosen = 0
    for i in range(candidates.count):
        candidates.values[i] = 0.0
        for module in range(MODULES):
            candidates.values[i] += tables.weights[role, module] * _q(tables, candidates, i, module)
        if candidates.values[i] > candidates.values[chosen]:
            chosen = i
    if happens(dice, preset.exploration):
        chosen = int(uniform(dice, 0.0, candidates.count))
    choice.role, choice.action = role, candidates.actions[chosen]
    for module in range(MODULES):
        choice.states[module] = candidates.states[chosen, module]
        choice.ratios[module] = _q_ratio(tables, preset, candidates, chosen, module)
    return chosen


@compiled
def _mediate(tables: Tables, preset: Preset, choice: Choice, reward: float) -> None:
    """Equations 5 and 6."""
    weights, total = tables.weights[choice.role], 0.0
    step = preset.mediator_rate * reward * (MEDIATOR_SCALE if preset.repaired_mediator else 1.0)
    for module in range(MODULES):
        weights[module] += step * choice.ratios[module]
        if preset.repaired_mediator:
            weights[module] = max(weights[module], WEIGHT_FLOOR)
        total += weights[module]
    for module in range(MODULES):
        weights[module] = weights[module] / total if total != 0.0 else 1.0 / MODULES


@compiled
def learn(
    tables: Tables, preset: Preset, choice: Choice, reward: float, following: Candidates
) -> None:
    """Equation 1 in each module, then the mediator. No candidates follow a terminal state."""
    for module in range(MODULES):
        future = _q(tables, following, 0, module) if following.count else 0.0
        for i in range(1, following.count):
            future = max(future, _q(tables, following, i, module))
        entry = module, choice.action, choice.states[module]
        tables.visits[entry] += 1.0
        rate = preset.q_rate if preset.q_rate > 0.0 else 1.0 / tables.visits[entry]
        tables.q[entry] += rate * (reward + preset.discount * future - tables.q[entry])
    _mediate(tables, preset, choice, reward)


@compiled
def reward_out_of_play(preset: Preset, worth: float, cycles: int) -> float:
    """Equation 7-1: the way that the ball went out counts for less the longer it took."""
    return worth / (1.0 + (preset.phi - 1.0) * min(cycles / preset.window, 1.0))


@compiled
def reward_in_play(preset: Preset, start_x: float, mean_x: float) -> float:
    """Equation 7-2: the share of the way to either goal that the ball has moved."""
    start_x = clamp(start_x, -HALF_LENGTH, HALF_LENGTH)
    room = HALF_LENGTH - start_x if mean_x > start_x else HALF_LENGTH + start_x
    return preset.phi * clamp((mean_x - start_x) / max(room, 1.0), -1.0, 1.0)
