"""AMMQL's view of the world: the destinations on offer, and the six modules' states for each."""

import math

from ...formations.formation import Role
from ...learning.ammql import COLUMNS, ROWS, UNKNOWN_STATE, Candidates
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, clamp, length
from ...soccer.pitch import HALF_LENGTH, HALF_WIDTH, onto_pitch
from ..mind import Mind, Playbook
from ..on_ball.prospects import lane_width
from ..world.beliefs import World
from ..world.questions import nearest_opponent, nearest_teammate

CELL = Vec(2.0 * HALF_LENGTH / COLUMNS, 2.0 * HALF_WIDTH / ROWS)
ONSIDE_MARGIN = 0.8
FAR = 100.0  # as the offset of a player who is not known
MODULE_NAMES = (
    "teammate_from_ball",
    "opponent_from_ball",
    "agent_from_ball",
    "teammate_from_destination",
    "opponent_from_destination",
    "agent_from_destination",
)


@compiled
def _state(column: float, row: float) -> int:
    return int(clamp(column, 0, COLUMNS - 1)) * ROWS + int(clamp(row, 0, ROWS - 1))


@compiled
def cell_of(point: Vec) -> int:
    return _state((point.real + HALF_LENGTH) / CELL.real, (point.imag + HALF_WIDTH) / CELL.imag)


@compiled
def cell_centre(cell: int) -> Vec:
    x, y = (cell // ROWS + 0.5) * CELL.real, (cell % ROWS + 0.5) * CELL.imag
    return Vec(x - HALF_LENGTH, y - HALF_WIDTH)


@compiled
def relative_state(offset: Vec, grain: float) -> int:
    """An offset on the 16 x 11 grid, with cells `grain` times the pitch's, clamped at the edges."""
    if length(offset) >= FAR:
        return UNKNOWN_STATE
    column, row = offset.real / (grain * CELL.real), offset.imag / (grain * CELL.imag)
    return _state(column + COLUMNS // 2 + 0.5, row + ROWS // 2 + 0.5)


@compiled
def onside(world: World, point: Vec) -> Vec:
    return onto_pitch(Vec(min(point.real, world.offside_line - ONSIDE_MARGIN), point.imag), 1.0)


@compiled
def _paper_candidates(world: World, home: Vec, candidates: Candidates) -> None:
    """The cells around the formation position, its own first, that are not offside."""
    ball, centre = world.race.focus, cell_of(onside(world, home) - 0.5 * CELL.real)
    for dx in (0, -1, 1):
        for dy in (0, -1, 1):
            column, row = centre // ROWS + dx, centre % ROWS + dy
            cell = column * ROWS + row
            point = cell_centre(cell)
            if not (0 <= column < COLUMNS and 0 <= row < ROWS):
                continue
            if cell != centre and point.real > world.offside_line:
                continue
            states = candidates.states[candidates.count]
            states[0] = relative_state(nearest_teammate(world, ball), 1.0)
            states[1] = relative_state(nearest_opponent(world, ball), 1.0)
            states[2] = relative_state(world.me.pos - ball, 1.0)
            states[3] = relative_state(nearest_teammate(world, point), 1.0)
            states[4] = relative_state(nearest_opponent(world, point), 1.0)
            states[5] = relative_state(world.me.pos - point, 1.0)
            candidates.actions[candidates.count] = cell
            candidates.destinations[candidates.count] = point
            candidates.count += 1


@compiled
def _inward(offset: Vec, home: Vec) -> Vec:
    """Mirrored so that both wings share their experience."""
    return offset.conjugate() if home.imag > 0.0 else offset


@compiled
def _match_candidates(world: World, home: Vec, role: int, candidates: Candidates) -> None:
    """Offsets from the formation position, itself first. Those beyond the offside line land on
    it, so its gaps are on offer too."""
    ball = world.race.focus
    freedom = 0.3 if role == Role.CENTRE_BACK else 0.5 if role == Role.SIDE_BACK else 1.0
    for dx in (0, -1, 1, -2, 2):
        for dy in (0, -1, 1, -2, 2):
            offset = Vec(dx * CELL.real, dy * CELL.imag) * (0.5 * freedom)
            point = onside(world, home + offset)
            width, distance = lane_width(world, ball, point), length(point - ball)
            states = candidates.states[candidates.count]
            states[0] = relative_state(_inward(point - ball, home), 0.7)
            states[1] = _state(math.sqrt(width) * COLUMNS, distance / 3.5)
            states[2] = (role * 5 + dx + 2) * 5 + (-dy if home.imag > 0.0 else dy) + 2
            states[3] = relative_state(_inward(nearest_teammate(world, point), home), 0.4)
            states[4] = relative_state(_inward(nearest_opponent(world, point), home), 0.3)
            states[5] = relative_state(_inward(world.me.pos - point, home), 0.4)
            candidates.actions[candidates.count] = 0
            candidates.destinations[candidates.count] = offset
            candidates.count += 1


@compiled
def destination_point(mind: Mind, playbook: Playbook, destination: Vec) -> Vec:
    """Where a candidate's destination is now: an offset moves with the formation."""
    home = mind.homes[mind.world.me.number - 1]
    return onside(mind.world, destination + (home if playbook.preset.describe_candidates else 0j))


@compiled
def list_candidates(mind: Mind, playbook: Playbook) -> None:
    world, candidates, index = mind.world, mind.run.candidates, mind.world.me.number - 1
    role, home = playbook.formation.roles[index], mind.homes[index]
    candidates.count = 0
    if playbook.preset.describe_candidates:
        _match_candidates(world, home, role, candidates)
    else:
        _paper_candidates(world, home, candidates)
