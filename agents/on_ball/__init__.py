"""What to do with the ball: options, the planner and the trees that choose."""
