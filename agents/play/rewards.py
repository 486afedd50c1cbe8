"""What a positioning decision earned."""

from ...config.presets import Preset
from ...learning.ammql import reward_in_play, reward_out_of_play
from ...soccer.chance import uniform
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, length
from ...soccer.modes import Mode
from ..mind import Mind, Playbook, Run
from ..on_ball.planner import onward_pass
from ..on_ball.worth import place_value
from ..world.beliefs import World
from ..world.questions import myself
from .modules import destination_point

RIVALS = 3
SUPPORT = 0.6  # a pass that keeps this share of the ball's worth is still of some use
OUT_OF_PLAY = (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)


@compiled
def openness(mind: Mind, playbook: Playbook, pos: Vec) -> float:
    """What the best pass to a player at `pos` would add to the ball's worth, as a share of it."""
    world, tactics, receiver = mind.world, playbook.tactics, mind.run.stand_in
    ball = world.race.focus
    receiver.pos, receiver.vel, receiver.facing = pos, 0j, 0j
    worth = place_value(tactics, ball)
    best = onward_pass(world, tactics, receiver, ball, tactics.reaction_cycles, SUPPORT * worth)
    return min((best - SUPPORT * worth) / (worth + 0.05), 2.0)


@compiled
def _way_out(world: World, preset: Preset) -> float:
    """R0: a goal, or a tenth of one for a restart; negative when it is theirs."""
    worth = preset.goal_reward if world.mode == Mode.GOAL else 0.1 * preset.goal_reward
    return worth if world.our_mode else -worth


@compiled
def paper_reward(world: World, run: Run, preset: Preset) -> float:
    """Equation 7, when the decision closes."""
    if world.mode == Mode.GOAL or world.mode in OUT_OF_PLAY:
        return reward_out_of_play(preset, _way_out(world, preset), world.cycle - run.start)
    return reward_in_play(preset, run.ball_x, run.ball_x_sum / run.samples)


@compiled
def _merit(mind: Mind, playbook: Playbook, destination: Vec) -> float:
    preset, point = playbook.preset, destination_point(mind, playbook, destination)
    cost = preset.running_cost * length(point - mind.run.origin)
    cost += preset.straying_cost * length(destination)
    return preset.openness_reward * openness(mind, playbook, point) - cost


@compiled
def advantage(mind: Mind, playbook: Playbook) -> float:
    """How much better the chosen destination has turned out than a few that were passed over.
    Comparing within one decision cancels the luck of the situation, which is most of the noise."""
    run, rivals = mind.run, 0.0
    run.stand_in = myself(mind.world)
    for _ in range(RIVALS):
        rival = int(uniform(mind.dice, 0.0, run.candidates.count))
        rivals += _merit(mind, playbook, run.candidates.destinations[rival])
    return _merit(mind, playbook, run.destination) - rivals / RIVALS
