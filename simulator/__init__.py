"""The built-in simulator: physics, sensors and referee."""
