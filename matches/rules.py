"""Turns rcssserver's `server::key=value` options into the built-in simulator's rules."""

import math
from collections.abc import Sequence
from typing import get_type_hints

from ..soccer.errors import RegistaError
from ..soccer.params import PlayerParams, Rules, ServerParams, default_rules, place_landmarks
from .rcssserver import LEAGUE

_SWITCHES = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}
_EXPECTED = {bool: "true or false", int: "a whole number", float: "a number"}


def rules_from_options(options: Sequence[str], *, cup: bool) -> Rules | None:
    """None stands for a plain league match."""
    if not options and not cup:
        return None
    rules = default_rules()
    for option in options if cup else (*LEAGUE, *options):
        _apply(rules, option)
    place_landmarks(rules)
    return rules


def _apply(rules: Rules, option: str) -> None:
    key, _, text = option.partition("=")
    section, _, name = key.partition("::")
    declaration = {"server": ServerParams, "player": PlayerParams}.get(section)
    kind = get_type_hints(declaration).get(name) if declaration else None
    if kind is None:
        raise RegistaError(f"--option {option}: the built-in simulator has no setting {key}")
    try:
        value = _SWITCHES[text.lower()] if kind is bool else kind(text)
        if not math.isfinite(value):
            raise ValueError(text)
        setattr(getattr(rules, section), name, value)
    except (KeyError, ValueError, OverflowError):
        raise RegistaError(f"--option {option}: expected {_EXPECTED[kind]}") from None
