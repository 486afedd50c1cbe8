"""Turns rcssserver's `server::key=value` options into the built-in simulator's rules."""

from collections.abc import Sequence

from ..simulator.udp.settings import read_setup
from ..soccer.errors import RegistaError
from ..soccer.params import Rules
from .rcssserver import LEAGUE


def rules_from_options(options: Sequence[str], *, cup: bool) -> Rules:
    """Without `cup`, a league match, unless the options say otherwise."""
    setup = read_setup(options if cup else (*LEAGUE, *options))
    if setup.seed is not None:
        raise RegistaError("--option player::random_seed: give --seed instead")
    return setup.rules


def finite_rules(options: Sequence[str], *, cup: bool) -> Rules:
    """For a game that is played to its end."""
    rules = rules_from_options(options, cup=cup)
    if rules.server.half_time <= 0:
        raise RegistaError("server::half_time must be above 0, or the game never ends")
    return rules
