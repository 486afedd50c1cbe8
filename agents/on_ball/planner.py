"""The teacher: values each option by the best shot or pass that could follow it."""

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, length, unit
from ...soccer.pitch import TEAM_SIZE, on_pitch
from ..mind import Mind, Playbook
from ..world.beliefs import Player, World
from .options import Kind, Option, Shortlist
from .passes import onside_chance, pass_speed, reception
from .prospects import FIRST_TIME_SPEED, best_shot, next_delay
from .risk import survival
from .worth import free_run, loss_value, possession_value

LEADS = (0j, 5.0 + 0j, 12.0 + 0j)


@compiled
def _onward_pass(
    world: World, tactics: Tactics, mate: Player, start: Vec, delay: float, best: float
) -> float:
    """The score of the best first-time pass from `start` to this teammate, if it beats `best`."""
    for lead in LEADS:
        target = mate.pos + lead
        if not 4.0 < length(target - start) < 32.0 or not on_pitch(target, 2.0):
            continue
        speed = min(pass_speed(world, tactics, mate, start, target), FIRST_TIME_SPEED)
        vel = unit(target - start) * speed
        cycles, point = reception(world, tactics, mate, start, vel)
        gain = possession_value(tactics, point, free_run(world, point, cycles - delay))
        if cycles > 0 and gain > best:
            chance, lost_at = survival(world, tactics, start, vel, cycles, delay)
            chance *= onside_chance(world, mate, max(world.offside_line, start.real))
            best = max(best, chance * gain + (1.0 - chance) * loss_value(tactics, lost_at))
    return best


@compiled
def _best_pass(world: World, tactics: Tactics, option: Option, delay: float, best: float) -> float:
    holder = option.receiver or world.me.number
    for i in range(TEAM_SIZE):
        mate = world.mates[i]
        if i != holder - 1 and not mate.lost and not mate.goalie and mate.age <= 12:
            best = _onward_pass(world, tactics, mate, option.target, delay, best)
    return best


@compiled
def look_ahead(world: World, tactics: Tactics, shortlist: Shortlist) -> None:
    """Set each option's `value`."""
    for i in range(shortlist.count):
        option = shortlist.options[i]
        option.value = option.score
        if option.kind in (Kind.SHOOT, Kind.CLEAR) or option.chance < 0.1:
            continue
        delay = next_delay(tactics, option)
        best = max(option.gain, best_shot(world, tactics, option.target, delay))
        best = _best_pass(world, tactics, option, delay, best)
        bonus = tactics.look_ahead_weight * option.chance * (best - option.gain)
        option.value += bonus * (0.5 if option.kind == Kind.KEEP else 1.0)


@compiled
def choose_top(mind: Mind, playbook: Playbook) -> None:
    """Take the highest value, which is the skills' own score unless the planner has run."""
    shortlist = mind.shortlist
    for i in range(shortlist.count):
        if shortlist.options[i].value > shortlist.options[shortlist.chosen].value:
            shortlist.chosen = i


@compiled
def choose_by_planning(mind: Mind, playbook: Playbook) -> None:
    look_ahead(mind.world, playbook.tactics, mind.shortlist)
    choose_top(mind, playbook)
