"""The browser page: watch matches, see why players act, teach them, and edit formations."""
