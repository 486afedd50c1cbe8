"""Shots and clearances: the kicks that are hit as hard as possible."""

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, length, polar, unit
from ...soccer.modes import Mode
from ...soccer.pitch import HALF_LENGTH, OUR_GOAL, THEIR_GOAL, on_pitch, onto_pitch
from ..skills.kick import Footing, fastest_kick
from ..skills.tackle import rolls_into
from ..trace import Reason
from ..world.beliefs import World
from .options import Kind, Option, Shortlist
from .risk import NO_CHANCE, shot_chance, survival
from .shortlist import offer, settle, start_draft
from .worth import loss_value

PLACES = 2
APART = 2.0  # metres between the targets of those that are kept
AIMS = 15  # across the goal mouth
BUILT_UP_SPEED = 0.95  # of the ball's top speed, which two kicks can be counted on to reach
CLEARANCE_CYCLES = 12


@compiled
def judge_shot(world: World, tactics: Tactics, footing: Footing, draft: Option) -> None:
    """The draft says where to aim, and how many kicks to take over it."""
    start, delay = world.ball.pos, tactics.reaction_cycles
    draft.speed = fastest_kick(world, world.ball.vel, footing.push, unit(draft.target - start))
    safety = 1.0
    if draft.kicks > 1:
        draft.speed = BUILT_UP_SPEED * world.rules.server.ball_speed_max
        delay, safety = delay - 0.3, footing.safety
    chance, draft.cycles = shot_chance(world, tactics, start, draft.target.imag, draft.speed, delay)
    if chance > NO_CHANCE:
        draft.gain = tactics.shot_value
        settle(tactics, draft, chance * safety, draft.target)


@compiled
def propose_shots(world: World, tactics: Tactics, footing: Footing, shortlist: Shortlist) -> None:
    if length(THEIR_GOAL - world.ball.pos) > tactics.shot_range:
        return
    if world.mode == Mode.INDIRECT_FREE_KICK:
        return
    first, draft = shortlist.count, shortlist.draft
    widest = world.rules.server.goal_width / 2.0 - 0.5
    for aim in range(AIMS):
        target = Vec(HALF_LENGTH, widest * (2.0 * aim / (AIMS - 1) - 1.0))
        for kicks in range(1, 3 if footing.may_touch_twice else 2):
            start_draft(draft, Kind.SHOOT, Reason.SHOOT, 0, target)
            draft.kicks = kicks
            judge_shot(world, tactics, footing, draft)
            offer(shortlist, first, PLACES, APART)


@compiled
def propose_clearances(
    world: World, tactics: Tactics, footing: Footing, shortlist: Shortlist
) -> None:
    """The ball is given up, as far from harm as can be."""
    first, draft, start = shortlist.count, shortlist.draft, world.ball.pos
    for angle in range(-120, 121, 15):
        direction = polar(1.0, angle)
        speed = fastest_kick(world, world.ball.vel, footing.push, direction)
        if speed < 0.8 or rolls_into(world, OUR_GOAL, direction * speed, 5.0):
            continue
        point, vel, cycles = start, direction * speed, 0
        while cycles < CLEARANCE_CYCLES and on_pitch(point, 0.0):
            point, vel, cycles = point + vel, vel * world.rules.server.ball_decay, cycles + 1
        start_draft(draft, Kind.CLEAR, Reason.CLEAR, 0, point)
        draft.speed, draft.cycles = speed, cycles
        draft.gain = 0.5 * loss_value(tactics, onto_pitch(point, 0.0))
        delay = tactics.reaction_cycles
        chance, lost_at = survival(
            world, tactics, start, direction * speed, min(cycles, 8), delay, NO_CHANCE
        )
        settle(tactics, draft, chance, lost_at)
        offer(shortlist, first, 1, 0.0)
