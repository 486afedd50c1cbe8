"""Rules as the messages `server_param`, `player_param` and `player_type`."""

from collections.abc import Mapping
from typing import Any

from ..soccer.params import Rules

# The settings that `server_param` lists and Rules lacks, at rcssserver's defaults.
_OTHER_SERVER_PARAMS: dict[str, object] = {
    "ball_weight": 0.2,
    "player_weight": 60,
    "control_radius": 2,
    "port": 6000,
    "coach_port": 6001,
    "olcoach_port": 6002,
    "recv_step": 10,
    "send_step": 150,
    "send_vi_step": 100,
    "sense_body_step": 100,
    "synch_micro_sleep": 1,
    "synch_offset": 60,
    "clang_mess_delay": 50,
    "clang_mess_per_cycle": 1,
    "clang_win_size": 300,
    "freeform_send_period": 20,
    "freeform_wait_period": 600,
    "game_log_version": 6,
    "log_date_format": "%Y%m%d%H%M%S-",
    "landmark_file": "~/.rcssserver-landmark.xml",
    "keepaway_length": 20,
    "keepaway_width": 20,
    "keepaway_start": -1,
    "pen_coach_moves_players": 1,
    **{f"clang_{kind}_win": 1 for kind in ("advice", "define", "del", "info", "meta", "rule")},
    **{f"{kind}_factor_{side}": 1 for kind in ("kick_rand", "prand") for side in "lr"},
    **{f"slowness_on_top_for_{side}_team": 1 for side in ("left", "right")},
    **{f"wind_{name}": 0 for name in ("ang", "dir", "force", "none", "rand", "random")},
    **{
        f"{log}_log{name}": value
        for log in ("game", "text", "keepaway")
        for name, value in (
            ("ging", 1),
            ("_dated", 1),
            ("_dir", "./"),
            ("_fixed", 0),
            ("_fixed_name", "rcssserver"),
        )
    },
    **dict.fromkeys(("fixed_teamname_l", "fixed_teamname_r", "team_l_start", "team_r_start"), ""),
    **dict.fromkeys(("game_log_compression", "text_log_compression", "log_times", "profile"), 0),
    **dict.fromkeys(("keepaway", "old_coach_hear", "record_messages", "send_comms"), 0),
    **dict.fromkeys(("team_actuator_noise", "verbose"), 0),
}
_OTHER_PLAYER_PARAMS: dict[str, object] = {
    **{
        f"{trait}_delta_{end}": 0
        for trait in ("dash_power_rate", "kick_power_rate", "player_speed_max")
        for end in ("min", "max")
    },
    "foul_detect_probability_delta_factor": 0,
    "stamina_inc_max_delta_factor": 0,
    "player_size_delta_factor": -100,
}


def parameter_messages(
    rules: Rules, extra: Mapping[str, object] | None = None, seed: int = -1
) -> list[str]:
    """In the order that a client gets them. `extra` overrides settings that Rules lacks."""
    server = _OTHER_SERVER_PARAMS | _base_type(rules) | _values(rules.server) | dict(extra or {})
    player = _OTHER_PLAYER_PARAMS | _values(rules.player) | {"random_seed": seed}
    types = enumerate(rules.types[: rules.player.player_types])
    return [
        _message("server_param", dict(sorted(server.items()))),
        _message("player_param", dict(sorted(player.items()))),
        *(_message("player_type", {"id": index} | _values(kind)) for index, kind in types),
    ]


def _base_type(rules: Rules) -> dict[str, object]:
    """Type 0, as far as `server_param` repeats it."""
    values = _values(rules.types[0])
    values["effort_init"] = values.pop("effort_max")
    return {name: v for name, v in values.items() if not name.endswith(("_length", "_stretch"))}


def _values(record: Any) -> dict[str, object]:
    return {name: record[name].item() for name in record.dtype.names}


def _message(name: str, values: Mapping[str, object]) -> str:
    return f"({name} {''.join(f'({key} {_text(value)})' for key, value in values.items())})"


def _text(value: object) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    return f"{value:g}" if isinstance(value, float) else f"{value:d}"
