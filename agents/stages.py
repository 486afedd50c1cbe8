"""Which function runs each stage of the brain: ours, or the one that a team file names."""

import importlib
import importlib.util
import inspect
import sys
from collections.abc import Callable
from pathlib import Path

from ..config.team import TeamFile
from ..soccer.errors import RegistaError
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


def _run_file(path: Path) -> object:
    """By its path, so that two teams may each have a `my_stages.py` of their own."""
    name = f"stages_{abs(hash(path))}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))  # for the file's own imports
    spec.loader.exec_module(module)
    return module


def users_function(reference: str) -> StageFunction:
    where, _, name = reference.rpartition(":")
    try:
        module = _run_file(Path(where)) if where.endswith(".py") else importlib.import_module(where)
    except Exception as error:
        raise RegistaError(f"cannot load {reference}: {error}") from error
    function: StageFunction | None = getattr(module, name, None)
    if not callable(function):
        raise RegistaError(f"cannot load {reference}: there is no such function")
    if len(inspect.signature(function).parameters) != 2:
        raise RegistaError(f"{reference} must take two arguments: mind and playbook")
    return function


def stage_function(team: TeamFile, stage: Stage) -> StageFunction:
    if reference := getattr(team.stages, stage.name.lower()):
        return users_function(reference)
    return CHOOSERS[team.on_ball.chooser] if stage == Stage.CHOOSE else OUR_STAGES[stage]
