"""What can be chosen about a series."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..soccer.errors import RegistaError
from .workers import check_ray

LARGEST_SEED = 2**31 - 1  # rcssserver reads an int


def check_server(server: str, rcssserver: Path | str | None = None) -> None:
    if server not in ("builtin", "rcssserver"):
        raise RegistaError(f"--server {server}: expected builtin or rcssserver")
    if rcssserver and server == "builtin":
        raise RegistaError("--rcssserver needs --server rcssserver")


@dataclass(frozen=True)
class MatchSettings:
    """The options of `regista match`, which docs/commands.md describes."""

    server: str = "builtin"
    games: int = 1
    jobs: int | None = None
    seed: int = 0
    out: Path | str | None = None
    cup: bool = False
    options: Sequence[str] = ()
    overrides: Sequence[str] = ()
    left_overrides: Sequence[str] = ()
    right_overrides: Sequence[str] = ()
    rcssserver: Path | str | None = None
    # For games over UDP only.
    real_time: bool = False
    record: bool = False
    timeout: float = 180.0
    # For built-in games between Regista teams only.
    ray: str | None = None

    def __post_init__(self) -> None:
        check_server(self.server, self.rcssserver)
        check_ray(self.ray)
        if self.games < 1 or (self.jobs is not None and self.jobs < 1):
            raise RegistaError("--games and --jobs must be at least 1")
        if not 0 <= self.seed <= LARGEST_SEED - self.games:
            raise RegistaError(f"--seed must be from 0 to {LARGEST_SEED - self.games}")
        if not self.timeout > 0:
            raise RegistaError("--timeout must be above 0")
