"""What a player in a drill does with a cycle. All of them perceive and look as the team does."""

from ...agents.brain import think
from ...agents.mind import Mind, Playbook, Stage
from ...agents.paper.actions import perform
from ...agents.paper.orders import label_for, note_release
from ...agents.paper.script import consult
from ...agents.paper.vocabulary import describe
from ...agents.play.win_ball import chase, search_for_ball, try_tackle
from ...agents.skills.kick import kick_toward
from ...agents.trace import Reason, conclude
from ...agents.world.questions import ball_is_lost, can_kick
from ...learning.descent import choose_label
from ...soccer.commands import clear_command
from ...soccer.compiled import call_address, compiled
from ...soccer.pitch import THEIR_GOAL
from .loop import Actor, Plans


@compiled
def _perceive(mind: Mind, playbook: Playbook) -> None:
    call_address(playbook.stages[Stage.PERCEIVE], mind, playbook)
    clear_command(mind.command)
    mind.why.count = 0


@compiled
def _look(mind: Mind, playbook: Playbook) -> None:
    call_address(playbook.stages[Stage.LOOK], mind, playbook)


@compiled
def look_around(actor: Actor, plans: Plans) -> None:
    _perceive(actor.mind, plans.playbook)
    if ball_is_lost(actor.mind.world) and actor.mind.world.cycle > 8:
        search_for_ball(actor.mind)
    _look(actor.mind, plans.playbook)


@compiled
def follow_orders(actor: Actor, plans: Plans) -> None:
    """The row gets the demonstrator's label, even while it is the trees that play."""
    mind, world, noted = actor.mind, actor.mind.world, actor.noted[actor.count]
    _perceive(mind, plans.playbook)
    if not actor.by_person:
        consult(actor.script, world, mind.dice, actor.order)
    describe(world, noted.row)
    label = noted.label = label_for(world, actor.order)
    noted.cycle, noted.by_person = actor.count, actor.by_person
    actor.count += 1
    if actor.by_trees and not actor.by_person:
        label = choose_label(plans.trees, actor.role, noted.row)
    if world.me.frozen == 0 and perform(mind, plans.playbook, label):
        note_release(actor.order)
    _look(mind, plans.playbook)


@compiled
def chase_ball(actor: Actor, plans: Plans) -> None:
    """The paper's defender: go for the ball, whoever has it, and take it."""
    mind, world = actor.mind, actor.mind.world
    _perceive(mind, plans.playbook)
    if world.me.frozen > 0:
        conclude(mind.why, Reason.FROZEN, world.me.pos)
    elif ball_is_lost(world):
        search_for_ball(mind)
    elif can_kick(world):
        kick_toward(world, mind.command, THEIR_GOAL, world.rules.server.ball_speed_max, 1)
        conclude(mind.why, Reason.CLEAR, THEIR_GOAL)
    elif not try_tackle(mind, plans.playbook):
        chase(mind, plans.playbook, Reason.INTERCEPT)
    _look(mind, plans.playbook)


@compiled
def play_as_team(actor: Actor, plans: Plans) -> None:
    think(actor.mind, plans.playbook)


BEHAVIOURS = {"script": follow_orders, "chase": chase_ball, "team": play_as_team}
