"""Scoring a candidate, and keeping the best few of each kind."""

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec
from ...soccer.pitch import HALF_LENGTH
from ..world.beliefs import World
from .options import SHORTLIST_LIMIT, Option, Shortlist
from .risk import NO_CHANCE
from .worth import free_run, loss_value, possession_value

HOPELESS = -9.0  # the score of a candidate that cannot be played


@compiled
def start_draft(draft: Option, kind: int, reason: int, receiver: int, target: Vec) -> None:
    draft.kind, draft.reason, draft.receiver, draft.target = kind, reason, receiver, target
    draft.running, draft.kicks, draft.cycles, draft.speed = False, 1, 1, 0.0
    draft.chance = draft.free_run = draft.gain = draft.loss = 0.0
    draft.score = HOPELESS


@compiled
def value_outcome(world: World, tactics: Tactics, draft: Option) -> None:
    """What it is worth to have the ball at the draft's target, when it gets there."""
    draft.free_run = free_run(world, draft.target, draft.cycles - 1.0)
    patience = 1.0 - tactics.impatience * (draft.cycles + draft.kicks)
    draft.gain = possession_value(tactics, draft.target, draft.free_run) * patience


@compiled
def settle(tactics: Tactics, draft: Option, chance: float, lost_at: Vec) -> None:
    draft.chance, draft.loss = chance, loss_value(tactics, lost_at)
    draft.score = chance * draft.gain + (1.0 - chance) * draft.loss


@compiled
def score_to_beat(shortlist: Shortlist, first: int, places: int) -> float:
    """For a place among the options from index `first` on."""
    if shortlist.count - first < places:
        return HOPELESS
    return shortlist.options[shortlist.count - 1].score


@compiled
def chance_needed(world: World, draft: Option, to_beat: float) -> float:
    """With less, a valued draft cannot beat that score even if losing the ball costs nothing."""
    if to_beat <= 0.0 or world.ball.pos.real > HALF_LENGTH:  # out there a loss can be a gain
        return NO_CHANCE
    return max(NO_CHANCE, 0.999 * to_beat / draft.gain)


@compiled
def offer(shortlist: Shortlist, first: int, places: int, apart: float) -> None:
    """Rank the draft among the `places` options from `first` on. Of two for one receiver whose
    targets are under `apart` metres from each other, only the better stays."""
    draft, options = shortlist.draft, shortlist.options
    if draft.score <= score_to_beat(shortlist, first, places):
        return
    vacancy = min(shortlist.count, first + places - 1, SHORTLIST_LIMIT - 1)
    for i in range(first, shortlist.count):
        if options[i].receiver == draft.receiver and abs(options[i].target - draft.target) < apart:
            if options[i].score >= draft.score:
                return
            vacancy = i
            break
    shortlist.count = max(shortlist.count, vacancy + 1)
    while vacancy > first and options[vacancy - 1].score < draft.score:
        options[vacancy] = options[vacancy - 1]
        vacancy -= 1
    options[vacancy] = draft
