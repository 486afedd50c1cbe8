"""Fits a formation: for each phase and ball position, the place that each player is making for.

Players lag behind their places, so their mean positions would give a team that lags twice. One who
stands is at its place, and one who runs has it somewhere ahead: the fit alternates between
guessing where, and least squares over a grid of ball positions.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial

import numpy as np
from scipy import sparse

from ...agents.play.modules import ONSIDE_MARGIN
from ...formations.formation import Phase
from ...formations.roles import infer_roles
from ...formations.samples import FALLBACKS
from ...soccer.modes import Mode
from ...soccer.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE
from ...soccer.records import Floats, Points
from .footage import Footage

XS = np.array([-52.5, -47, -42, -36, -29, -20, -10, 0, 10, 20, 29, 36, 44, 52.5])
YS = np.array([-34.0, -26, -18, -11, -5, 0, 5, 11, 18, 26, 34])
GRID = (XS[:, None] + 1j * YS).ravel()
CENTRE = int(np.abs(GRID).argmin())

OPEN_PLAY = (Phase.ATTACK, Phase.DEFENCE)
ROUNDS = 12
RUNNING = 1.2  # metres covered in LATER cycles
LONGEST_RUN = 20.0  # metres
STRAYING = 4.0  # metres from its place at which a sighting counts half: it may be on other business
SMOOTHING = 3.0  # in sightings: how strongly neighbouring grid points hold together
FEWEST_RESTARTS = 5  # with fewer, a phase is left to the formation's fallback
_FIELDS = ("focus", "offside_line", "present", "pos", "later", "frozen", "cycles_to_ball")

Sightings = dict[str, np.ndarray]


def _blend(balls: Points) -> sparse.csr_array:
    """The weight of each grid point for each ball position."""
    x = np.interp(balls.real, XS, np.arange(len(XS))).clip(max=len(XS) - 1.000001)
    y = np.interp(balls.imag, YS, np.arange(len(YS))).clip(max=len(YS) - 1.000001)
    corner, u, v = x.astype(int) * len(YS) + y.astype(int), x % 1.0, y % 1.0
    weights = np.stack([(1 - u) * (1 - v), (1 - u) * v, u * (1 - v), u * v], axis=1)
    points = corner[:, None] + [0, 1, len(YS), len(YS) + 1]
    starts = 4 * np.arange(len(balls) + 1)
    return sparse.csr_array((weights.ravel(), points.ravel(), starts), (len(balls), len(GRID)))


def _roughness() -> Floats:
    steps = [np.diff(np.eye(len(axis)), axis=0) for axis in (XS, YS)]
    along, across = (step.T @ step for step in steps)
    joined = np.kron(along, np.eye(len(YS))) + np.kron(np.eye(len(XS)), across)
    return SMOOTHING * (joined + 0.01 * np.eye(len(GRID)))


def _gather(footage: Sequence[Footage], chosen: Callable[[np.ndarray], np.ndarray]) -> Sightings:
    masks = [(side.moments, chosen(side.moments)) for side in footage]
    return {name: np.concatenate([m[name][mask] for m, mask in masks]) for name in _FIELDS}


def _is_free(seen: Sightings, player: int) -> np.ndarray:
    """Not on the ground, nor the one whose ball it is."""
    cycles = seen["cycles_to_ball"][:, :TEAM_SIZE]
    busy = cycles[:, player] <= np.maximum(cycles.min(axis=1), 3)
    return (seen["present"][:, player] > 0) & (seen["frozen"][:, player] == 0) & ~busy


def _plane(seen: Sightings, player: int) -> Points:
    """The player's position as a linear function of the ball's, for where logs are few."""
    there = seen["present"][:, player] > 0
    if not there.any():
        return np.full(len(GRID), -0.5 * HALF_LENGTH + 3j * (player - TEAM_SIZE // 2))
    balls, places = seen["focus"][there], seen["later"][there, player].astype(complex)
    terms, grid = (
        np.stack([b.real, b.imag]) - [[balls.real.mean()], [balls.imag.mean()]]
        for b in (balls, GRID)
    )
    slopes = np.linalg.solve(terms @ terms.T + 1e3 * np.eye(2), terms @ (places - places.mean()))
    return places.mean() + slopes @ grid


def _fit_player(seen: Sightings, phase: Phase, player: int, prior: Points) -> Points:
    free = _is_free(seen, player)
    pos, later = seen["pos"][free, player], seen["later"][free, player]
    if phase not in OPEN_PLAY:  # they have had time to get there
        later = pos
    line = seen["offside_line"][free] - ONSIDE_MARGIN if phase == Phase.ATTACK else np.inf
    covered = np.abs(later - pos)
    heading = np.where(covered > RUNNING, (later - pos) / covered.clip(RUNNING), 0.0)
    blend, roughness = _blend(seen["focus"][free]), _roughness()
    base, goals, weights = blend @ prior, later, np.ones(len(pos))
    for _ in range(ROUNDS):
        weighed = blend.T * weights
        shift = np.linalg.solve((weighed @ blend).toarray() + roughness, weighed @ (goals - base))
        homes = base + blend @ shift
        spots = np.minimum(homes.real, line) + 1j * homes.imag
        ahead = ((spots - later) * heading.conjugate()).real.clip(0.0, LONGEST_RUN)
        misses = later + heading * ahead - spots
        goals, weights = homes + misses, 1.0 / (1.0 + (np.abs(misses) / STRAYING) ** 2)
    return prior + shift


def _in_phase(phase: Phase, moments: np.ndarray) -> np.ndarray:
    mode, ours = moments["mode"], moments["attacking"]
    if phase in OPEN_PLAY:
        return (mode == Mode.PLAY_ON) & (ours == (phase == Phase.ATTACK))
    if phase == Phase.KICK_OFF:
        return (mode == Mode.KICK_OFF) & moments["last_of_mode"]
    goal_kick = phase in (Phase.OUR_GOAL_KICK, Phase.THEIR_GOAL_KICK)
    others = (Mode.KICK_IN, Mode.FREE_KICK, Mode.CORNER_KICK, Mode.INDIRECT_FREE_KICK)
    taken = np.isin(mode, Mode.GOAL_KICK if goal_kick else others) & moments["last_of_mode"]
    return taken & (ours == (phase in (Phase.OUR_RESTART, Phase.OUR_GOAL_KICK)))


def _kick_off(seen: Sightings) -> Points | None:
    free = np.stack([_is_free(seen, player) for player in range(TEAM_SIZE)], axis=1)
    counted = np.where(free.any(axis=0), free, (seen["present"][:, :TEAM_SIZE] > 0))
    if not counted.any(axis=0).all():
        return None
    places = np.where(counted, seen["pos"][:, :TEAM_SIZE], complex(np.nan, np.nan))
    x, y = (np.nanmedian(part, axis=0) for part in (places.real, places.imag))
    return (np.minimum(x, -0.5) + 1j * y)[None, :]


def fit_positions(footage: Sequence[Footage], pool: Executor) -> dict[Phase, Points]:
    """For each phase that the logs show: the eleven positions for each point of GRID."""
    open_play = _gather(footage, lambda moments: moments["mode"] == Mode.PLAY_ON)
    planes = np.stack([_plane(open_play, player) for player in range(TEAM_SIZE)], axis=1)
    shapes: dict[Phase, Points] = {}
    for phase in Phase:
        seen = _gather(footage, partial(_in_phase, phase))
        if phase == Phase.KICK_OFF:
            if (line_up := _kick_off(seen)) is not None:
                shapes[phase] = line_up
        elif phase in OPEN_PLAY or len(seen["focus"]) >= FEWEST_RESTARTS:
            prior = planes if phase in OPEN_PLAY else shapes.get(FALLBACKS[phase], planes)
            fit = partial(_fit_player, seen, phase)
            shapes[phase] = np.stack(list(pool.map(fit, range(TEAM_SIZE), prior.T)), axis=1)
    return shapes


def _pair(point: complex) -> str:
    x, y = (
        np.clip(point.real, -HALF_LENGTH, HALF_LENGTH),
        np.clip(point.imag, -HALF_WIDTH, HALF_WIDTH),
    )
    return f"[{x:.1f}, {y:.1f}]"


def formation_text(shapes: dict[Phase, Points]) -> str:
    homes = 0.5 * (shapes[Phase.ATTACK][CENTRE] + shapes[Phase.DEFENCE][CENTRE])
    roles = infer_roles(["goalie", *[""] * (TEAM_SIZE - 1)], list(homes))
    lines = ["roles:", *(f"  {n}: {role.name.lower()}" for n, role in enumerate(roles, 1))]
    for phase, shape in shapes.items():
        lines += ["", f"{phase.name.lower()}:"]
        for ball, team in zip([0j] if phase == Phase.KICK_OFF else GRID, shape, strict=True):
            players = ", ".join(f"{n}: {_pair(home)}" for n, home in enumerate(team, 1))
            lines += [f"  - ball: {_pair(ball)}", f"    players: {{{players}}}"]
    return "\n".join(lines) + "\n"
