"""Drills: a few players repeat one scene, and each trial is judged."""
