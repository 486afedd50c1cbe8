import pytest

from regista.agents.team import Team
from regista.config.team_file import load_team_file
from regista.training.positioning import train_positioning
from regista.training.self_play import Schedule
from regista.training.trees import train_trees


@pytest.mark.parametrize("preset", ["match", "paper"])
def test_positioning_learns_the_same_model_on_any_number_of_cores(tmp_path, preset):
    file = load_team_file("regista", [f"off_ball.preset={preset}"])
    for jobs in (1, 2):
        out = tmp_path / f"{jobs}.npz"
        report = train_positioning(file, out, Schedule(1, 2, jobs=jobs))
    assert (tmp_path / "1.npz").read_bytes() == out.read_bytes()
    team = Team(load_team_file("regista", [f"off_ball.preset={preset}", f"off_ball.model={out}"]))
    assert team.tables.visits[0].sum() == report.decisions > 1000


def test_trees_recover_most_of_the_planners_judgement(tmp_path):
    report = train_trees(load_team_file(), tmp_path / "trees.npz", Schedule(2, 2, jobs=2))
    assert report.regret < 0.2 * report.random_regret
