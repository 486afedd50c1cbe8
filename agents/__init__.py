"""The players and the coach."""
