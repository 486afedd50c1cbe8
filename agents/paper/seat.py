"""A person, or trees learned from one, in the place of a player of a whole team."""

import cmath
from typing import Annotated

from ...learning.descent import choose_label
from ...learning.hierarchy import Hierarchy
from ...soccer.commands import clear_command
from ...soccer.compiled import compiled
from ...soccer.errors import RegistaError
from ...soccer.geometry import Vec
from ...soccer.modes import Mode
from ...soccer.records import Floats
from ...soccer.spelling import unknown_key_message
from ..mind import Mind, Playbook, Stage, run_stage
from .actions import perform
from .orders import POINTED, VERBS, Order, label_for, note_release
from .vocabulary import ATTRIBUTES, Main, describe


class Seat:
    order: Order
    by_person: bool
    by_trees: bool
    role: int  # among the trees
    acted: bool  # in this cycle, by `label` in the situation `row`
    row: Annotated[Floats, len(ATTRIBUTES)]
    label: int


def set_order(order: Order, verb: str, point: Vec | None) -> None:
    if verb not in VERBS:
        raise RegistaError(unknown_key_message(verb, VERBS, "command"))
    if (point is None and VERBS[verb] in POINTED) or not cmath.isfinite(point or 0j):
        raise RegistaError(f"{verb} needs a point")
    order.verb, order.point, order.pointed = VERBS[verb], point or 0j, point is not None


@compiled
def take_over(seat: Seat, mind: Mind, playbook: Playbook, trees: Hierarchy) -> None:
    """Replace the command that the brain has just chosen. Stoppages stay with the brain."""
    world = mind.world
    if world.mode != Mode.PLAY_ON:
        seat.order.verb = Main.WAIT
    taken = seat.by_person or seat.by_trees
    seat.acted = taken and world.mode == Mode.PLAY_ON and world.me.frozen == 0
    if not seat.acted:
        return
    describe(world, seat.row)
    if seat.by_person:
        seat.label = label_for(world, seat.order)
    else:
        seat.label = choose_label(trees, seat.role, seat.row)
    clear_command(mind.command)
    mind.why.count = 0
    mind.shortlist.fresh = mind.plan.released = mind.run.open = False
    if perform(mind, playbook, seat.label):
        note_release(seat.order)
    run_stage(Stage.LOOK, mind, playbook)
