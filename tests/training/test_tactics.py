import json
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from typer.testing import CliRunner

from regista import RegistaError, Schedule, Team, Tuning, load_team_file, train_tactics
from regista.cli.main import app
from regista.formations.files import load_draft
from regista.matches.averages import estimate
from regista.matches.builtin import play_builtin
from regista.matches.rules import finite_rules
from regista.matches.travel import pack, unpack
from regista.soccer.modes import Side
from regista.soccer.records import raw_bytes
from regista.training.tactics import scorebook
from regista.training.tactics.dials import all_dials, choose_dials
from regista.training.tactics.evolution import Evolution
from regista.training.tactics.report import Verdict
from regista.training.tactics.trials import TrainingGround, Trial, play_trial

pytest.importorskip("cma")

SHORT = ["server::half_time=10"]
FILE, DRAFT = load_team_file(), load_draft("4-3-3")
TINY = ["--generations=1", "--population=4", "--series=2", "--jobs=1", f"--option={SHORT[0]}"]


class KilledError(Exception):
    pass


def killed_after(matches):
    left = iter(range(matches - 1))

    def on_match():
        if next(left, None) is None:
            raise KilledError

    return on_match


def run(*words):
    return CliRunner().invoke(app, ["train", *map(str, words)], catch_exceptions=False).stdout


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(autouse=True)
def no_pictures(request, monkeypatch):
    if "picture" not in request.node.name:
        monkeypatch.setattr("regista.training.tactics.report.can_draw", lambda: False)


@pytest.fixture
def pressing_wins(monkeypatch):
    """In place of matches: noise like theirs, and a best `press_range` of 16. Gives the trials."""
    played = []

    def play(_, trial):
        played.append(trial)
        miss = (trial.values.get("tactics.press_range", 8.0) - 16.0) / 4.0
        luck = np.random.default_rng(list(repr(trial).encode())).normal(0.0, 3.0)
        return round(0.5 * (4.0 - miss**2) + luck)

    monkeypatch.setattr(scorebook, "play_trial", play)
    return played


def test_the_mean_nears_the_top_of_a_hill_through_noise_like_a_match():
    top, dice = np.array([2.0, -2.0, 1.0, 0.0, 0.0, 0.0]), np.random.default_rng(0)
    evolution = Evolution(len(top), 32, seed=0)
    for _ in range(20):
        mean, points = evolution.mean, evolution.ask()
        assert points[::2] - mean == pytest.approx(mean - points[1::2])
        evolution.tell(dice.normal(0.0, 2.1, 32) - 0.2 * ((points - top) ** 2).sum(axis=1))
    assert np.linalg.norm(evolution.mean - top) < 1.0  # from 3


def test_a_bad_setting_is_mended_on_shared_fixtures_and_tested_on_fresh_ones(
    tmp_path, pressing_wins
):
    tuning = Tuning(["press_range"], ["regista", "formation-only"], population=8, series=60)
    report = train_tactics(FILE, tmp_path / "out", Schedule(6, 2, jobs=1), tuning)
    assert report.matches == len(pressing_wins) == 6 * 8 * 4 + 3 * 60
    fixtures = [(opponent, end, 0) for opponent in (0, 1) for end in (Side.LEFT, Side.RIGHT)]
    assert [trial[1:] for trial in pressing_wins[:32]] == fixtures * 8
    assert not {t.seed for t in pressing_wins[:192]} & {t.seed for t in pressing_wins[192:]}
    assert report.head_to_head.outcome == report.against_pool.outcome == "better"
    tuned = load_team_file(tmp_path / "out/team.yaml").tactics.press_range
    assert tuned == report.dials[0].tuned == pytest.approx(16, abs=3)


@pytest.mark.parametrize("matches", [3, 8, 27])  # in a generation, after one, in the series
def test_a_killed_run_resumes_to_the_same_files_and_replays_nothing(
    tmp_path, pressing_wins, matches
):
    schedule, tuning = Schedule(3, 2, jobs=1), Tuning(population=4, series=6)
    train_tactics(FILE, tmp_path / "whole", schedule, tuning)
    out = tmp_path / "broken"
    with pytest.raises(KilledError):
        train_tactics(FILE, out, replace(schedule, on_match=killed_after(matches)), tuning)
    with pytest.raises(RegistaError, match="population was 4, and is 6"):
        train_tactics(FILE, out, schedule, replace(tuning, population=6), resume=True)
    with pytest.raises(RegistaError, match="was interrupted; add --resume"):
        run("tactics", "--out", out)
    waiting = pressing_wins[matches:30]
    train_tactics(FILE, out, replace(schedule, jobs=3), tuning, resume=True)
    assert contents(out) == contents(tmp_path / "whole")
    assert sum(pressing_wins.count(trial) for trial in pressing_wins[:matches]) == 2 * matches
    assert all(pressing_wins.count(trial) >= 2 for trial in waiting)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["broken", "whole"]


def test_scores_are_never_credited_to_other_candidates(tmp_path, pressing_wins, monkeypatch):
    schedule, out = Schedule(1, 2, jobs=1), tmp_path / "out"
    with pytest.raises(KilledError):
        train_tactics(FILE, out, replace(schedule, on_match=killed_after(2)))
    ask = Evolution.ask
    monkeypatch.setattr(Evolution, "ask", lambda self: -ask(self))
    with pytest.raises(RegistaError, match="draw other candidates"):
        train_tactics(FILE, out, schedule, resume=True)


