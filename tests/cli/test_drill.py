"""The paper's loop from the command line: record, learn, play, compare."""

import json

import pytest
from typer.testing import CliRunner

from regista.cli import drill
from regista.cli.main import app
from regista.learning.class_trees import load_trees
from regista.matches.drills import practice
from regista.soccer.errors import RegistaError


def run(*words):
    result = CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    run("drill", "--trials", 10, "--inconsistency", 0, "--record", folder)
    return folder


def test_the_command_line_has_the_librarys_default():
    assert drill.INCONSISTENCY == practice.INCONSISTENCY


def test_recording_again_loses_nothing(tmp_path):
    for _ in range(2):
        run("drill", "--trials", 2, "--record", tmp_path)
    assert len(list(tmp_path.iterdir())) == 4


def test_iterated_training_improves_on_a_few_demonstrations(tmp_path):
    out = tmp_path / "trees.npz"
    options = ("--demonstrations", 2, "--rounds", 3, "--test-trials", 60, "--seed", 1)
    rounds = run("train", "drill", "--out", out, *options)["rounds"]
    first, *_, last = (stage for stage in rounds if stage["saved"])
    successes = [stage["result"]["outcomes"]["success"]["trials"] for stage in (first, last)]
    assert successes[1] > max(successes[0], 30)
    assert run("drill", "--trees", out, "--trials", 60, "--seed", 1) == last["result"]
    assert load_trees(out)[1]["sources"] == ["program"]
    with pytest.raises(RegistaError, match="exists"):
        run("train", "drill", "--out", out)


def test_the_experiment_takes_a_folder_and_says_who_demonstrated(recorded, tmp_path):
    pytest.importorskip("matplotlib")
    options = ("--from", recorded, "--seeds", 2, "--trials", 3, "--out", tmp_path)
    result = run("experiment", "trees", *options)
    assert result["demonstrator"].endswith("OP1 by a program, OP2 by a program")
    points = [point for point in result["recognition"] if point["demonstrations"] == 5]
    assert len(points) == 2 * 4 * 2
    assert all(point["leaky"] == (point["split"] == "row") for point in points)
    assert all(point["percent"]["mean"] > 90 for point in points if point["role"] == "OP1")
    for column in result["performance"]:
        assert sum(outcome["mean"] for outcome in column["outcomes"].values()) == 3
    assert "by row (leaky)" in (tmp_path / "tables.md").read_text(encoding="utf-8")
    assert (tmp_path / "figure-4.png").read_bytes().startswith(b"\x89PNG")


def test_too_few_recordings_and_the_wrong_trees_are_refused(recorded):
    with pytest.raises(RegistaError, match=r"needs 5 successful trials|no trial has the outcome"):
        run("experiment", "trees", "--from", min(recorded.iterdir()))
    with pytest.raises(RegistaError, match="of kind 'observations'"):
        run("drill", "--trees", min(recorded.iterdir()))
