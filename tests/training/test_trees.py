from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from regista import RegistaError, Team, load_team_file
from regista.agents.on_ball.duels import ATTRIBUTES, TREES, judge_duels
from regista.agents.on_ball.options import Kind, Shortlist
from regista.formations.formation import Role
from regista.learning.checkpoint import checkpoint_folder
from regista.learning.hierarchy import load_hierarchy
from regista.learning.model_file import load_model
from regista.learning.observations import Episode, load_observations
from regista.soccer.records import new_rows
from regista.training.self_play import Schedule
from regista.training.trees.demonstrations import observe_duels
from regista.training.trees.duels import DUELS, agreement, learn_duels
from regista.training.trees.train import refit_trees, train_trees


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    out, schedule = folder / "trees.npz", Schedule(2, 2, jobs=2)
    return out, train_trees(load_team_file(), out, schedule, observations=folder / "duels")


def test_trees_recover_most_of_the_planners_judgement(run):
    out, report = run
    assert report.regret < 0.2 * report.random_regret
    assert not checkpoint_folder(out).exists()


def test_the_trees_make_nearly_every_choice(run):
    report = run[1]
    assert report.chooser == "trees"
    assert 0.95 < report.choices.share <= 1.0
    assert report.choices.open_play["chosen"] > 1000 and report.choices.restarts["chosen"] > 0


def test_an_interrupted_run_resumes_to_the_same_bytes(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    out, matches_left = Path("trees"), iter(range(3))  # not to be taken for the shipped `trees`

    def interrupt_the_fourth():
        if next(matches_left, None) is None:
            raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        train_trees(load_team_file(), out, Schedule(2, 2, jobs=1, on_match=interrupt_the_fourth))
    assert len(list(checkpoint_folder(out).glob("match-*"))) == 3
    assert out.read_bytes() != run[0].read_bytes()
    with pytest.raises(RegistaError, match=r"tactics\.impatience was .*, and is 0\.0125"):
        changed = load_team_file("regista", ["tactics.impatience=0.0125"])
        train_trees(changed, out, Schedule(2, 2), resume=True)
    assert train_trees(load_team_file(), str(out), Schedule(2, 2), resume=True) == run[1]
    assert out.read_bytes() == run[0].read_bytes()


def test_saved_duels_give_the_same_trees(run, tmp_path):
    data = load_observations(run[0].parent / "duels", DUELS)
    assert [episode.name for episode in data.episodes] == [f"match-{seed}" for seed in range(4)]
    report = refit_trees(data, tmp_path / "again.npz")
    assert report.held_out_duels == np.count_nonzero(data.episode == 1)
    assert report.agreement > 0.85
    first, again = (load_model(path, "trees")[0] for path in (run[0], tmp_path / "again.npz"))
    assert all(first[name].tolist() == again[name].tolist() for name in TREES)


def pass_or_dribble(count, pass_value):
    shortlists = new_rows(Shortlist, count)
    shortlists["count"] = 2
    shortlists["options"]["kind"][:, :2] = Kind.PASS, Kind.DRIBBLE
    shortlists["options"]["value"][:, 0] = pass_value
    return shortlists


def test_a_role_with_enough_duels_gets_its_own_tree(tmp_path):
    roles = np.repeat([Role.MIDFIELDER, Role.WINGER, Role.STRIKER], [3000, 2000, 10])
    shortlists = pass_or_dribble(len(roles), np.where(roles == Role.MIDFIELDER, 0.01, -0.01))
    data = observe_duels(Episode("scene", "program"), shortlists, roles, np.arange(len(roles)))
    out = tmp_path / "roles.npz"

    assert agreement(learn_duels(data, out).hierarchy, data) == pytest.approx(3000 / 5010)
    learned = learn_duels(data, out, per_role=True)
    assert set(learned.sizes) == {*TREES, "midfielder.root", "winger.root"}
    assert agreement(learned.hierarchy, data) == pytest.approx(5000 / 5010)
    trees = Team(load_team_file("regista", [f"on_ball.model={out}"])).playbook.trees
    assert [judge_duels(shortlists[0], trees, role) for role in roles[[0, 3000, -1]]] == [0, 1, 0]
    with pytest.raises(RegistaError, match="expected the trees shoot"):
        load_hierarchy(str(out), TREES[:2], ATTRIBUTES, 2)
