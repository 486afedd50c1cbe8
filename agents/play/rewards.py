"""What a positioning decision earned."""

from ...config.presets import Preset
from ...learning.ammql import reward_in_play, reward_out_of_play
from ...soccer.compiled import compiled
from ...soccer.geometry import length, squared
from ...soccer.modes import Mode
from ..mind import Mind, Playbook, Run
from ..on_ball.prospects import lane_chance
from ..world.beliefs import World
from .modules import destination_point, home_of, onside
from .support import in_support, promise, tiredness

OUT_OF_PLAY = (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)
FRESH_COST, SPENT_COST = 0.5, 2.0  # of a metre, as multiples of the preset's running cost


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
def merit(mind: Mind, playbook: Playbook, candidate: int) -> float:
    """As things now stand, what a pass there would add, less the metres to run and to stray."""
    world, preset, run = mind.world, playbook.preset, mind.run
    point = destination_point(mind, playbook, run.candidates.destinations[candidate])
    effort = FRESH_COST + (SPENT_COST - FRESH_COST) * tiredness(world)
    cost = preset.running_cost * effort * length(point - run.origin)
    cost += preset.straying_cost * squared(point - onside(world, home_of(mind)))
    if not in_support(world, home_of(mind)):
        return -cost
    lane = lane_chance(world, world.race.focus, point)
    return preset.openness_reward * (lane * promise(world, playbook.tactics, point)) - cost
