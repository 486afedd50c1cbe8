"""What a player believes, and how its percepts change that."""
