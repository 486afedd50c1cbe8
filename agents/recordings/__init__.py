"""What the clients heard and said in a match, and their decisions made again from it."""
