"""A mind laid open just after a decision: its beliefs, and what its learners made of them.

Positions are in the team's frame. Multiplying by `frame` gives the server's.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ..formations.formation import Role
from ..learning.c45.tree import classify, explain
from ..learning.hierarchy import Hierarchy
from ..soccer.physics import view_angle
from .explain import describe_decision, reason_name, rounded
from .mind import Mind, Playbook
from .on_ball import duels
from .on_ball.options import Option
from .paper.in_match import taught_role
from .paper.vocabulary import ATTRIBUTES, PAPER, describe
from .play.grid import cell_of
from .play.modules import destination_point
from .play.value_map import module_weights, value_map
from .team import Team
from .trace import Reason
from .world.beliefs import Player, World
from .world.questions import ball_is_lost, is_known

Json = dict[str, Any]


class Thinker(NamedTuple):
    """`driver` chose the body's action: "brain", "script", "person", or "trees" for `role`."""

    mind: Mind
    team: Team
    driver: str = "brain"
    trees: Hierarchy | None = None
    role: int = 0


def _known(players: list[Player], but: int = 0) -> list[Json]:
    return [
        {"number": n, "position": rounded(p.pos), "age": int(p.age), "error": round(p.error, 1)}
        for n, p in enumerate(players, 1)
        if is_known(p) and n != but
    ]


def _beliefs(world: World) -> Json:
    me = world.me
    return {
        "frame": int(world.frame),
        "face": round(me.body + me.neck, 1),
        "view_angle": view_angle(world.rules.server, me.view_width),
        "ball_lost": ball_is_lost(world),
        "offside_line": round(world.offside_line, 2),
        "mates": _known(world.mates, but=me.number),
        "opponents": _known(world.opponents),
    }


def _positioning(mind: Mind, team: Team) -> Json | None:
    playbook = team.playbook
    if not playbook.learned_positions or mind.world.me.goalie:
        return None
    weights = {name: round(float(weight), 4) for name, weight in module_weights(team, mind).items()}
    if mind.why.reason != Reason.LEARNED_POSITION or not mind.run.open:
        return {"weights": weights, "values": None, "cell": None}
    grid = value_map(mind, playbook)
    cell = cell_of(destination_point(mind, playbook, mind.run.destination))
    return {
        "weights": weights,
        "values": [[None if math.isnan(v) else round(v, 5) for v in c] for c in grid.tolist()],
        "cell": divmod(cell, grid.shape[1]),
    }


def _paper_steps(trees: Hierarchy, role: int, world: World) -> list[Json]:
    """A class below zero says where the next tree starts."""
    row = np.zeros(len(ATTRIBUTES))
    describe(world, row)
    steps: list[Json] = []
    link = 0
    while link < 0 or not steps:
        root = trees.roots[role] - link
        link, tests = classify(trees.nodes, root, row), explain(trees.nodes, root, row, ATTRIBUTES)
        verdict = PAPER.classes[link] if link >= 0 else "ask the next tree"
        steps.append({"tree": "subclass" if steps else "main", "tests": tests, "verdict": verdict})
    return steps


def _option_name(option: Option) -> str:
    where = option.receiver or f"({option.target.real:.0f}, {option.target.imag:.0f})"
    return f"{reason_name(option.reason).replace('_', ' ')} to {where}"


def _duel_steps(mind: Mind, playbook: Playbook) -> list[Json]:
    """The duels that the chosen option fought, in their order."""
    shortlist, nodes, steps = mind.shortlist, playbook.trees.nodes, []
    row = np.zeros(len(duels.ATTRIBUTES))
    for duel in shortlist.duels[: shortlist.duel_count]:
        if shortlist.chosen in (duel.challenger, duel.incumbent):
            pair = shortlist.options[duel.challenger], shortlist.options[duel.incumbent]
            duels.describe_duel(*pair, row)
            tree = pair[0].kind if pair[0].kind == pair[1].kind else duels.ROOT
            steps.append(
                {
                    "tree": duels.TREES[tree],
                    "question": " challenges ".join(map(_option_name, pair)),
                    "tests": explain(nodes, duel.root, row, duels.ATTRIBUTES),
                    "verdict": f"the {duels.VERDICTS[classify(nodes, duel.root, row)]} wins",
                }
            )
    return steps


def _tree_steps(thinker: Thinker) -> list[Json]:
    mind, playbook = thinker.mind, thinker.team.playbook
    if thinker.driver == "trees" and thinker.trees is not None:
        return _paper_steps(thinker.trees, thinker.role, mind.world)
    if thinker.driver != "brain":
        return []
    if mind.shortlist.fresh:
        return _duel_steps(mind, playbook)
    role = 0 if mind.world.me.goalie else taught_role(mind, playbook)
    return _paper_steps(playbook.pupils.trees, role - 1, mind.world) if role else []


def describe_mind(thinker: Thinker) -> Json:
    """`describe_decision`, with `driver`, `role`, `beliefs`, `positioning` and `trees`."""
    mind, team = thinker.mind, thinker.team
    role = Role(team.playbook.formation.roles[mind.world.me.number - 1])
    return describe_decision(mind) | {
        "driver": thinker.driver,
        "role": role.name.lower(),
        "beliefs": _beliefs(mind.world),
        "positioning": _positioning(mind, team) if thinker.driver == "brain" else None,
        "trees": _tree_steps(thinker),
    }
