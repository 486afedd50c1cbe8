"""Puts teams and a server together."""
