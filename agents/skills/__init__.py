"""Exact physics that turns an intention into a command."""
