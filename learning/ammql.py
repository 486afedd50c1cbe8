"""Adaptive mediation-based modular Q-learning (Kwon and Kim). Equations are the paper's.

A module is a Q-table over some of the environment's elements. AMMQL has one for each element,
and so has MQL, whose mediator stands still. Monolithic Q-learning has one module over them all,
and AMQL's modules change as it is trained.
"""

from typing import Annotated

from ..config.presets import Preset
from ..soccer.chance import Dice, happens, uniform
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec, clamp
from ..soccer.pitch import HALF_LENGTH
from ..soccer.records import Floats, Ints
from .q_table import Lessons, Stored, call_up, key_of, q_value, update_q

MAX_ELEMENTS = 10  # and as many modules
ROLES = 7
MAX_CANDIDATES = 25
WEIGHT_FLOOR = 0.01
MEDIATOR_SCALE = 0.01  # of the reward, which would otherwise swamp weights that sum to 1
SHARE_OF_SURPRISE = 1 / 3  # that one module makes up for; several usually see the same cause


class Tables:
    """One player's learner."""

    count: int
    modules: Annotated[Ints, MAX_ELEMENTS]  # a bit for each element that the module sees
    weights: Annotated[Floats, ROLES, MAX_ELEMENTS]  # the mediator's, one set for each role
    lessons: Lessons
    # Tallies of this match, for training.
    fitness: Annotated[Floats, MAX_ELEMENTS]  # AMQL's
    decisions: int
    surprise: float  # summed over them, without its sign


class Candidates:
    """The actions on offer, the preferred one first. An element's state may differ between them."""

    count: int
    actions: Annotated[Ints, MAX_CANDIDATES]
    states: Annotated[Ints, MAX_CANDIDATES, MAX_ELEMENTS]
    destinations: Annotated[list[Vec], MAX_CANDIDATES]
    keys: Annotated[Ints, MAX_CANDIDATES, MAX_ELEMENTS]  # by module
    q: Annotated[Floats, MAX_CANDIDATES, MAX_ELEMENTS]
    values: Annotated[Floats, MAX_CANDIDATES]  # equation 3's sum


class Choice:
    """What learning needs to remember of a decision."""

    role: int
    index: int
    value: float
    keys: Annotated[Ints, MAX_ELEMENTS]
    ratios: Annotated[Floats, MAX_ELEMENTS]  # taken when choosing: later Q holds the reward itself
    backed: Annotated[Ints, MAX_ELEMENTS]  # 1 if it was that module's own favourite


@compiled
def appraise(stored: Stored, tables: Tables, candidates: Candidates, role: int) -> None:
    """Look up each module's Q for each candidate, and weigh them by equation 3."""
    for i in range(candidates.count):
        for module in range(tables.count):
            key = key_of(tables.modules[module], candidates.actions[i], candidates.states[i])
            candidates.keys[i, module] = key
            call_up(tables.lessons, key)
    for i in range(candidates.count):
        candidates.values[i] = 0.0
        for module in range(tables.count):
            q = q_value(stored, tables.lessons, candidates.keys[i, module])
            candidates.q[i, module] = q
            candidates.values[i] += tables.weights[role, module] * q


@compiled
def _spread(candidates: Candidates, module: int) -> tuple[float, float, float]:
    """The least, the greatest and the sum of a module's Q over the candidates."""
    least = most = total = candidates.q[0, module]
    for i in range(1, candidates.count):
        q = candidates.q[i, module]
        least, most, total = min(least, q), max(most, q), total + q
    return least, most, total


@compiled
def _remember(tables: Tables, preset: Preset, candidates: Candidates, choice: Choice) -> None:
    choice.value = candidates.values[choice.index]
    for module in range(tables.count):
        q = candidates.q[choice.index, module]
        least, most, total = _spread(candidates, module)
        # Equation 4 is a share only if no Q is negative: hence the shift.
        shift = 1e-6 - least if preset.repaired_mediator else 0.0
        total += shift * candidates.count
        choice.ratios[module] = (q + shift) / total if total != 0.0 else 0.0
        choice.keys[module] = candidates.keys[choice.index, module]
        choice.backed[module] = q == most and most > least


@compiled
def choose(
    tables: Tables, preset: Preset, candidates: Candidates, role: int, dice: Dice, choice: Choice
) -> int:
    """Among appraised candidates: epsilon-greedy, with ties going to the first."""
    chosen = 0
    for i in range(candidates.count):
        if candidates.values[i] > candidates.values[chosen]:
            chosen = i
    if happens(dice, preset.exploration):
        chosen = int(uniform(dice, 0.0, candidates.count))
    choice.role, choice.index = role, chosen
    _remember(tables, preset, candidates, choice)
    return chosen


@compiled
def _mediate(tables: Tables, preset: Preset, choice: Choice, reward: float) -> None:
    """Equations 5 and 6."""
    if preset.mediator_rate == 0.0:
        return
    weights, total = tables.weights[choice.role], 0.0
    step = preset.mediator_rate * reward * (MEDIATOR_SCALE if preset.repaired_mediator else 1.0)
    for module in range(tables.count):
        weights[module] += step * choice.ratios[module]
        if preset.repaired_mediator:
            weights[module] = max(weights[module], WEIGHT_FLOOR)
        total += weights[module]
    for module in range(tables.count):
        weights[module] = weights[module] / total if total != 0.0 else 1.0 / tables.count


@compiled
def _tally(tables: Tables, choice: Choice, reward: float, surprise: float) -> None:
    tables.decisions += 1
    tables.surprise += abs(surprise)
    for module in range(tables.count):
        tables.fitness[module] += max(reward, 0.0) * choice.backed[module]


@compiled
def learn(
    stored: Stored,
    tables: Tables,
    preset: Preset,
    choice: Choice,
    reward: float,
    following: Candidates,
) -> None:
    """The paper's way: equation 1 in each module by itself, then the mediator. `following` are
    the next decision's appraised candidates, and there are none after a terminal state."""
    expected = 0.0
    for module in range(tables.count):
        target = reward + (
            preset.discount * _spread(following, module)[1] if following.count else 0
        )
        update_q(stored, tables.lessons, choice.keys[module], target, preset.q_rate)
        expected += target / tables.count
    _tally(tables, choice, reward, expected - choice.value)
    _mediate(tables, preset, choice, reward)


@compiled
def learn_advantage(
    stored: Stored,
    tables: Tables,
    preset: Preset,
    choice: Choice,
    candidates: Candidates,
    rival: int,
    advantage: float,
) -> None:
    """From how much better the choice turned out than a rival among the same candidates.

    The modules learn what their mediated sum did not expect, so that two which see the same cause
    do not count it twice.
    """
    surprise = advantage - (choice.value - candidates.values[rival])
    step = surprise * tables.count * SHARE_OF_SURPRISE
    for module in range(tables.count):
        if choice.keys[module] != candidates.keys[rival, module]:
            for i, sign in ((choice.index, 1.0), (rival, -1.0)):
                target = candidates.q[i, module] + sign * step
                update_q(stored, tables.lessons, candidates.keys[i, module], target, preset.q_rate)
    _tally(tables, choice, advantage, surprise)
    _mediate(tables, preset, choice, surprise)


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
