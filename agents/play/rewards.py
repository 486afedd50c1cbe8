"""What a positioning decision earned."""

from ...config.presets import Preset
from ...learning.ammql import reward_in_play, reward_out_of_play
from ...soccer.compiled import compiled
from ...soccer.geometry import length
from ...soccer.modes import Mode
from ..mind import Mind, Playbook
from ..on_ball.risk import logistic
from ..on_ball.worth import free_run, place_value, possession_value
from ..world.beliefs import World
from .modules import lane_width, onside

PERCENT = 100.0  # state values are in goals, and a goal's reward is about 100
OUT_OF_PLAY = (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)


@compiled
def openness(mind: Mind, playbook: Playbook) -> float:
    """Roughly what a pass to this player would be worth now, as a share of the ball's worth."""
    world, tactics = mind.world, playbook.tactics
    ball, pos = world.race.focus, onside(world, world.me.pos)
    distance = length(pos - ball)
    chance = logistic(14.0 * (lane_width(world, ball, pos) - 0.3))
    chance *= logistic((28.0 - distance) / 4.0) * logistic(distance - 6.0)
    worth = possession_value(tactics, pos, free_run(world, pos, distance / 2.2))
    return chance * min(worth / (place_value(tactics, ball) + 0.01), 3.0) ** 2


@compiled
def _way_out(world: World, preset: Preset) -> float:
    """R0: a goal, or a tenth of one for a restart; negative when it is theirs."""
    worth = preset.goal_reward if world.mode == Mode.GOAL else 0.1 * preset.goal_reward
    return worth if world.our_mode else -worth


@compiled
def reward(mind: Mind, playbook: Playbook) -> float:
    world, run, preset = mind.world, mind.run, playbook.preset
    if preset.value_reward:
        sign = 1.0 if world.race.attacking else 0.0
        change = sign * place_value(playbook.tactics, world.race.focus) - run.ball_value
        return 0.1 * PERCENT * change + preset.openness_reward * openness(mind, playbook)
    if world.mode == Mode.GOAL or world.mode in OUT_OF_PLAY:
        return reward_out_of_play(preset, _way_out(world, preset), world.cycle - run.start)
    return reward_in_play(preset, run.ball_x, run.ball_x_sum / run.samples)
