"""The vocabulary of the hierarchical trees paper: what a player notes, and what it can be told."""
