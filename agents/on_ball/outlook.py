"""What an option is really worth, as fitted to trials in self-play: a weighted sum of its terms."""

import math

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, length
from ...soccer.records import Floats
from ..world.beliefs import World
from ..world.questions import is_known
from .options import TERMS, Option, Shortlist, Term
from .prospects import survey

SMALLEST_STAKE = 0.01  # goals
CLOSE = 3.0  # metres
CONTENTION = 0.3  # of the stake: options that score further below the best are seldom tried


@compiled
def top_scorer(shortlist: Shortlist) -> Option:
    top = 0
    for i in range(shortlist.count):
        if shortlist.options[i].score > shortlist.options[top].score:
            top = i
    return shortlist.options[top]


@compiled
def stake(top: Option) -> float:
    """What hangs on a decision, in goals."""
    return abs(top.gain) + abs(top.loss) + SMALLEST_STAKE


@compiled
def _crowding(world: World, point: Vec) -> float:
    """From 1 at an opponent's feet to 0 far from any."""
    nearest = math.inf
    for opponent in world.opponents:
        if is_known(opponent):
            nearest = min(nearest, length(opponent.pos - point))
    return math.exp(-nearest / CLOSE)


@compiled
def _note_terms(world: World, option: Option, top: Option, pressure: float, terms: Floats) -> None:
    """Each is in goals, and scaled so that a weight of 1 would be a large one."""
    chance, target, staked = option.chance, option.target, stake(top)
    success, swing = chance * option.gain, abs(option.gain) + abs(option.loss)
    holder = world.mates[(option.receiver or world.me.number) - 1]
    terms[Term.SCORE.value] = option.score
    terms[Term.STAKE.value] = staked
    terms[Term.SUCCESS.value] = success
    terms[Term.RISK.value] = (1.0 - chance) * swing
    terms[Term.DOUBT.value] = chance * (1.0 - chance) * swing
    terms[Term.OPENING.value] = chance * option.opening
    terms[Term.SUPPORT.value] = chance * option.support
    terms[Term.DURATION.value] = success * option.cycles / 10.0
    terms[Term.RUNNING.value] = success if option.running else 0.0
    terms[Term.FREE_RUN.value] = success * option.free_run / 10.0
    terms[Term.THROUGH.value] = success if target.real > world.offside_line else 0.0
    terms[Term.CROWDING.value] = staked * chance * _crowding(world, target)
    terms[Term.PRESSURE.value] = staked * pressure
    terms[Term.STALENESS.value] = staked * holder.age / 4.0 if option.receiver else 0.0
    terms[Term.LEAD.value] = staked * length(target - holder.pos) / 10.0
    terms[Term.ADVANCE.value] = staked * chance * (target.real - world.ball.pos.real) / 10.0
    terms[Term.SPEED.value] = staked * option.speed
    terms[Term.UNTRIED.value] = max(0.0, top.score - option.score - CONTENTION * staked)
    terms[Term.SEQUEL.value] = 0.0  # the planner's to fill in


@compiled
def weighted_sum(terms: Floats, weights: Floats) -> float:
    total = 0.0
    for term in range(TERMS):
        total += terms[term] * weights[term]
    return total


@compiled
def foresee(world: World, tactics: Tactics, weights: Floats, shortlist: Shortlist) -> None:
    """Set each option's terms and `outlook`. `weights` has a row for each kind."""
    survey(world, tactics, shortlist)
    top, pressure = top_scorer(shortlist), _crowding(world, world.ball.pos)
    for i in range(shortlist.count):
        option = shortlist.options[i]
        _note_terms(world, option, top, pressure, shortlist.terms[i])
        option.outlook = weighted_sum(shortlist.terms[i], weights[option.kind])
