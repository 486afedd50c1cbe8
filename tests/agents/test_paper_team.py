"""The paper's trees in a match."""

import numpy as np
import pytest

from regista.agents.paper.vocabulary import ATTRIBUTES, CLASSES, PAPER
from regista.agents.team import Team
from regista.agents.trace import Reason
from regista.config.team_file import load_team_file
from regista.learning.class_trees import fit_trees, save_trees
from regista.matches.builtin import BuiltinMatch
from regista.soccer.errors import RegistaError
from regista.soccer.modes import Mode


@pytest.fixture
def paper_team(tmp_path):
    def always(label):
        return fit_trees(np.zeros((1, 9)), [PAPER.classes.index(label)], CLASSES)

    roles = {"idler": always("Wait"), "runner": always("dash0")}
    save_trees(tmp_path / "mine.npz", roles, {"attributes": ATTRIBUTES})
    file = tmp_path / "team.yaml"
    file.write_text("on_ball: {vocabulary: paper, model: mine.npz}", encoding="utf-8")
    return lambda roles: Team(load_team_file(file, [f"on_ball.roles={roles}"]))


def test_the_named_shirts_follow_their_trees_off_the_ball(paper_team):
    match = BuiltinMatch(paper_team("idler=2, runner=3"), Team(load_team_file()), seed=1)
    reasons = {2: set(), 3: set(), 4: set()}
    for _ in range(200):
        match.advance(1)
        for shirt, seen in reasons.items():
            mind = match.state.minds[shirt - 1]
            if mind.world.mode == Mode.PLAY_ON and mind.world.race.attacking:
                seen.add(mind.why.reason)
    assert (reasons[2], reasons[3]) == ({Reason.WAIT_FOR_TEAMMATES}, {Reason.LEARNED_POSITION})
    assert reasons[4] and Reason.WAIT_FOR_TEAMMATES not in reasons[4]


@pytest.mark.parametrize(
    ("roles", "message"),
    [
        ("idle=2", "did you mean 'idler'"),
        ("idler=12", "expected ROLE=SHIRT"),
        ("idler=2, runner=2", "shirt 2 is given twice"),
    ],
)
def test_bad_roles_are_named(paper_team, roles, message):
    with pytest.raises(RegistaError, match=message):
        paper_team(roles)
