"""Regista, a RoboCup 2D soccer team.

The names here are the Python API, which docs/commands.md describes. Each loads on first use, so
that importing the package costs nothing.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "Budget": "training.positioning.outcomes",
    "MatchSettings": "matches.settings",
    "Phase": "formations.formation",
    "Progress": "matches.series",
    "Regime": "training.positioning.train",
    "RegistaError": "soccer.errors",
    "Schedule": "training.self_play",
    "SoccerBatch": "training.environment.batch",
    "SoccerEnv": "training.environment.parallel",
    "Team": "agents.team",
    "Tuning": "training.tactics.tuning",
    "build_bundle": "matches.bundle.build",
    "check_installation": "matches.checkup",
    "compare_teams": "matches.compare",
    "draw_formation": "formations.picture",
    "draw_report": "matches.report.picture",
    "edit_formation": "viewer.pages",
    "imitate_team": "training.imitation.imitate",
    "load_formation": "formations.files",
    "load_team_file": "config.team_file",
    "observe_logs": "training.imitation.observe",
    "play_in_browser": "viewer.live_pages",
    "play_match": "matches.series",
    "positions": "formations.formation",
    "read_command_log": "protocol.command_log",
    "read_game_log": "protocol.game_log",
    "replay_beliefs": "agents.recordings.beliefs",
    "report_logs": "matches.report.survey",
    "rerun_decision": "agents.recordings.why",
    "run_coach": "agents.client.coach",
    "run_player": "agents.client.player",
    "run_positioning_experiment": "training.positioning.experiment",
    "run_team": "agents.client.squad",
    "starter_team_file": "config.starter",
    "summarise_log": "matches.statistics",
    "summarise_logs": "matches.averages",
    "train_outlook": "training.outlook.train",
    "train_positioning": "training.positioning.train",
    "train_tactics": "training.tactics.tuning",
    "train_trees": "training.trees.train",
    "watch_log": "viewer.pages",
    "watch_match": "viewer.live_pages",
    "watch_server": "viewer.pages",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
