"""The teacher: values each option by its terms, and the best shot or pass that could follow."""

from ...config.tactics import Tactics
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, length, unit
from ...soccer.pitch import TEAM_SIZE, on_pitch
from ..mind import Mind, Playbook
from ..world.beliefs import Player, World
from .options import Kind, Option, Shortlist, Term
from .outlook import foresee, weighted_sum
from .passes import onside_chance, pass_speed, reception
from .prospects import FIRST_TIME_SPEED, LONGEST_PASS, SHORTEST_PASS, best_shot, next_delay
from .risk import NO_CHANCE, survival
from .worth import free_run, loss_value, possession_value

LEADS = (0j, 5.0 + 0j, 12.0 + 0j)
STALE_RECEIVER = 12  # cycles; there is time to look again before the second pass


@compiled
def _onward_pass(
    world: World, tactics: Tactics, mate: Player, start: Vec, delay: float, best: float
) -> float:
    """The score of the best first-time pass from `start` to this teammate, if it beats `best`."""
    for lead in LEADS:
        target = mate.pos + lead
        if not SHORTEST_PASS < length(target - start) < LONGEST_PASS or not on_pitch(target, 2.0):
            continue
        speed = min(pass_speed(world, tactics, mate, start, target), FIRST_TIME_SPEED)
        vel = unit(target - start) * speed
        cycles, point = reception(world, tactics, mate, start, vel)
        gain = possession_value(tactics, point, free_run(world, point, cycles - delay))
        if cycles > 0 and gain > best:
            chance, lost_at = survival(world, tactics, start, vel, cycles, delay, NO_CHANCE)
            chance *= onside_chance(world, mate, max(world.offside_line, start.real))
            best = max(best, chance * gain + (1.0 - chance) * loss_value(tactics, lost_at))
    return best


@compiled
def _best_pass(world: World, tactics: Tactics, option: Option, delay: float, best: float) -> float:
    holder = option.receiver or world.me.number
    for i in range(TEAM_SIZE):
        mate = world.mates[i]
        if i != holder - 1 and not mate.lost and not mate.goalie and mate.age <= STALE_RECEIVER:
            best = _onward_pass(world, tactics, mate, option.target, delay, best)
    return best


@compiled
def _sequel(world: World, tactics: Tactics, option: Option) -> float:
    """What the next action would add."""
    if option.kind in (Kind.SHOOT, Kind.CLEAR) or option.chance < 0.1:
        return 0.0
    delay = next_delay(tactics, option)
    best = max(option.gain, best_shot(world, tactics, option.target, delay))
    best = _best_pass(world, tactics, option, delay, best)
    bonus = tactics.look_ahead_weight * option.chance * (best - option.gain)
    return bonus * (0.5 if option.kind == Kind.KEEP else 1.0)


@compiled
def look_ahead(world: World, playbook: Playbook, shortlist: Shortlist) -> None:
    """Set each option's `value`, and all that the trees would judge it by."""
    foresee(world, playbook.tactics, playbook.outlook.quick, shortlist)
    for i in range(shortlist.count):
        option = shortlist.options[i]
        shortlist.terms[i, Term.SEQUEL.value] = _sequel(world, playbook.tactics, option)
        option.value = weighted_sum(shortlist.terms[i], playbook.outlook.planned[option.kind])


@compiled
def top_value(shortlist: Shortlist) -> int:
    top = 0
    for i in range(shortlist.count):
        if shortlist.options[i].value > shortlist.options[top].value:
            top = i
    return top


@compiled
def choose_top(mind: Mind, playbook: Playbook) -> None:
    """Take the highest value, which is the skills' own score unless the planner has run."""
    mind.shortlist.chosen = top_value(mind.shortlist)


@compiled
def choose_by_planning(mind: Mind, playbook: Playbook) -> None:
    look_ahead(mind.world, playbook, mind.shortlist)
    choose_top(mind, playbook)
