"""Every tactical threshold, with its meaning and range. Their values are in teams/regista.yaml."""

from typing import Annotated

from msgspec import Meta, Struct


def between(low: float, high: float, meaning: str) -> Meta:
    return Meta(ge=low, le=high, description=meaning)


class Tactics(Struct, forbid_unknown_fields=True):
    # What a position is worth, in goals
    progress_value: Annotated[
        float, between(0, 1, "Worth of carrying the ball the whole length of the pitch.")
    ]
    threat_value: Annotated[
        float, between(0, 1, "Extra worth of having it right in front of their goal.")
    ]
    threat_range: Annotated[
        float, between(1, 30, "Metres over which that extra worth falls to 37%.")
    ]
    free_run_share: Annotated[
        float, between(0, 1, "Share of an unopposed run at goal that counts as already made.")
    ]
    space_value: Annotated[
        float, between(0, 1, "Share of a position's worth that is lost under full pressure.")
    ]
    turnover_cost: Annotated[
        float, between(0, 3, "Weight of what the ball is worth to them when we lose it.")
    ]
    impatience: Annotated[
        float, between(0, 0.1, "Share of worth lost for each cycle that an action takes.")
    ]
    commitment: Annotated[
        float,
        between(0, 1, "Bonus, as a share of its worth, for carrying on with the running plan."),
    ]
    look_ahead_weight: Annotated[
        float, between(0, 1, "How far the planner trusts the best follow-up to an option.")
    ]
    # How opponents are expected to cut a ball out
    reaction_cycles: Annotated[
        float, between(0, 4, "Cycles before an opponent reacts to a pass or shot.")
    ]
    dribble_reaction_cycles: Annotated[
        float, between(0, 4, "Cycles before an opponent reacts to a dribble.")
    ]
    tackle_reach: Annotated[
        float, between(0, 1, "Metres added to an opponent's reach, for tackles.")
    ]
    unseen_credit: Annotated[
        float, between(0, 1, "Share of the doubt about an opponent's place that counts against us.")
    ]
    risk_blur: Annotated[float, between(0.01, 2, "Metres of doubt in any race for the ball.")]
    risk_blur_growth: Annotated[
        float, between(0, 0.5, "Metres of doubt added for each cycle of that race.")
    ]
    # Passes and shots
    arrival_speed: Annotated[
        float, between(0.5, 3, "Fastest that a pass may reach its receiver, in metres a cycle.")
    ]
    receiver_margin: Annotated[float, between(0, 3, "Metres that a receiver must have to spare.")]
    longest_pass: Annotated[float, between(5, 50, "Furthest that a pass is aimed, in metres.")]
    longest_lead: Annotated[
        float, between(0, 21, "Furthest that a pass is aimed from its receiver, in metres.")
    ]
    longest_dribble: Annotated[
        float, between(3, 13, "Most cycles between two touches of a dribble.")
    ]
    shot_value: Annotated[float, between(0, 2, "Worth of a shot that is predicted to score.")]
    shot_range: Annotated[
        float, between(5, 45, "Furthest distance from goal at which to consider a shot.")
    ]
    # Winning the ball
    tackle_odds: Annotated[float, between(0, 1, "Least chance of success at which to tackle.")]
    desperate_tackle_odds: Annotated[float, between(0, 1, "The same, near our own goal.")]
    fouls: Annotated[
        bool, Meta(description="Whether to go through an opponent, for a surer tackle.")
    ]
    chase_deficit: Annotated[
        float, between(-5, 10, "Cycles behind an opponent at which a loose ball is still chased.")
    ]
    swarm_range: Annotated[
        float, between(0, 15, "Cycles from the ball under which anybody goes for it.")
    ]
    block_range: Annotated[
        float, between(0, 999, "Cycles from the ball under which one blocks a dribbler's way.")
    ]
    press_range: Annotated[
        float, between(0, 40, "Cycles from the ball within which a second player joins the press.")
    ]
    dribbler_speed: Annotated[
        float, between(0.2, 1.2, "Expected pace of a dribbler, in metres a cycle.")
    ]
    zone_loyalty: Annotated[
        float,
        between(0, 2, "Cycles added for each metre that blocking takes a back from its place."),
    ]
    marking_radius: Annotated[
        float, between(0, 30, "Furthest that a player leaves its formation position to mark.")
    ]
    marking_gap: Annotated[float, between(0, 5, "Metres between a marker and its opponent.")]
    # Stamina
    sprint_reserve: Annotated[
        float, between(0, 4000, "Stamina kept above the level at which recovery would decay.")
    ]
    cruise_floor: Annotated[
        float, between(0, 8000, "Stamina at which a player in no hurry spends just its income.")
    ]
    cruise_effort: Annotated[
        float, between(0.1, 1, "Share of full power that a fresh player in no hurry uses.")
    ]
    urgency: Annotated[
        float, between(0, 1, "How hard defenders run back: 0 is a cruise and 1 a sprint.")
    ]
    settle_distance: Annotated[
        float, between(0.2, 5, "Metres from its place at which a player stops running.")
    ]
    two_legs: Annotated[
        bool, Meta(description="Whether to steer with two-leg dashes, where the server has them.")
    ]
    # Goalie
    goalie_depth: Annotated[float, between(0.5, 12, "Metres off the line when the ball is near.")]
    goalie_sweep: Annotated[
        float,
        between(0, 0.4, "Extra metres off the line for each metre that the ball is beyond 25 m."),
    ]
    goalie_rush_range: Annotated[
        float, between(0, 25, "Distance from goal at which the goalie closes down a free attacker.")
    ]
    goalie_caution: Annotated[
        float, between(-3, 10, "Cycles that the goalie must have to spare to come for a ball.")
    ]
    goalie_effort: Annotated[
        float, between(0.1, 1, "Share of full power with which it goes for a shot.")
    ]
    goalie_formation_share: Annotated[
        float, between(0, 1, "How far it leaves the bisector for the formation's position.")
    ]
    goalie_stance: Annotated[
        float, between(0, 90, "Degrees between the waiting goalie's body and the ball.")
    ]
    # Looking and restarts
    narrow_view_range: Annotated[
        float, between(0, 120, "Distance to the ball under which the view is narrow.")
    ]
    normal_view_range: Annotated[
        float, between(0, 120, "Distance to the ball under which it is normal; beyond, it is wide.")
    ]
    restart_wait: Annotated[
        float, between(0, 80, "Cycles to wait for teammates before taking a restart.")
    ]
    kick_off_wait: Annotated[float, between(0, 80, "The same, for a kick-off.")]
