"""Matching a word that a user typed to the words that are allowed."""

import difflib
from collections.abc import Collection, Iterable


def as_declared(word: object, allowed: Collection[str]) -> str | None:
    """The allowed word that this is in any letter case. An exact match settles a doubt."""
    if (text := str(word)) in allowed:
        return text
    alike = [each for each in allowed if each.casefold() == text.casefold()]
    return alike[0] if len(alike) == 1 else None


def closest(word: object, allowed: Iterable[str]) -> str | None:
    """What a slip of the fingers probably meant."""
    folded = {each.casefold(): each for each in allowed}
    close = difflib.get_close_matches(str(word).casefold(), folded, n=1)
    return folded[close[0]] if close else None


def unknown_key_message(key: object, allowed: Iterable[str], what: str = "key") -> str:
    """Such as "unknown key 'atack'; did you mean 'attack'?"; with no near miss, the choices."""
    choices = list(allowed)
    if close := closest(key, choices):
        return f"unknown {what} {key!r}; did you mean {close!r}?"
    return f"unknown {what} {key!r}; choose from {', '.join(choices)}"
