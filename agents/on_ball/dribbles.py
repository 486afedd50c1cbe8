"""Dribbles, from a touch that stays at the feet to a long knock into space."""

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, length, polar, unit
from ...soccer.physics import travel
from ...soccer.pitch import on_pitch
from ..skills.intercept import running_range
from ..skills.kick import Footing, exposure
from ..skills.run import coast, sprint_power, tiring_stamina
from ..trace import Reason
from ..world.beliefs import World
from .options import Kind, Option, Shortlist
from .risk import survival
from .shortlist import chance_needed, offer, score_to_beat, settle, start_draft, value_outcome

PLACES = 4
APART = 2.0  # metres between the targets of those that are kept
ANGLES = (0.0, 20.0, -20.0, 45.0, -45.0, 70.0, -70.0, 100.0, -100.0, 140.0, -140.0, 180.0)
DURATIONS = (3, 5, 8, 13)  # cycles from the touch to the next one
AHEAD = 0.55  # metres in front at which the ball should be met
OVERDRAFT = 3.0  # full dashes that a dribble may owe, since stamina comes in on the way


@compiled
def _judge(world: World, tactics: Tactics, draft: Option, vel: Vec, to_beat: float) -> None:
    start = world.ball.pos
    draft.speed = length(vel)
    if not on_pitch(draft.target, 0.7 + 0.08 * draft.cycles):
        return
    value_outcome(world, tactics, draft)
    if draft.gain > to_beat:
        delay, needed = tactics.dribble_reaction_cycles, chance_needed(world, draft, to_beat)
        chance, lost_at = survival(world, tactics, start, vel, draft.cycles, delay, needed)
        settle(tactics, draft, min(chance, 1.0 - exposure(world, start + vel)), lost_at)


@compiled
def _bumps(world: World, vel: Vec) -> bool:
    """Whether the ball would hit the dribbler in the very next cycle."""
    me = world.me
    clear = me.kind.player_size + world.rules.server.ball_size + 0.08
    return length(world.ball.pos + vel - me.pos - me.vel) < clear


@compiled
def judge_running_dribble(world: World, tactics: Tactics, draft: Option) -> None:
    """The ball is on its way, and the player runs on beside it without a touch."""
    if 1 <= draft.cycles < len(world.race.path):
        draft.kicks, draft.target = 0, world.race.path[draft.cycles]
        _judge(world, tactics, draft, world.ball.vel, -1.0)


@compiled
def propose_dribbles(
    world: World, tactics: Tactics, footing: Footing, shortlist: Shortlist
) -> None:
    first, draft, me, ball = shortlist.count, shortlist.draft, world.me, world.ball
    server = world.rules.server
    power, decay = sprint_power(world, tactics), server.ball_decay
    budget = me.stamina - tiring_stamina(world) + OVERDRAFT * server.max_dash_power
    for angle in ANGLES:
        direction = polar(1.0, me.body + angle)
        for cycles in DURATIONS:
            run = running_range(world, abs(angle), cycles - 1, power)
            if run < 0.5 or (cycles - 1) * power > budget or cycles > tactics.longest_dribble:
                continue
            target = me.pos + me.vel * coast(world, cycles) + direction * (0.93 * run + AHEAD)
            vel = (target - ball.pos) * (1.0 / travel(decay, cycles))
            if _bumps(world, vel):  # so knock it past on the side where it already lies
                side = unit(ball.pos + vel - me.pos - me.vel) * direction.conjugate()
                target += direction * (0.6j if side.imag > 0.0 else -0.6j)
                vel = (target - ball.pos) * (1.0 / travel(decay, cycles))
            if length(vel - ball.vel) > footing.push or _bumps(world, vel):
                continue
            start_draft(draft, Kind.DRIBBLE, Reason.DRIBBLE, 0, target)
            draft.cycles = cycles
            _judge(world, tactics, draft, vel, score_to_beat(shortlist, first, PLACES))
            offer(shortlist, first, PLACES, APART)
