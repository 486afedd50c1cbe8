"""Draws up the shortlist: the running plan first, then the best few of each kind."""

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, length, polar, unit
from ...soccer.modes import Mode
from ...soccer.pitch import on_pitch
from ..mind import Mind
from ..skills.kick import MAX_TOUCHES, Footing, best_touch, exposure, fastest_kick, hardest_push
from ..trace import Reason
from ..world.questions import from_body
from .dribbles import judge_running_dribble, propose_dribbles
from .options import Kind
from .passes import judge_pass, propose_passes
from .shortlist import HOPELESS, offer, settle, start_draft, value_outcome
from .shots import judge_shot, propose_clearances, propose_shots
from .worth import way_forward

DITHERING = 0.025  # share of worth that each further cycle of keeping the ball loses


@compiled
def _carry_on(mind: Mind, tactics: Tactics, footing: Footing) -> None:
    world, plan, draft = mind.world, mind.plan, mind.shortlist.draft
    old = plan.option
    if plan.cycle != world.cycle - 1:
        return
    start_draft(draft, old.kind, old.reason, old.receiver, old.target)
    if old.kind == Kind.DRIBBLE:
        draft.cycles = old.cycles - 1
        on_course = length(world.race.path[draft.cycles] - old.target) < 0.4 + 0.05 * draft.cycles
        if on_course:
            judge_running_dribble(world, tactics, draft)
    elif plan.released or plan.touches >= MAX_TOUCHES:
        return
    elif old.kind == Kind.PASS:
        draft.speed = old.speed
        judge_pass(world, tactics, footing, draft, HOPELESS)
    elif old.kind == Kind.SHOOT:
        now = fastest_kick(world, world.ball.vel, footing.push, unit(old.target - world.ball.pos))
        draft.kicks = 2 if now < 0.9 * old.speed and plan.touches < MAX_TOUCHES - 1 else 1
        judge_shot(world, tactics, footing, draft)
    draft.running = True
    if draft.score > HOPELESS:
        draft.score += tactics.commitment * draft.chance * draft.gain
    offer(mind.shortlist, 0, 1, 0.0)


@compiled
def _propose_keeping(mind: Mind, tactics: Tactics, reason: int, point: Vec, risk: float) -> None:
    shortlist, draft = mind.shortlist, mind.shortlist.draft
    start_draft(draft, Kind.KEEP, reason, 0, mind.world.me.pos)
    draft.cycles = 3  # keeping the ball only puts off a choice, while opponents close in
    value_outcome(mind.world, tactics, draft)
    draft.target = point
    if reason == Reason.TURN_WITH_BALL:
        draft.kicks, draft.gain = 0, draft.gain * (1.0 + 3.0 * tactics.impatience)
    draft.gain *= max(0.0, 1.0 - DITHERING * mind.plan.held)
    settle(tactics, draft, 1.0 - risk, point)
    offer(shortlist, shortlist.count, 1, 0.0)


@compiled
def _can_turn_with_ball(mind: Mind) -> bool:
    world = mind.world
    me, point = world.me, world.race.path[1]
    facing_forward = along(polar(1.0, me.body), way_forward(me.pos)).real > 0.8
    stays = 0.45 < length(point - me.pos - me.vel) < me.reach - 0.15
    return stays and not facing_forward and on_pitch(point, 0.2)


@compiled
def propose(mind: Mind, tactics: Tactics) -> None:
    world, shortlist = mind.world, mind.shortlist
    shortlist.fresh, shortlist.count, shortlist.chosen = True, 0, 0
    open_play = world.mode == Mode.PLAY_ON
    penalty = world.mode in (Mode.PENALTY_READY, Mode.PENALTY_TAKEN)
    may_touch_twice = open_play or (penalty and world.rules.server.pen_allow_mult_kicks)
    may_keep = may_touch_twice and not (world.me.goalie and open_play)
    shelter, _, risk = best_touch(world, world.ball.pos, 0.0, 1)
    # An opponent who can kick the ball right now will spoil any soft touch.
    safety = (1.0 - risk) * (0.4 if world.race.opponent_cycles == 0 else 1.0)
    push = hardest_push(world, from_body(world, world.ball.pos))
    footing = Footing(push, safety, may_touch_twice)

    _carry_on(mind, tactics, footing)
    propose_shots(world, tactics, footing, shortlist)
    if not penalty:
        propose_passes(world, tactics, footing, shortlist)
    if may_keep:
        propose_dribbles(world, tactics, footing, shortlist)
        _propose_keeping(mind, tactics, Reason.HOLD, shelter, 1.0 - safety)
        if _can_turn_with_ball(mind) and world.race.opponent_cycles > 0:
            point = world.race.path[1]
            _propose_keeping(mind, tactics, Reason.TURN_WITH_BALL, point, exposure(world, point))
    if not penalty and (safety < 0.9 or not may_keep):
        propose_clearances(world, tactics, footing, shortlist)
    if shortlist.count == 0:
        _propose_keeping(mind, tactics, Reason.HOLD, shelter, risk)
    for i in range(shortlist.count):
        shortlist.options[i].value = shortlist.options[i].score
