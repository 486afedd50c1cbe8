import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from regista.cli.main import app

PLAYS = "x;action\n" + "".join(
    f"{x},5;{'shoot' if x < 10 else 'pass' if x < 20 else 'hold'}\n" for x in range(30)
)


@pytest.fixture(autouse=True)
def plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("plays.csv").write_text(PLAYS)


def tree(arguments):
    return CliRunner().invoke(app, ["tree", *arguments.split()])


@pytest.mark.parametrize("spelt", [str.lower, str.upper])
def test_fit_reports_on_a_data_file_and_its_test_file(spelt):
    Path(spelt("a.names")).write_text("shoot, hold.\nx: continuous.\n")
    Path(spelt("a.data")).write_text("1,shoot\n2,shoot\n3,shoot\n7,hold\n8,hold\n9,hold\n")
    Path(spelt("a.test")).write_text("2,shoot\n8,shoot\n")
    report = json.loads(tree(f"fit {spelt('a.data')} --json").stdout)
    figures = [report[key] for key in ("size", "unpruned_size", "train_errors", "test_errors")]
    assert figures == [3, 3, 0, 1]
    assert report["fit_seconds"] > 0
    assert json.loads(tree("fit plays.csv --json").stdout)["test_errors"] is None


def test_a_saved_hierarchy_explains_itself():
    Path("classes.yaml").write_text("kick: [shoot, pass]\nhold:\n")
    assert "== kick ==" in tree("fit plays.csv --classes classes.yaml --save a.npz").stdout
    explained = tree("explain a.npz plays.csv --row 12").stdout
    assert explained == "row 12\n  kick: x 11.5 <= 19.5\n  pass: x 11.5 > 9.5\n"


def test_edited_rules_change_the_predictions():
    rules = tree("fit plays.csv --rules").stdout
    Path("a.rules").write_text(rules.replace("if x <= 9.5", "if x <= 12"))
    predicted = json.loads(tree("predict a.rules plays.csv --json").stdout)
    assert predicted == {"classes": ["shoot"] * 12 + ["pass"] * 8 + ["hold"] * 10, "errors": 2}


def test_a_second_spelling_is_pointed_out():
    Path("plays.csv").write_text(PLAYS + "31;Hold")
    assert "'Hold' and 'hold' count as different values" in tree("fit plays.csv").stderr


def test_saving_never_overwrites_the_data():
    Path("plays.txt").write_text(PLAYS)
    assert "a name for input" in str(tree("fit plays.txt --save plays.txt").exception)
    assert Path("plays.txt").read_text() == PLAYS
