"""Self-play in which holders sometimes try another option by lot, to learn what it is worth."""

import math
from typing import Annotated, cast

import numpy as np

from ...agents.mind import Mind, Playbook, Stage
from ...agents.on_ball.options import KINDS, TERMS, Shortlist
from ...agents.on_ball.outlook import stake, top_scorer
from ...agents.on_ball.planner import choose_by_planning, top_value
from ...agents.team import Team
from ...matches.builtin import BuiltinMatch, Match, play_cycles
from ...soccer.chance import happens, uniform
from ...soccer.compiled import address_of, compiled
from ...soccer.geometry import Vec
from ...soccer.modes import Mode
from ...soccer.records import Singles, new, new_rows
from ..trees.demonstrations import MAX_DECISIONS

TRIAL_SHARE = 0.35  # of decisions in open play
TEMPERATURE = 0.07  # as a share of the stake


class Trial:
    """One decision on the ball."""

    cycle: int
    side: int
    lead: int  # the left team's, in goals
    open_play: bool
    ball: Vec
    stake: float
    best: Annotated[Singles, TERMS]  # the terms of the option that the planner prefers
    surprise: Annotated[Singles, KINDS, TERMS]  # the chosen option's terms, less those expected


Trials = np.ndarray


@compiled
def _lots(shortlist: Shortlist, index: int, best: int, staked: float) -> float:
    gap = shortlist.options[index].value - shortlist.options[best].value
    return math.exp(gap / (TEMPERATURE * staked))


@compiled
def _all_lots(shortlist: Shortlist, best: int, staked: float) -> float:
    total = 0.0
    for i in range(shortlist.count):
        total += _lots(shortlist, i, best, staked)
    return total


@compiled
def choose_by_lot(mind: Mind, playbook: Playbook) -> None:
    choose_by_planning(mind, playbook)
    shortlist, best = mind.shortlist, mind.shortlist.chosen
    if mind.world.mode == Mode.PLAY_ON and happens(mind.dice, TRIAL_SHARE):
        staked = stake(top_scorer(shortlist))
        drawn = uniform(mind.dice, 0.0, _all_lots(shortlist, best, staked))
        for i in range(shortlist.count):
            drawn -= _lots(shortlist, i, best, staked)
            if drawn < 0.0:
                shortlist.chosen = i
                break


@compiled
def note_trial(mind: Mind, trial: Trial) -> None:
    shortlist, world, best = mind.shortlist, mind.world, top_value(mind.shortlist)
    trial.side, trial.ball, trial.open_play = world.side, world.ball.pos, world.mode == Mode.PLAY_ON
    trial.stake = staked = stake(top_scorer(shortlist))
    lots = _all_lots(shortlist, best, staked)
    share = TRIAL_SHARE if trial.open_play else 0.0
    for term in range(TERMS):
        trial.best[term] = shortlist.terms[best, term]
    for i in range(shortlist.count):
        by_lot = share * _lots(shortlist, i, best, staked) / lots
        odds = by_lot + (1.0 - share if i == best else 0.0)
        luck = (1.0 if i == shortlist.chosen else 0.0) - odds
        for term in range(TERMS):
            trial.surprise[shortlist.options[i].kind, term] += luck * shortlist.terms[i, term]


@compiled
def _watch(match: Match, playbook: Playbook, trials: list[Trial]) -> int:
    count, goals, lead = 0, match.game.calls.goals, 0
    while play_cycles(match, playbook, playbook, 1):
        for mind in match.minds:
            if mind.shortlist.fresh and count < len(trials):
                trials[count].cycle, trials[count].lead = match.game.cycle, lead
                note_trial(mind, trials[count])
                count += 1
        lead = goals[0] - goals[1]  # only now, so that a kick comes before the goal that it scores
    return count


def play_trials(team: Team, seed: int) -> Trials:
    team = team.with_model(team.model)  # a copy, since others are playing with this one
    team.playbook.stages[Stage.CHOOSE] = address_of(choose_by_lot, new(Mind), team.playbook)
    trials = new_rows(Trial, MAX_DECISIONS)
    count = _watch(BuiltinMatch(team, team, seed).state, team.playbook, cast(list[Trial], trials))
    return cast(Trials, trials)[:count].copy()
