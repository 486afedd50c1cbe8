"""Off the ball in attack: AMMQL picks a destination, holds it for a while, and learns from it."""

from ...learning.ammql import choose, learn
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, length
from ...soccer.modes import Mode
from ..mind import Mind, Playbook
from ..on_ball.worth import place_value
from ..skills.run import cruise_power, sprint_power, take_position
from ..trace import Reason, conclude, weigh
from ..world.questions import ball_is_lost
from .marking import is_back
from .modules import list_candidates, onside
from .rewards import reward


@compiled
def _close_run(mind: Mind, playbook: Playbook, terminal: bool) -> None:
    run = mind.run
    run.open = False
    if terminal:
        run.candidates.count = 0
    if not ball_is_lost(mind.world):
        learn(mind.tables, playbook.preset, run.choice, reward(mind, playbook), run.candidates)


@compiled
def follow_run(mind: Mind, playbook: Playbook) -> None:
    """Each cycle: a stoppage, a turnover or getting the ball ends the open decision."""
    world, run = mind.world, mind.run
    if not run.open:
        return
    run.ball_x_sum += world.ball.pos.real
    run.samples += 1
    overdue = world.cycle - run.start > playbook.preset.window  # busy with something else
    if world.mode != Mode.PLAY_ON or not world.race.attacking or overdue:
        _close_run(mind, playbook, True)


@compiled
def _point(mind: Mind, playbook: Playbook, destination: Vec) -> Vec:
    home = mind.homes[mind.world.me.number - 1]
    return onside(mind.world, destination + (home if playbook.preset.describe_candidates else 0j))


@compiled
def _decide(mind: Mind, playbook: Playbook) -> None:
    world, run, candidates = mind.world, mind.run, mind.run.candidates
    role = playbook.formation.roles[world.me.number - 1]
    list_candidates(mind, playbook)
    if run.open:
        _close_run(mind, playbook, False)
    chosen = choose(mind.tables, playbook.preset, candidates, role, mind.dice, run.choice)
    run.open, run.start, run.destination = True, world.cycle, candidates.destinations[chosen]
    run.ball_x = run.ball_x_sum = world.ball.pos.real
    run.ball_value, run.samples = place_value(playbook.tactics, world.race.focus), 1


@compiled
def take_up_position(mind: Mind, playbook: Playbook) -> None:
    world, run, tactics = mind.world, mind.run, playbook.tactics
    me, ball = world.me, world.race.focus
    spot, reason = onside(world, mind.homes[me.number - 1]), Reason.FORMATION_POSITION
    if playbook.learned_positions:
        if not run.open or world.cycle - run.start >= playbook.preset.window:
            _decide(mind, playbook)
        for i in range(run.candidates.count):
            point = _point(mind, playbook, run.candidates.destinations[i])
            weigh(mind.why, Reason.LEARNED_POSITION, point, 0, 1.0, run.candidates.values[i])
        spot, reason = _point(mind, playbook, run.destination), Reason.LEARNED_POSITION
    offside = me.pos.real > world.offside_line - 0.2
    joining = ball.real > 25.0 and spot.real > 30.0 and not is_back(playbook, me.number - 1)
    power = sprint_power(world, tactics) if offside or joining else cruise_power(world, tactics)
    near = 0.3 if offside else tactics.settle_distance + 0.02 * length(ball - me.pos)
    take_position(world, mind.command, spot, power, near)
    conclude(mind.why, reason, spot)
