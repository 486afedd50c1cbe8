"""Which function runs each stage of the brain: ours, or the one that a team file names."""

from collections.abc import Callable

from ..config.team import TeamFile
from .mind import Mind, Playbook, Stage
from .on_ball.act import play_ball
from .on_ball.duels import choose_by_trees
from .on_ball.planner import choose_by_planning, choose_top
from .play.defend import defend
from .play.goalie import keep_goal
from .play.perceive import perceive
from .play.positioning import take_up_position
from .play.restarts import restart
from .play.shoot_out import shoot_out
from .play.win_ball import win_ball
from .skills.look import look
from .skills.speak import speak
from .users_code import users_function

StageFunction = Callable[[Mind, Playbook], None]

CHOOSERS = {"trees": choose_by_trees, "planner": choose_by_planning, "top-score": choose_top}
OUR_STAGES: dict[Stage, StageFunction] = {
    Stage.PERCEIVE: perceive,
    Stage.ON_BALL: play_ball,
    Stage.WIN_BALL: win_ball,
    Stage.OFF_BALL: take_up_position,
    Stage.DEFEND: defend,
    Stage.GOALIE: keep_goal,
    Stage.RESTART: restart,
    Stage.SHOOT_OUT: shoot_out,
    Stage.LOOK: look,
    Stage.TALK: speak,
}


def stage_function(team: TeamFile, stage: Stage) -> StageFunction:
    if reference := getattr(team.stages, stage.name.lower()):
        return users_function(reference)
    return CHOOSERS[team.on_ball.chooser] if stage == Stage.CHOOSE else OUR_STAGES[stage]
