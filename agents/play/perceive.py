"""The first stage of every decision."""

from ...soccer.compiled import compiled
from ...soccer.modes import Mode
from ..mind import Mind, Playbook
from ..world.update import update_world
from .positioning import follow_run

RESTART_MEMORY = 40  # cycles after which somebody has surely touched a restart


@compiled
def perceive(mind: Mind, playbook: Playbook) -> None:
    world, plan = mind.world, mind.plan
    update_world(world, mind.percept, mind.command)
    world.two_legs = world.two_legs and playbook.tactics.two_legs
    follow_run(mind, playbook)
    if plan.took_restart:
        touched = min(world.race.mate_cycles, world.race.opponent_cycles) == 0
        whistled = world.mode != Mode.PLAY_ON and world.mode_age < world.cycle - plan.cycle
        if touched or whistled or world.cycle - plan.cycle > RESTART_MEMORY:
            plan.took_restart = False
