"""Regista, a RoboCup 2D soccer team."""
