"""Pointing a team file at other copies of the user's code."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from ..config.team import Stages, TeamFile


def redirected(team: TeamFile, moved: Mapping[str, str]) -> TeamFile:
    """`moved` gives a new `module:function` for some of `team.users_code()`."""
    stages = Stages(**{stage: moved.get(old, old) for stage, old in asdict(team.stages).items()})
    modules = [moved.get(old, old) for old in team.off_ball.modules]
    return replace(team, stages=stages, off_ball=replace(team.off_ball, modules=modules))
