"""Tunes a team's settings and formation by CMA-ES: `regista train tactics`."""