@pytest.mark.parametrize("steps", [-99, -0.37, 99])
def test_the_written_team_is_the_one_that_played_here_or_on_a_cluster(tmp_path, steps):
    ground = TrainingGround(Team(FILE), DRAFT, [], SHORT)
    values = {dial.key: dial.value(steps) for dial in all_dials(FILE, DRAFT)}
    written = Team(load_team_file(ground.write_candidate(values, tmp_path)))
    assert np.array_equal(raw_bytes(written.playbook), raw_bytes(ground.candidate(values).playbook))
    left, right = play_builtin(ground.team, written, 1, finite_rules(SHORT, cup=False)).goals
    assert play_trial(*unpack(pack((ground, Trial(values, None, Side.RIGHT, 1))))) == right - left


def test_a_foreign_team_meets_the_candidate_as_written(monkeypatch):
    def play_match(left, right, settings):
        assert (left, settings.seed, settings.options) == ("true {port}", 7, SHORT)
        assert load_team_file(right).tactics.press_range == 12
        return SimpleNamespace(games=[SimpleNamespace(left=1, right=3)])

    monkeypatch.setattr("regista.training.tactics.trials.play_match", play_match)
    ground = TrainingGround(Team(FILE), DRAFT, ["true {port}"], SHORT)
    assert play_trial(ground, Trial({"tactics.press_range": 12.0}, 0, Side.RIGHT, 7)) == 2


def test_every_dial_starts_where_the_team_is_and_steps_on_its_own_scale():
    dials = {dial.key.removeprefix("tactics."): dial for dial in all_dials(FILE, DRAFT)}
    assert all(dial.value(0) == dial.start for dial in dials.values())
    assert [dials["block_range"].value(steps) for steps in (-1, 1)] == [28, 999]
    assert dials["impatience"].value(1) == pytest.approx(1.5 * FILE.tactics.impatience)
    assert [dials["fouls"].value(steps) for steps in (0.4, 0.6)] == [False, True]
    assert [dials["urgency"].overshoot(steps) for steps in (-1, 1, 3)] == pytest.approx([0, 0, 2])


def test_dials_are_chosen_by_key_group_or_pattern():
    def keys(*wanted, file=FILE):
        return [dial.key for dial in choose_dials(file, DRAFT, wanted)]

    assert keys("fouls", "Tactics.Fouls") == ["tactics.fouls"]
    assert keys("marking_*") == ["tactics.marking_radius", "tactics.marking_gap"]
    assert len(keys("formation")) == 2 * len(keys("defence")) == 2 * len(keys("our_restart")) == 24
    assert not {"tactics.fouls", "tactics.look_ahead_weight"} & set(keys())
    assert "tactics.look_ahead_weight" in keys(file=load_team_file("teacher"))
    over_cells = load_team_file("regista", ["off_ball.preset=paper"])
    assert keys("formation", file=over_cells) == keys("defence")


@pytest.mark.parametrize(
    ("margins", "words"),
    [
        ([1, 2] * 5, "better, +1.50"),
        ([-1, -2] * 5, "worse, -1.50"),
        ([4, -3] * 5, "not shown to be any better, +0.50"),
        ([1, 1], "not shown to be any better"),
    ],
)
def test_a_verdict_claims_no_more_than_its_interval(margins, words):
    assert str(Verdict.of(estimate(margins))).startswith(words)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--tune=pres_range"], "did you mean 'press_range'"),
        (["--tune=look_ahead_weight"], "only the planner"),
        (["--population=7"], "must be even"),
        (["--matches=3"], "both ends"),
        (["--against=nobody"], "no team file nobody"),
        (["--against=true {port}", "--ray=auto"], "--ray needs"),
        (["--option=server::half_time=0"], "never ends"),
        ([f"--seed={2**31}"], "--seed must be"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, words, message):
    with pytest.raises(RegistaError, match=message):
        run("tactics", "--out", tmp_path / "out", *words)
    assert not any(tmp_path.iterdir())


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "cma", None)
    with pytest.raises(RegistaError, match=r"cma.* extra"):
        run("tactics", "--out", tmp_path / "out")


def test_the_command_writes_a_team_and_a_picture_and_keeps_what_is_there(tmp_path, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.chdir(tmp_path)
    out = tmp_path / "out"
    printed = json.loads(run("tactics", "--out=out", "--json", *TINY))
    assert printed == json.loads((out / "results.json").read_text())
    assert set(contents(out)) == {"team.yaml", "formation.yaml", "results.json", "tuning-curve.png"}
    assert list(tmp_path.iterdir()) == [out]
    for words, message in ([], "add --replace"), (["--resume"], "is finished"):
        with pytest.raises(RegistaError, match=message):
            run("tactics", "--out=out", *words)
    again = run("tactics", "--out=out", "--team=out/team.yaml", "--replace", *TINY)
    assert "not shown to be any better" in again
    (out / "formation.yaml").write_text("mine")
    with pytest.raises(RegistaError, match="would overwrite"):
        run("tactics", "--out=out", "--replace")


def test_refitting_trees_does_not_suggest_resuming(tmp_path):
    (folder := tmp_path / "trees.npz.checkpoint").mkdir()
    for part in ("settings", "match-0"):
        (folder / f"{part}.part").touch()
    with pytest.raises(RegistaError, match="interrupted; choose another --out, or add --replace"):
        run("trees", "--from", tmp_path, "--out", tmp_path / "trees.npz")
