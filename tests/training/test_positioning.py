import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from regista.agents.on_ball.worth import possession_value
from regista.agents.play.grid import cell_of
from regista.agents.play.value_map import module_weights, value_map
from regista.agents.team import Team
from regista.config.tactics import Tactics
from regista.config.team_file import load_team_file
from regista.learning.checkpoint import Checkpoint
from regista.learning.model_file import load_model
from regista.matches.builtin import BuiltinMatch
from regista.matches.workers import Workers
from regista.soccer.errors import RegistaError
from regista.soccer.records import layout, new, raw_bytes
from regista.training.positioning.generations import SELECTION_PERIOD, placed_by
from regista.training.positioning.outcomes import Budget
from regista.training.positioning.practice import Camp, practise
from regista.training.positioning.report import open_report
from regista.training.positioning.state_value import Possession, fit_state_value, with_outcomes
from regista.training.positioning.train import PositioningRun, Regime, train_positioning
from regista.training.self_play import Schedule
from regista.training.teams import team_settings

SHORT = ["server::half_time=15"]
UNCONTESTED = Regime(review=1, series=0, options=SHORT)


class KilledError(Exception):
    pass


def killed_after(matches):
    left = iter(range(matches - 1))

    def on_match():
        if next(left, None) is None:
            raise KilledError

    return on_match


@pytest.mark.parametrize(
    ("learner", "preset"), [("ammql", "match"), ("amql", "paper"), ("monolithic", "paper")]
)
def test_a_run_gives_one_model_on_any_cores_and_however_it_was_interrupted(
    tmp_path, learner, preset
):
    overrides = [f"off_ball.learner={learner}", f"off_ball.preset={preset}"]
    file, schedule = load_team_file("regista", overrides), Schedule(5, 2, jobs=1)
    whole, broken = tmp_path / "whole.npz", tmp_path / "broken.npz"
    report = train_positioning(file, whole, schedule, UNCONTESTED)
    with pytest.raises(KilledError):
        train_positioning(file, broken, replace(schedule, on_match=killed_after(6)), UNCONTESTED)
    assert broken.read_bytes() != whole.read_bytes()
    train_positioning(file, broken, replace(schedule, jobs=2), UNCONTESTED, resume=True)
    assert broken.read_bytes() == whole.read_bytes()
    team = Team(load_team_file("regista", [*overrides, f"off_ball.model={whole}"]))
    assert team.model.entries["visits"].sum() >= report.history[-1].decisions > 20


def test_a_team_of_the_pool_can_be_given_as_a_path(tmp_path):
    (guest := tmp_path / "guest.yaml").write_text("name: Guest\n")
    regime = replace(UNCONTESTED, against=[guest])
    report = train_positioning(load_team_file(), tmp_path / "m.npz", Schedule(1, 1), regime)
    assert len(report.history[0].margins) == 1


def test_only_the_winner_of_a_series_is_saved(tmp_path):
    """Running about at random costs the learner its stamina, and the series."""
    regime = Regime(series=6)
    settings = ["openness_reward=0", "straying_cost=0", "running_cost=0", "exploration=1"]
    restless = load_team_file("regista", [f"off_ball.settings.{each}" for each in settings])
    report = train_positioning(restless, tmp_path / "lost.npz", Schedule(1, 1), regime)
    assert report.challenges[0].goal_difference.mean < 0
    assert list(tmp_path.iterdir()) == []


def test_the_report_has_curves_maps_and_a_team_that_plays(tmp_path):
    out, folder = f"{tmp_path}/here/model.npz", f"{tmp_path}/here/report"
    longer = replace(UNCONTESTED, options=["server::half_time=40"])  # for the error to fall
    train_positioning(load_team_file(), out, Schedule(4, 3), longer, folder=folder)
    folder = (tmp_path / "here").rename(tmp_path / "moved") / "report"
    open_report(folder)  # its own team file is not in the way of another run
    results = json.loads((folder / "results.json").read_text(encoding="utf-8"))
    assert results["history"][-1]["surprise"] < results["history"][0]["surprise"]
    column = {role: np.sum(cells, axis=1).argmax() for role, cells in results["cells"].items()}
    assert column["striker"] > column["centre_back"]
    assert len(list(folder.glob("*.png"))) == 3
    assert len(Team(load_team_file(folder / "team.yaml")).model.entries) > 300


@pytest.mark.skipif(not shutil.which("rcssserver"), reason="rcssserver is not on PATH")
def test_players_on_the_real_server_bring_back_their_lessons():
    team = Team(placed_by(load_team_file(), "ammql"))
    practice = practise(Camp(team, [None], "rcssserver", ["server::half_time=8"]), 1)
    assert len(practice.players) == 22
    assert sum(player.decisions for player in practice.players) > 50


def test_a_moment_is_credited_with_the_next_goal_for_its_holder():
    moments = np.zeros(6, layout(Possession))
    moments["lead"], moments["side"] = [0, 0, 1, 1, 0, 0], [1, -1, 0, -1, 1, 1]
    assert with_outcomes(moments)["outcome"] == pytest.approx([0.99**5, -1, 1, 0, 0])


