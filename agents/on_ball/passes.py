"""Passes to a teammate's feet, into its stride, and through the line."""

import numpy as np

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, length, scaled, unit
from ...soccer.modes import Mode
from ...soccer.physics import travel
from ...soccer.pitch import TEAM_SIZE, in_our_penalty_area, on_pitch
from ..skills.kick import FAST_ENOUGH, Footing, fastest_kick
from ..trace import Reason
from ..world.beliefs import Player, World
from ..world.questions import offside_applies
from ..world.race import cycles_to_run, has_a_chance, shortfall
from .options import Kind, Option, Shortlist
from .risk import logistic, survival
from .shortlist import chance_needed, offer, score_to_beat, settle, start_draft, value_outcome

PLACES = 6
LONGEST_FLIGHT = 30  # cycles
STALE_RECEIVER = 8  # cycles
APART = 6.0  # metres between the targets of two passes that are kept for one receiver
SOFTEST = 0.65  # of the wanted speed, for a first-time pass still to be worth judging


def _fan(distance: float, *angles: float) -> list[complex]:
    return [distance * np.exp(1j * np.radians(angle)) for angle in angles]


# Where to aim, from the receiver.
LEADS = np.array(
    [
        0j,
        *_fan(2.5, 0, 60, -60, 120, -120, 180),
        *_fan(5.5, 0, 40, -40, 85, -85),
        *_fan(9.0, 0, 25, -25, 55, -55),
        *_fan(14.0, 0, 18, -18, 40, -40),
        *_fan(20.0, 0, 15, -15, 32, -32),
    ]
)


@compiled
def onside_chance(world: World, mate: Player, line: float) -> float:
    if not offside_applies(world) or mate.pos.real < line - 4.0:
        return 1.0
    return logistic((line + 0.1 - mate.pos.real) / (0.15 + 0.15 * mate.error))


@compiled
def is_available(world: World, index: int) -> bool:
    mate = world.mates[index]
    fit = not mate.lost and not mate.goalie and mate.age <= STALE_RECEIVER and mate.frozen < 3
    return fit and index != world.me.number - 1


@compiled
def pass_speed(world: World, tactics: Tactics, mate: Player, start: Vec, target: Vec) -> float:
    """As hard as still lets the receiver get there, and control the ball."""
    server, distance = world.rules.server, length(target - start)
    arriving = tactics.arrival_speed + distance * (1.0 - server.ball_decay)
    speed = min(arriving, server.ball_speed_max)
    running = cycles_to_run(mate, target)
    if running > 0.0:
        running += 1.0 + tactics.receiver_margin + 0.3 * mate.error
        speed = min(speed, distance / travel(server.ball_decay, int(running) + 1))
    return speed


@compiled
def reception(
    world: World, tactics: Tactics, mate: Player, start: Vec, vel: Vec
) -> tuple[int, Vec]:
    """When and where the receiver, who hears the call a cycle later, has the ball; 0 if never."""
    margin, point = tactics.receiver_margin + 0.2 * mate.error, start
    for cycle in range(1, LONGEST_FLIGHT):
        point, vel = point + vel, scaled(vel, world.rules.server.ball_decay)
        in_range = cycle > 1 and has_a_chance(mate, point, cycle, -margin)
        if in_range and shortfall(mate, point, cycle, 1.0) < -margin:
            return cycle, point
    return 0, point


@compiled
def judge_pass(
    world: World, tactics: Tactics, footing: Footing, draft: Option, to_beat: float
) -> None:
    """Work out the pass that the draft aims at its target with its speed."""
    mate, start = world.mates[draft.receiver - 1], world.ball.pos
    direction = unit(draft.target - start)
    draft.cycles, draft.target = reception(world, tactics, mate, start, direction * draft.speed)
    if draft.cycles == 0 or not on_pitch(draft.target, 0.8 + 0.06 * draft.cycles):
        return
    if world.mode == Mode.GOAL_KICK and in_our_penalty_area(draft.target, -1.5):
        return
    at_once = (
        fastest_kick(world, world.ball.vel, footing.push, direction) >= FAST_ENOUGH * draft.speed
    )
    draft.kicks = 1 if at_once else 2
    value_outcome(world, tactics, draft)
    if draft.gain <= to_beat:
        return
    delay = tactics.reaction_cycles - 0.4 * (draft.kicks - 1)
    vel, needed = direction * draft.speed, chance_needed(world, draft, to_beat)
    chance, lost_at = survival(world, tactics, start, vel, draft.cycles, delay, needed)
    chance *= onside_chance(world, mate, world.offside_line) * (1.0 - 0.012 * mate.age)
    settle(tactics, draft, chance if at_once else chance * footing.safety, lost_at)
    behind_line = draft.target.real > world.offside_line + 1.0
    draft.reason = Reason.THROUGH_PASS if behind_line else Reason.PASS


@compiled
def propose_passes(world: World, tactics: Tactics, footing: Footing, shortlist: Shortlist) -> None:
    first, draft, start = shortlist.count, shortlist.draft, world.ball.pos
    for i in range(TEAM_SIZE):
        mate = world.mates[i]
        if not is_available(world, i) or onside_chance(world, mate, world.offside_line) < 0.2:
            continue
        # Only those near the offside line are sent far.
        near_line = mate.pos.real > world.offside_line - 12.0
        longest_lead = tactics.longest_lead if near_line else min(tactics.longest_lead, 6.0)
        for lead in LEADS:
            target = mate.pos + mate.vel + lead
            if length(lead) > longest_lead or not on_pitch(target, 1.0):
                continue
            if not 3.0 < length(target - start) < tactics.longest_pass:
                continue
            wanted = pass_speed(world, tactics, mate, start, target)
            at_once = fastest_kick(world, world.ball.vel, footing.push, unit(target - start))
            for speed in (min(wanted, at_once), wanted):
                if speed > SOFTEST * wanted and (speed <= at_once or world.mode == Mode.PLAY_ON):
                    start_draft(draft, Kind.PASS, Reason.PASS, i + 1, target)
                    draft.speed = speed
                    to_beat = score_to_beat(shortlist, first, PLACES)
                    judge_pass(world, tactics, footing, draft, to_beat)
                    offer(shortlist, first, PLACES, APART)
                if at_once >= FAST_ENOUGH * wanted:
                    break
