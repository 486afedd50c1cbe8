# The shipped team without AMMQL: attackers keep to their formation positions.
name: FormationOnly
off_ball:
  learner: formation
