import json

import pytest
from typer.testing import CliRunner

from regista import Budget, RegistaError, load_team_file, run_positioning_experiment
from regista.cli.main import app
from regista.matches.workers import Workers
from regista.training.positioning import experiment
from regista.training.positioning.practice import practise

OPTIONS = ["server::half_time=5"]
BUDGET = Budget(2, 1, 1, OPTIONS)
TEAMS = load_team_file(), load_team_file("formation-only", experiment.NEW_OPPONENT)


def command(*words):
    size = ["--seeds=2", "--generations=2", "--matches=1", "--tests=1", f"--option={OPTIONS[0]}"]
    line = ["experiment", "positioning", *size, "--json", *map(str, words)]
    return json.loads(CliRunner().invoke(app, line, catch_exceptions=False).stdout)


def interrupted_after(trials):
    left = iter(range(trials - 1))

    def on_trial():
        if next(left, None) is None:
            raise KeyboardInterrupt

    return on_trial


def untimed(results):
    return [outcome | {"cpu_seconds": None} for outcome in results["outcomes"]]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    out = tmp_path_factory.mktemp("whole")
    return run_positioning_experiment(*TEAMS, BUDGET, [0, 1], out=out), out


def test_every_learner_gets_the_same_budget(whole):
    result, out = whole
    sizes = {outcome.entrant: outcome.table_size.mean for outcome in result.outcomes}
    assert len(sizes) == 7
    assert sizes["formation"] == 0 < sizes["mql, match"]
    assert {len(outcome.curve) for outcome in result.outcomes} == {4}
    assert "the opponent changes after 2" in (out / "tables.md").read_text(encoding="utf-8")


def test_an_interrupted_run_resumes_to_the_same_results(whole, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run_positioning_experiment(
            *TEAMS, BUDGET, [0, 1], Workers(1), interrupted_after(11), out=tmp_path
        )
    assert len(list(tmp_path.glob("*.checkpoint/trial-*"))) == 11
    for words, message in (
        ([], "was interrupted; add --resume"),
        (["--resume", "--tests=2"], "tests was 1, and is 2"),
        (["--resume", "--switch-to=teacher"], "--switch-to.name was"),
    ):
        with pytest.raises(RegistaError, match=message):
            command("--out", tmp_path, *words)
    with pytest.MonkeyPatch.context() as patch:
        played = []
        patch.setattr(experiment, "practise", lambda *match: played.append(1) or practise(*match))
        resumed = command("--out", tmp_path, "--resume", "--jobs=2")
    assert len(played) == 1 + 3 * 5  # a warm-up, and the three trials that were missing
    assert untimed(resumed) == untimed(json.loads((whole[1] / "results.json").read_text()))
    assert {path.name for path in tmp_path.iterdir()} == {
        "recovery.png",
        "results.json",
        "tables.md",
    }
    with pytest.raises(RegistaError, match="is finished"):
        command("--out", tmp_path, "--resume")
    with pytest.raises(RegistaError, match="--resume needs the --out"):
        command("--resume")


def test_an_interruption_does_not_wait_for_the_trials_in_play(monkeypatch):
    played, told = [], []
    trial = experiment._trial

    def trial_after_the_end(field, entry):
        if entry[1] == 0:
            raise KeyboardInterrupt
        told.append(field.over.wait(60))
        return trial(field, entry)

    monkeypatch.setattr(experiment, "_trial", trial_after_the_end)
    monkeypatch.setattr(experiment, "practise", lambda *match: played.append(match))
    with pytest.raises(KeyboardInterrupt):
        run_positioning_experiment(*TEAMS, BUDGET, [0, 1], Workers(2))
    assert (told, len(played)) == ([True], 1)  # the warm-up alone