def test_the_state_value_is_recovered_from_its_own_outcomes():
    truth = {"progress_value": 0.05, "threat_value": 0.7, "threat_range": 15.0}
    truth |= {"free_run_share": 0.3, "space_value": 0.4}
    tactics, dice = new(Tactics), np.random.default_rng(0)
    for name, value in truth.items():
        setattr(tactics, name, value)
    moments = np.zeros(300, layout(Possession))
    moments["ball"] = dice.uniform(-50, 50, 300) + 1j * dice.uniform(-30, 30, 300)
    moments["run"] = dice.uniform(-2, 12, 300)
    moments["outcome"] = [possession_value(tactics, m["ball"], m["run"]) for m in moments]
    assert fit_state_value(load_team_file().tactics, moments) == pytest.approx(truth, abs=0.002)


def test_a_users_module_is_learned_beside_the_ones_that_are_kept(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def flank(mind, playbook):\n    mind.run.state = int(abs(mind.run.point.imag) / 12)\n"
    )
    (tmp_path / "team.yaml").write_text("off_ball:\n  modules: [Agent_From_Ball, 'mine:flank']\n")
    team = Team(load_team_file(tmp_path / "team.yaml"))
    assert team.model.module_names() == ["agent_from_ball", "flank"]
    lessons = np.concatenate(
        [player.lessons for player in practise(Camp(team, [None], options=SHORT), 0).players]
    )
    keys = set(lessons["key"].tolist())
    assert {key >> 52 for key in keys} == {4, 64}
    assert {key % 2**52 for key in keys if key >> 52 == 64} == {0, 1, 2}
    Checkpoint(tmp_path / "m.npz", team_settings(team))
    (tmp_path / "mine.py").write_text((tmp_path / "mine.py").read_text().replace("12", "6"))
    with pytest.raises(RegistaError, match=r"the code of .*mine\.py:flank was"):
        Checkpoint(tmp_path / "m.npz", team_settings(team), resume=True)


@pytest.mark.parametrize(
    ("modules", "message"),
    [
        ("[agent_form_ball]", "agent_from_ball"),
        ("[]", "at least one"),
        ("[agent_from_ball, agent_from_ball]", "given twice"),
        ("[one:flank, other:flank]", "two of one name"),
    ],
)
def test_a_bad_list_of_modules_is_explained(modules, message):
    with pytest.raises(RegistaError, match=message):
        Team(load_team_file("regista", [f"off_ball.modules={modules}"]))


def test_the_value_map_favours_the_players_own_part_of_the_pitch_and_changes_nothing():
    team = Team(load_team_file())
    match = BuiltinMatch(team, team, 0)
    mind = match.state.minds[1]
    while not (mind.run.open and mind.world.race.attacking):
        match.advance(1)
    before = raw_bytes(mind).copy()
    values = value_map(mind, team.playbook)
    assert values.flat[cell_of(mind.homes[1])] > np.nanquantile(values, 0.9)
    assert np.isnan(values[-1]).all()
    assert np.array_equal(raw_bytes(mind), before)
    assert sum(module_weights(team, mind).values()) == pytest.approx(1.0)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Regime(options=["server::half_time=0"]), "never ends"),
        (lambda: Budget(options=["server::half_time=-1"]), "never ends"),
        (lambda: Regime(review=0), "--review"),
        (lambda: Regime(against="teacher"), "is a list"),
        (lambda: Budget(matches=0), "a match"),
        (lambda: Budget(1000, 50), "100,000 matches"),
    ],
)
def test_settings_that_could_not_finish_are_refused(make, message):
    with pytest.raises(RegistaError, match=message):
        make()


@pytest.mark.parametrize(
    ("schedule", "regime", "message"),
    [
        (Schedule(0, 1), Regime(), "needs a generation"),
        (Schedule(1, 1, ray="auto"), Regime(server="rcssserver"), "--ray needs"),
        (Schedule(1, 1, ray="auto"), Regime(against=["true {port}"]), "--ray needs"),
    ],
)
def test_a_schedule_that_cannot_be_played_is_refused(tmp_path, schedule, regime, message):
    with pytest.raises(RegistaError, match=message):
        PositioningRun(load_team_file(), tmp_path / "m.npz", schedule, regime)


def test_matches_against_a_tournament_team_never_overlap(tmp_path, monkeypatch):
    (tmp_path / "start").touch(0o755)
    regime = replace(UNCONTESTED, against=[str(tmp_path)])
    run = PositioningRun(load_team_file(), tmp_path / "m.npz", Schedule(1, 6, jobs=4), regime)

    def tell_jobs(workers, *_):
        raise KilledError(workers.jobs)

    monkeypatch.setattr(Workers, "map", tell_jobs)
    with pytest.raises(KilledError, match="1"):
        run.train()


def test_amql_is_saved_as_it_trained_and_not_with_a_blank_module(tmp_path):
    file, out = load_team_file("regista", ["off_ball.learner=amql"]), tmp_path / "amql.npz"
    train_positioning(file, out, Schedule(SELECTION_PERIOD, 1), UNCONTESTED)
    arrays, _ = load_model(out, "positioning")
    assert set(arrays["entries"]["key"] >> 52) == set(arrays["modules"])


def test_the_report_never_overwrites_a_users_team_file(tmp_path):
    (mine := tmp_path / "team.yaml").write_text("name: Mine\n")
    with pytest.raises(RegistaError, match=r"would overwrite .*team\.yaml"):
        train_positioning(
            load_team_file(mine), tmp_path / "m.npz", Schedule(1, 1), UNCONTESTED, folder=tmp_path
        )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["name: Mine\n"]
