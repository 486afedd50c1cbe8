"""On the ball: the skills propose, a learner chooses, and the skills carry the choice out."""

from ...soccer.compiled import compiled
from ...soccer.geometry import unit
from ..mind import Mind, Playbook, Stage, run_stage
from ..skills.intercept import meet_ball
from ..skills.kick import MAX_TOUCHES, kick_at_velocity, kick_toward
from ..skills.run import sprint_power, turn_to
from ..trace import Reason, conclude, weigh
from .options import Kind
from .propose import propose
from .worth import way_forward


@compiled
def _carry_out(mind: Mind, playbook: Playbook) -> None:
    world, command, plan = mind.world, mind.command, mind.plan
    option, ball, me = plan.option, world.ball, world.me
    plan.released = False
    if option.reason == Reason.TURN_WITH_BALL:
        turn_to(world, command, me.pos + way_forward(me.pos) * 20.0)
    elif option.kind == Kind.KEEP:
        kick_at_velocity(world, command, option.target - ball.pos)
    elif option.kicks == 0:
        meet_ball(world, command, option.cycles, sprint_power(world, playbook.tactics), me.reach)
    elif option.kind == Kind.DRIBBLE:
        kick_at_velocity(world, command, unit(option.target - ball.pos) * option.speed)
    else:
        touches = 1 if option.kicks == 1 else MAX_TOUCHES - plan.touches
        plan.released = kick_toward(world, command, option.target, option.speed, touches)
        plan.touches += 1


@compiled
def play_ball(mind: Mind, playbook: Playbook) -> None:
    shortlist, plan, cycle = mind.shortlist, mind.plan, mind.world.cycle
    standing = plan.cycle == cycle - 1 and plan.option.kind != Kind.DRIBBLE
    plan.held = plan.held + 1 if standing else 0
    propose(mind, playbook.tactics)
    run_stage(Stage.CHOOSE, mind, playbook)
    if not 0 <= shortlist.chosen < shortlist.count:
        raise IndexError("the choose stage picked an option that is not on the shortlist")
    for i in range(shortlist.count):
        option = shortlist.options[i]
        weigh(mind.why, option.reason, option.target, option.receiver, option.chance, option.value)
    plan.option, plan.cycle = shortlist.options[shortlist.chosen], cycle
    if not plan.option.running:
        plan.touches = 0
    _carry_out(mind, playbook)
    conclude(mind.why, plan.option.reason, plan.option.target)
