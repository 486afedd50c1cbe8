"""The paper's 16 x 11 grid, for places on the pitch and for offsets."""

from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, clamp, length
from ...soccer.pitch import HALF_LENGTH, HALF_WIDTH

COLUMNS, ROWS = 16, 11
CELLS = COLUMNS * ROWS
CELL = Vec(2.0 * HALF_LENGTH / COLUMNS, 2.0 * HALF_WIDTH / ROWS)
UNKNOWN_STATE = CELLS  # the player that an element describes has not been seen
FAR = 100.0  # as the offset of such a player


@compiled
def grid_state(column: float, row: float) -> int:
    return int(clamp(column, 0, COLUMNS - 1)) * ROWS + int(clamp(row, 0, ROWS - 1))


@compiled
def cell_of(point: Vec) -> int:
    return grid_state((point.real + HALF_LENGTH) / CELL.real, (point.imag + HALF_WIDTH) / CELL.imag)


@compiled
def cell_centre(cell: int) -> Vec:
    x, y = (cell // ROWS + 0.5) * CELL.real, (cell % ROWS + 0.5) * CELL.imag
    return Vec(x - HALF_LENGTH, y - HALF_WIDTH)


@compiled
def relative_state(offset: Vec, grain: float) -> int:
    """An offset on the grid, with cells `grain` times the pitch's, clamped at the edges."""
    if length(offset) >= FAR:
        return UNKNOWN_STATE
    column, row = offset.real / (grain * CELL.real), offset.imag / (grain * CELL.imag)
    return grid_state(column + COLUMNS // 2 + 0.5, row + ROWS // 2 + 0.5)
