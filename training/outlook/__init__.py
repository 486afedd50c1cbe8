"""`regista train outlook`: what an option on the ball is worth, from trying it."""
