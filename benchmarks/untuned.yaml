# The shipped team with settings that were guessed, and never fitted or tuned: an ablation.
name: Untuned
tactics:
  progress_value: 0.09
  threat_value: 0.55
  threat_range: 9.0
  free_run_share: 0.6
  space_value: 0.15
  turnover_cost: 0.6
  impatience: 0.004
  commitment: 0.04
  look_ahead_weight: 0.6
  reaction_cycles: 1.0
  tackle_reach: 0.2
  unseen_credit: 0.3
  risk_blur: 0.16
  risk_blur_growth: 0.035
  tackle_odds: 0.85
  desperate_tackle_odds: 0.6
  dribbler_speed: 0.7
  marking_radius: 11.0
  marking_gap: 1.2
  sprint_reserve: 300.0
  cruise_floor: 4200.0
  goalie_depth: 3.0
