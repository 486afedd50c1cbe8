"""`regista train trees`: the match team's trees learn from the planner."""
