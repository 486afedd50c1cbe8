"""Which of rcssserver's settings the simulator obeys, and reading them into its rules."""

import math
from enum import Enum, auto
from typing import Any

from ..soccer.commands import SPEECH_LIMIT
from ..soccer.errors import RegistaError
from ..soccer.params import PlayerParams, Rules, ServerParams, place_landmarks
from ..soccer.records import layout
from ..soccer.spelling import closest


class Effect(Enum):
    SIMULATED = auto()
    HARMLESS = auto()  # on logs, ports or timing, or none at all
    TRANSPORT = auto()  # on messages alone
    UNSIMULATED = auto()


# The server's settings that make up player type 0, by the type's name for them.
_BASE_TYPE = {"effort_init": "effort_max"} | {
    name: name
    for name in """player_speed_max stamina_inc_max player_decay inertia_moment dash_power_rate
    player_size kickable_margin kick_rand extra_stamina effort_min kick_power_rate
    foul_detect_probability dist_noise_rate focus_dist_noise_rate land_dist_noise_rate
    land_focus_dist_noise_rate""".split()  # noqa: SIM905
}
# The last ones act only together with a setting that is refused.
_HARMLESS = frozenset(
    """version port coach_port olcoach_port verbose profile log_times log_date_format send_comms
    record_messages max_monitors game_logging game_log_compression game_log_dated game_log_dir
    game_log_fixed game_log_fixed_name game_log_version text_logging text_log_compression
    text_log_dated text_log_dir text_log_fixed text_log_fixed_name recv_step send_step send_vi_step
    sense_body_step synch_mode synch_micro_sleep synch_offset synch_see_offset slow_down_factor
    control_radius old_coach_hear recover_init ball_weight player_weight wind_ang wind_dir wind_none
    keepaway_length keepaway_width keepaway_start keepaway_logging keepaway_log_dated
    keepaway_log_dir keepaway_log_fixed keepaway_log_fixed_name kick_rand_factor_l
    kick_rand_factor_r prand_factor_l prand_factor_r""".split()  # noqa: SIM905
)
_TRANSPORT = frozenset(
    """clang_advice_win clang_define_win clang_del_win clang_info_win clang_mess_delay
    clang_mess_per_cycle clang_meta_win clang_rule_win clang_win_size freeform_send_period
    freeform_wait_period say_coach_cnt_max say_coach_msg_size fixed_teamname_l fixed_teamname_r
    team_l_start team_r_start landmark_file coach_msg_file""".split()  # noqa: SIM905
)
# With the one value at which each has no effect.
_UNSIMULATED: dict[str, Any] = {
    "server::wind_force": 0.0,
    "server::wind_rand": 0.0,
    "server::wind_random": False,
    "server::keepaway": False,
    "server::team_actuator_noise": False,
    "server::slowness_on_top_for_left_team": 1.0,
    "server::slowness_on_top_for_right_team": 1.0,
    "server::pen_coach_moves_players": True,
    "player::random_seed": -1,
    "player::dash_power_rate_delta_min": 0.0,
    "player::dash_power_rate_delta_max": 0.0,
    "player::player_size_delta_factor": -100.0,
    "player::player_speed_max_delta_min": 0.0,
    "player::player_speed_max_delta_max": 0.0,
    "player::stamina_inc_max_delta_factor": 0.0,
    "player::kick_power_rate_delta_min": 0.0,
    "player::kick_power_rate_delta_max": 0.0,
    "player::foul_detect_probability_delta_factor": 0.0,
}
_FIELDS = {"server": layout(ServerParams).names or (), "player": layout(PlayerParams).names or ()}
_SWITCHES = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}
_EXPECTED = {bool: "true or false", int: "a whole number", float: "a number"}


def effect_of(key: str) -> Effect | None:
    """For a key such as `server::half_time`; None if rcssserver has no such setting."""
    section, _, name = key.partition("::")
    if key in _UNSIMULATED:
        return Effect.UNSIMULATED
    if section == "CSVSaver" or key == "player::version":
        return Effect.HARMLESS
    if section == "server" and name in _HARMLESS:
        return Effect.HARMLESS
    if section == "server" and name in _TRANSPORT:
        return Effect.TRANSPORT
    if name in _FIELDS.get(section, ()) or (section == "server" and name in _BASE_TYPE):
        return Effect.SIMULATED
    return None


def _suggestion(name: str) -> str:
    keys = {key.partition("::")[2]: key for key in _UNSIMULATED}
    keys |= {known: f"server::{known}" for known in (*_HARMLESS, *_TRANSPORT, *_BASE_TYPE)}
    keys |= {known: f"{section}::{known}" for section in _FIELDS for known in _FIELDS[section]}
    return f"; did you mean {keys[close]}?" if (close := closest(name, keys)) else ""


def apply_setting(rules: Rules, key: str, text: str) -> None:
    """Store the value if the rules have a place for it, and refuse one that would be ignored."""
    effect, (section, _, name) = effect_of(key), key.partition("::")
    if effect is None:
        raise RegistaError(f"the built-in simulator has no setting {key}{_suggestion(name)}")
    if effect == Effect.UNSIMULATED:
        default = _UNSIMULATED[key]
        if parse_value(key, text, type(default)) != default:
            raise RegistaError(f"{key} is not simulated, so it must stay {str(default).lower()}")
    elif name in _FIELDS.get(section, ()):
        _store(getattr(rules, section), name, key, text)
        place_landmarks(rules)
    elif effect == Effect.SIMULATED:
        _store(rules.types[0], _BASE_TYPE[name], key, text)


def _store(record: Any, name: str, key: str, text: str) -> None:
    value = parse_value(key, text, type(record[name].item()))
    if name == "say_msg_size" and value > SPEECH_LIMIT:
        raise RegistaError(f"{key} is simulated only up to {SPEECH_LIMIT}")
    record[name] = value


def parse_value(key: str, text: str, kind: type) -> Any:
    try:
        value = _SWITCHES[text.strip().lower()] if kind is bool else kind(text)
        if abs(value) < (2**31 if kind is int else math.inf):
            return value
    except (KeyError, ValueError):
        pass
    raise RegistaError(f"{key}={text}: expected {_EXPECTED[kind]}")
