"""Players who follow the paper's trees in a match, on the ball and off it, while we attack."""

from ...learning.descent import choose_label
from ...soccer.compiled import call_address, compiled
from ...soccer.modes import Mode
from ..mind import Mind, Playbook
from ..world.questions import can_kick
from .actions import perform
from .vocabulary import describe


@compiled
def taught_role(mind: Mind, playbook: Playbook) -> int:
    """Whose trees the player follows in this cycle, counted from 1; 0 for none."""
    world = mind.world
    open_play = world.mode == Mode.PLAY_ON and not mind.plan.took_restart
    ours = world.race.attacking or can_kick(world)
    return playbook.pupils.roles[world.me.number - 1] if open_play and ours else 0


@compiled
def _follows_trees(mind: Mind, playbook: Playbook) -> bool:
    role, row = taught_role(mind, playbook), mind.shortlist.duel
    if role == 0:
        return False
    describe(mind.world, row)
    perform(mind, playbook, choose_label(playbook.pupils.trees, role - 1, row))
    return True


@compiled
def play_ball_as_taught(mind: Mind, playbook: Playbook) -> None:
    if not _follows_trees(mind, playbook):
        call_address(playbook.pupils.on_ball, mind, playbook)


@compiled
def move_as_taught(mind: Mind, playbook: Playbook) -> None:
    """It runs in the place of `win_ball`, where giving a command also pre-empts positioning."""
    if not _follows_trees(mind, playbook):
        call_address(playbook.pupils.win_ball, mind, playbook)
