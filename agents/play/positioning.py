"""Off the ball in attack: AMMQL picks a destination, holds it for a while, and learns from it."""

from ...learning.ammql import appraise, choose, learn, learn_advantage
from ...soccer.chance import uniform
from ...soccer.compiled import compiled
from ...soccer.geometry import length
from ...soccer.modes import Mode
from ..mind import Mind, Playbook
from ..skills.run import cruise_power, sprint_power, take_position
from ..trace import Reason, conclude, weigh
from ..world.questions import ball_is_lost
from .marking import is_back
from .modules import destination_point, list_candidates, onside
from .rewards import merit, paper_reward

JUDGED_AFTER = 2  # cycles; later, markers have followed the player and the comparison is unfair
ATTACK_X, JOINING_X = 25.0, 30.0  # with the ball and its place beyond these, a player sprints


@compiled
def _close_run(mind: Mind, playbook: Playbook, terminal: bool) -> None:
    run, preset = mind.run, playbook.preset
    run.open = False
    if terminal:
        run.candidates.count = 0
    if preset.adapting and not preset.advantage_reward and not ball_is_lost(mind.world):
        reward = paper_reward(mind.world, run, preset)
        learn(playbook.q_table, mind.tables, preset, run.choice, reward, run.candidates)


@compiled
def _judge_run(mind: Mind, playbook: Playbook) -> None:
    """Against a destination that was passed over. Comparing within one decision cancels the luck
    of the situation, which is most of the noise."""
    run, count = mind.run, mind.run.candidates.count
    rival = (run.choice.index + int(uniform(mind.dice, 1.0, count))) % count
    advantage = merit(mind, playbook, run.choice.index) - merit(mind, playbook, rival)
    learn_advantage(
        playbook.q_table, mind.tables, playbook.preset, run.choice, run.candidates, rival, advantage
    )


@compiled
def follow_run(mind: Mind, playbook: Playbook) -> None:
    """Each cycle: a stoppage or a turnover ends the open decision."""
    world, run, preset = mind.world, mind.run, playbook.preset
    if not run.open:
        return
    run.ball_x_sum += world.ball.pos.real
    run.samples += 1
    age = world.cycle - run.start
    if world.mode != Mode.PLAY_ON or not world.race.attacking or age > preset.window:
        _close_run(mind, playbook, True)
    elif preset.adapting and preset.advantage_reward and age == min(JUDGED_AFTER, preset.window):
        _judge_run(mind, playbook)


@compiled
def _decide(mind: Mind, playbook: Playbook) -> None:
    world, run, candidates = mind.world, mind.run, mind.run.candidates
    role = playbook.formation.roles[world.me.number - 1]
    list_candidates(mind, playbook)
    appraise(playbook.q_table, mind.tables, candidates, role)
    if run.open:
        _close_run(mind, playbook, False)
    chosen = choose(mind.tables, playbook.preset, candidates, role, mind.dice, run.choice)
    run.open, run.start, run.destination = True, world.cycle, candidates.destinations[chosen]
    run.ball_x = run.ball_x_sum = world.ball.pos.real
    run.origin, run.samples = world.me.pos, 1


@compiled
def take_up_position(mind: Mind, playbook: Playbook) -> None:
    world, run, tactics = mind.world, mind.run, playbook.tactics
    me, ball = world.me, world.race.focus
    spot, reason = onside(world, mind.homes[me.number - 1]), Reason.FORMATION_POSITION
    if playbook.learned_positions:
        if not run.open or world.cycle - run.start >= playbook.preset.window:
            _decide(mind, playbook)
        for i in range(run.candidates.count):
            point = destination_point(mind, playbook, run.candidates.destinations[i])
            weigh(mind.why, Reason.LEARNED_POSITION, point, 0, 1.0, run.candidates.values[i])
        spot, reason = destination_point(mind, playbook, run.destination), Reason.LEARNED_POSITION
    offside = me.pos.real > world.offside_line - 0.2
    forward = not is_back(playbook, me.number - 1)
    joining = forward and ball.real > ATTACK_X and spot.real > JOINING_X
    power = sprint_power(world, tactics) if offside or joining else cruise_power(world, tactics)
    near = 0.3 if offside else tactics.settle_distance + 0.02 * length(ball - me.pos)
    take_position(world, mind.command, spot, power, near)
    conclude(mind.why, reason, spot)
