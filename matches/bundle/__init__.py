"""The competition bundle: a team with all that it needs to play on a bare machine."""
