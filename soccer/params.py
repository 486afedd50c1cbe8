"""The server's parameters, under the names that it sends them by.

The defaults are rcssserver 19's, for the built-in simulator. A client overwrites every one with
what its server says.
"""

from typing import Annotated

from .geometry import Vec
from .pitch import LANDMARK_COUNT, landmarks
from .records import new

MAX_PLAYER_TYPES = 32


class ServerParams:
    # Ball and pitch
    ball_size: float = 0.085
    ball_decay: float = 0.94
    ball_rand: float = 0.05
    ball_speed_max: float = 3.0
    ball_accel_max: float = 2.7
    goal_width: float = 14.02
    # Running and turning
    player_rand: float = 0.1
    player_accel_max: float = 1.0
    player_speed_max_min: float = 0.75
    min_dash_power: float = 0.0
    max_dash_power: float = 100.0
    min_dash_angle: float = -180.0
    max_dash_angle: float = 180.0
    dash_angle_step: float = 1.0
    side_dash_rate: float = 0.4
    back_dash_rate: float = 0.7
    minmoment: float = -180.0
    maxmoment: float = 180.0
    minneckang: float = -90.0
    maxneckang: float = 90.0
    minneckmoment: float = -180.0
    maxneckmoment: float = 180.0
    # Stamina
    stamina_max: float = 8000.0
    stamina_capacity: float = 130600.0
    recover_init: float = 1.0
    recover_dec_thr: float = 0.3
    recover_dec: float = 0.002
    recover_min: float = 0.5
    effort_dec_thr: float = 0.3
    effort_dec: float = 0.005
    effort_inc_thr: float = 0.6
    effort_inc: float = 0.01
    # Kicks, tackles and catches
    minpower: float = -100.0
    maxpower: float = 100.0
    tackle_dist: float = 2.0
    tackle_back_dist: float = 0.0
    tackle_width: float = 1.25
    tackle_exponent: float = 6.0
    tackle_power_rate: float = 0.027
    tackle_rand_factor: float = 2.0
    max_tackle_power: float = 100.0
    max_back_tackle_power: float = 0.0
    foul_exponent: float = 10.0
    red_card_probability: float = 0.0
    catchable_area_l: float = 1.2
    catchable_area_w: float = 1.0
    catch_probability: float = 1.0
    min_catch_angle: float = -90.0
    max_catch_angle: float = 90.0
    tackle_cycles: int = 10
    foul_cycles: int = 5
    catch_ban_cycle: int = 5
    goalie_max_moves: int = 2
    # Senses
    visible_angle: float = 90.0
    visible_distance: float = 3.0
    quantize_step: float = 0.1
    quantize_step_l: float = 0.01
    audio_cut_dist: float = 50.0
    hear_max: int = 1
    hear_inc: int = 1
    hear_decay: int = 1
    say_msg_size: int = 10
    say_coach_cnt_max: int = 128
    say_coach_msg_size: int = 128
    point_to_ban: int = 5
    point_to_duration: int = 20
    fullstate_l: bool = False
    fullstate_r: bool = False
    # Referee
    ball_stuck_area: float = 3.0
    stopped_ball_vel: float = 0.01
    ckick_margin: float = 1.0
    offside_active_area_size: float = 2.5
    offside_kick_margin: float = 9.15
    illegal_defense_dist_x: float = 16.5
    illegal_defense_width: float = 40.32
    illegal_defense_number: int = 0
    illegal_defense_duration: int = 20
    drop_ball_time: int = 100
    max_goal_kicks: int = 3
    use_offside: bool = True
    forbid_kick_off_offside: bool = True
    back_passes: bool = True
    free_kick_faults: bool = True
    proper_goal_kicks: bool = False
    # The clock: halves are in seconds, and a step is in milliseconds.
    half_time: int = 300
    extra_half_time: int = 100
    nr_normal_halfs: int = 2
    nr_extra_halfs: int = 2
    simulator_step: int = 100
    slow_down_factor: int = 1
    synch_see_offset: int = 0
    golden_goal: bool = False
    synch_mode: bool = False
    # Starting and ending: waits are in cycles.
    start_goal_l: int = 0
    start_goal_r: int = 0
    connect_wait: int = 300
    kick_off_wait: int = 100
    game_over_wait: int = 100
    auto_mode: bool = False
    coach: bool = False
    coach_w_referee: bool = False
    # Shoot-out
    pen_dist_x: float = 42.5
    pen_max_goalie_dist_x: float = 14.0
    pen_nr_kicks: int = 5
    pen_max_extra_kicks: int = 5
    pen_before_setup_wait: int = 10
    pen_setup_wait: int = 70
    pen_ready_wait: int = 10
    pen_taken_wait: int = 150
    penalty_shoot_outs: bool = True
    pen_allow_mult_kicks: bool = True
    pen_random_winner: bool = False


class PlayerParams:
    """How player types are drawn, and how many a coach may use."""

    player_decay_delta_min: float = -0.1
    player_decay_delta_max: float = 0.1
    inertia_moment_delta_factor: float = 25.0
    new_dash_power_rate_delta_min: float = -0.0012
    new_dash_power_rate_delta_max: float = 0.0008
    new_stamina_inc_max_delta_factor: float = -6000.0
    kickable_margin_delta_min: float = -0.1
    kickable_margin_delta_max: float = 0.1
    kick_rand_delta_factor: float = 1.0
    extra_stamina_delta_min: float = 0.0
    extra_stamina_delta_max: float = 50.0
    effort_max_delta_factor: float = -0.004
    effort_min_delta_factor: float = -0.004
    catchable_area_l_stretch_min: float = 1.0
    catchable_area_l_stretch_max: float = 1.3
    player_types: int = 18
    pt_max: int = 1
    subs_max: int = 3
    allow_mult_default_type: bool = False


class PlayerType:
    player_speed_max: float = 1.05
    stamina_inc_max: float = 45.0
    player_decay: float = 0.4
    inertia_moment: float = 5.0
    dash_power_rate: float = 0.006
    player_size: float = 0.3
    kickable_margin: float = 0.7
    kick_rand: float = 0.1
    extra_stamina: float = 50.0
    effort_max: float = 1.0
    effort_min: float = 0.6
    kick_power_rate: float = 0.027
    foul_detect_probability: float = 0.5
    catchable_area_l_stretch: float = 1.0
    unum_far_length: float = 20.0
    unum_too_far_length: float = 40.0
    team_far_length: float = 125.096
    team_too_far_length: float = 125.096
    player_max_observation_length: float = 125.096
    ball_vel_far_length: float = 20.0
    ball_vel_too_far_length: float = 40.0
    ball_max_observation_length: float = 125.096
    flag_chg_far_length: float = 20.0
    flag_chg_too_far_length: float = 40.0
    flag_max_observation_length: float = 125.096
    dist_noise_rate: float = 0.0125
    focus_dist_noise_rate: float = 0.0125
    land_dist_noise_rate: float = 0.00125
    land_focus_dist_noise_rate: float = 0.00125


class Rules:
    server: ServerParams
    player: PlayerParams
    types: Annotated[list[PlayerType], MAX_PLAYER_TYPES]
    landmarks: Annotated[list[Vec], LANDMARK_COUNT]  # in the order of LANDMARK_NAMES


def place_landmarks(rules: Rules) -> None:
    """Call this whenever `goal_width` may have changed."""
    rules.landmarks[:] = list(landmarks(rules.server.goal_width).values())


def default_rules() -> Rules:
    rules = new(Rules)
    place_landmarks(rules)
    return rules
