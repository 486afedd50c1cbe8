"""The learner's view of the world: the destinations on offer, and each element's state for each."""

import math

from ...config.presets import OUR_ELEMENTS
from ...learning.ammql import MAX_ELEMENTS
from ...learning.q_table import MAX_STATE
from ...soccer.compiled import call_address, compiled
from ...soccer.geometry import Vec, length
from ...soccer.pitch import onto_pitch
from ..mind import Mind, Playbook
from ..on_ball.prospects import lane_chance
from ..world.beliefs import World
from ..world.questions import nearest_opponent, nearest_teammate
from .grid import CELL, COLUMNS, ROWS, cell_centre, cell_of, grid_state, relative_state
from .support import in_support, promise, tiredness

ONSIDE_MARGIN = 0.8
STRIDE = 2.5  # metres between neighbouring candidates in the `match` preset
FURTHEST = abs(Vec(2.0, 2.0)) * STRIDE
_USERS_FIRST = len(OUR_ELEMENTS)


@compiled
def onside(world: World, point: Vec) -> Vec:
    return onto_pitch(Vec(min(point.real, world.offside_line - ONSIDE_MARGIN), point.imag), 1.0)


@compiled
def home_of(mind: Mind) -> Vec:
    return mind.homes[mind.world.me.number - 1]


@compiled
def destination_point(mind: Mind, playbook: Playbook, destination: Vec) -> Vec:
    """Where a candidate's destination is now: an offset moves with the formation."""
    origin = home_of(mind) if playbook.preset.describe_candidates else 0j
    return onside(mind.world, origin + destination)


@compiled
def _mirrored(offset: Vec, mind: Mind) -> Vec:
    """So that both wings share their experience."""
    return offset.conjugate() if home_of(mind).imag > 0.0 else offset


@compiled
def _describe_cell(mind: Mind, point: Vec, states: list[int]) -> None:
    world, ball = mind.world, mind.world.race.focus
    states[0] = relative_state(_mirrored(nearest_teammate(world, ball), mind), 1.0)
    states[1] = relative_state(_mirrored(nearest_opponent(world, ball), mind), 1.0)
    states[2] = relative_state(_mirrored(world.me.pos - ball, mind), 1.0)
    states[3] = relative_state(_mirrored(nearest_teammate(world, point), mind), 1.0)
    states[4] = relative_state(_mirrored(nearest_opponent(world, point), mind), 1.0)
    states[5] = relative_state(_mirrored(world.me.pos - point, mind), 1.0)


@compiled
def _describe_offset(mind: Mind, playbook: Playbook, point: Vec, states: list[int]) -> None:
    world, home = mind.world, home_of(mind)
    role = playbook.formation.roles[world.me.number - 1]
    states[2] = grid_state(length(point - onside(world, home)) / FURTHEST * COLUMNS, role)
    states[5] = grid_state(5.0 * math.sqrt(length(point - world.me.pos)), tiredness(world) * ROWS)
    states[0] = states[1] = states[3] = states[4] = 0  # too far from the ball for them to matter
    if in_support(world, home):
        lane = lane_chance(world, world.race.focus, point)
        gain = promise(world, playbook.tactics, point) if lane > 0.0 else 0.0
        states[0] = relative_state(_mirrored(point - world.race.focus, mind), 0.7)
        states[1] = grid_state(9.0 * math.sqrt(gain), lane * (ROWS - 1) + 0.5)
        states[3] = relative_state(_mirrored(nearest_teammate(world, point), mind), 0.4)
        states[4] = relative_state(_mirrored(nearest_opponent(world, point), mind), 0.3)


@compiled
def offer(mind: Mind, playbook: Playbook, destination: Vec) -> None:
    """Add a candidate, with its action and its states."""
    run, index = mind.run, mind.run.candidates.count
    candidates, states = run.candidates, run.candidates.states[index]
    candidates.destinations[index], candidates.count = destination, index + 1
    if playbook.preset.describe_candidates:
        run.point, candidates.actions[index] = destination_point(mind, playbook, destination), 0
        _describe_offset(mind, playbook, run.point, states)
    else:
        run.point, candidates.actions[index] = destination, cell_of(_mirrored(destination, mind))
        _describe_cell(mind, run.point, states)
    for element in range(_USERS_FIRST, MAX_ELEMENTS):
        if playbook.elements[element]:
            run.state = 0
            call_address(playbook.elements[element], mind, playbook)
            if not 0 <= run.state <= MAX_STATE:
                raise IndexError("a module's state must be from 0 to 1020")
            states[element] = run.state


@compiled
def _offer_cells(mind: Mind, playbook: Playbook) -> None:
    """The cells around the formation position, its own first, that are not offside."""
    centre = cell_of(onside(mind.world, home_of(mind)) - 0.5 * CELL.real)
    for dx in (0, -1, 1):
        for dy in (0, -1, 1):
            column, row = centre // ROWS + dx, centre % ROWS + dy
            point = cell_centre(column * ROWS + row)
            allowed = point.real <= mind.world.offside_line or dx == dy == 0
            if 0 <= column < COLUMNS and 0 <= row < ROWS and allowed:
                offer(mind, playbook, point)


@compiled
def _offer_offsets(mind: Mind, playbook: Playbook) -> None:
    """The formation position first. Those beyond the offside line land on it, so its gaps are on
    offer too."""
    for dx in (0, -1, 1, -2, 2):
        for dy in (0, -1, 1, -2, 2):
            offer(mind, playbook, Vec(dx, dy) * STRIDE)


@compiled
def list_candidates(mind: Mind, playbook: Playbook) -> None:
    mind.run.candidates.count = 0
    if playbook.preset.describe_candidates:
        _offer_offsets(mind, playbook)
    else:
        _offer_cells(mind, playbook)
