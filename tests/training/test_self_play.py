from regista.config.team_file import load_team_file
from regista.training.self_play import Schedule
from regista.training.trees import train_trees


def test_trees_recover_most_of_the_planners_judgement(tmp_path):
    report = train_trees(load_team_file(), tmp_path / "trees.npz", Schedule(2, 2, jobs=2))
    assert report.regret < 0.2 * report.random_regret
