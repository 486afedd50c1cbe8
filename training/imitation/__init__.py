"""Imitates another team from its match logs. docs/imitation.md describes each step."""
