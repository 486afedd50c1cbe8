"""The learner's opinion of the whole pitch, for people to look at."""

import numpy as np

from ...learning.ammql import appraise
from ...soccer.compiled import bind, compiled
from ...soccer.records import Floats, new, raw_bytes
from ..mind import Mind, Playbook
from ..team import Team
from .grid import CELLS, COLUMNS, ROWS, cell_centre
from .modules import home_of, offer


@compiled
def _fill(mind: Mind, playbook: Playbook, values: Floats) -> None:
    candidates, role = mind.run.candidates, playbook.formation.roles[mind.world.me.number - 1]
    origin = home_of(mind) if playbook.preset.describe_candidates else 0j
    for cell in range(CELLS):
        if cell_centre(cell).real <= mind.world.offside_line:
            candidates.count = 0
            offer(mind, playbook, cell_centre(cell) - origin)
            appraise(playbook.q_table, mind.tables, candidates, role)
            values[cell] = candidates.values[0]


def value_map(mind: Mind, playbook: Playbook) -> Floats:
    """Equation 3's sum for the centre of each of the 16 x 11 cells; NaN for one that is offside."""
    values = np.full(CELLS, np.nan)
    if playbook.learned_positions:
        scratch = new(Mind)
        raw_bytes(scratch)[:] = raw_bytes(mind)
        bind(_fill, scratch, playbook, values)()
    return values.reshape(COLUMNS, ROWS)


def module_weights(team: Team, mind: Mind) -> dict[str, float]:
    weights = mind.tables.weights[team.playbook.formation.roles[mind.world.me.number - 1]]
    return dict(zip(team.model.module_names(), weights.tolist(), strict=False))
