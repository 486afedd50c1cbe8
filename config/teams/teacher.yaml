# The shipped team with the look-ahead planner in place of the trees that imitate it.
name: Teacher
on_ball:
  chooser: planner
