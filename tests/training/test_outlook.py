import numpy as np
import pytest
from pytest import approx

from regista import RegistaError, Schedule, Team, load_team_file, train_outlook
from regista.agents.on_ball.options import KINDS, TERMS, Kind, Term
from regista.agents.on_ball.outlook_file import KIND, TERM_NAMES, first_guess, load_outlook
from regista.learning.checkpoint import checkpoint_folder
from regista.learning.model_file import save_model
from regista.matches.builtin import BuiltinMatch
from regista.soccer.records import new_rows
from regista.training.outlook.hindsight import DISCOUNT, returns
from regista.training.outlook.train import CAUTION, evidence, fit_outlook
from regista.training.outlook.trials import Trial, play_trials


def test_a_goal_is_credited_to_the_scorers_and_charged_to_those_who_lost_the_ball():
    trials = new_rows(Trial, 4)
    trials["cycle"], trials["side"], trials["lead"] = [0, 10, 12, 70], [-1, 1, 1, -1], [0, 0, 0, 1]
    values = np.array([0.1, 0.2, 0.5, 0.05])
    assert returns(trials, values, 1.0) == approx([-(DISCOUNT**12), DISCOUNT**2, 1.0, 0.05])
    assert returns(trials, values, 0.0)[:2] == approx([-0.2 * DISCOUNT**10, 0.5 * DISCOUNT**2])


def test_the_fit_finds_planted_weights_and_the_quick_ones_do_without_the_sequel():
    dice, count = np.random.default_rng(0), 20_000
    planted = np.tile(dice.normal(0, 0.3, TERMS), (KINDS, 1))
    planted[Kind.DRIBBLE, Term.CROWDING] -= 0.1
    surprises = dice.normal(0, 0.05, (count, KINDS, TERMS))
    outcomes = (surprises * planted).sum(axis=(1, 2)) + dice.normal(0, 0.01, count)
    outlook = fit_outlook(evidence(surprises, outcomes, np.full(count, 0.1)))
    planted[:, Term.UNTRIED] -= CAUTION
    assert outlook.planned == approx(planted, abs=0.02)
    assert not outlook.quick[:, Term.SEQUEL].any()


def test_the_lots_are_drawn_at_the_odds_that_are_recorded():
    team = Team(load_team_file())
    stages = team.playbook.stages.copy()
    trials = play_trials(team, 3)
    surprises = trials["surprise"].sum(axis=1)[:, Term.SCORE] / trials["stake"]
    assert surprises.std() > 0.02
    assert abs(surprises.mean()) < 3.5 * surprises.std() / len(surprises) ** 0.5
    assert not trials["surprise"][~trials["open_play"]].any()
    assert (team.playbook.stages == stages).all()


def test_an_interrupted_run_resumes_to_the_same_bytes_on_other_cores(tmp_path):
    file, whole, out = load_team_file(), tmp_path / "whole.npz", tmp_path / "out.npz"
    report, matches_left = train_outlook(file, whole, Schedule(2, 1, jobs=2)), iter(range(1))

    def interrupt_the_second():
        if next(matches_left, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_outlook(file, out, Schedule(2, 1, jobs=1, on_match=interrupt_the_second))
    assert not out.exists()
    assert train_outlook(file, out, Schedule(2, 1, jobs=1), resume=True) == report
    assert out.read_bytes() == whole.read_bytes() and not checkpoint_folder(out).exists()
    fielded = Team(load_team_file("regista", [f"on_ball.outlook={out}"])).playbook.outlook
    assert fielded.planned[Kind.PASS, Term.RISK] == report.weights["risk"]["pass"] != 0.0


@pytest.mark.parametrize(
    ("chooser", "matters"), [("trees", True), ("planner", True), ("top-score", False)]
)
def test_every_chooser_but_the_baseline_plays_by_the_outlook(chooser, matters):
    def ball_after_a_minute(outlook):
        keys = [f"on_ball.chooser={chooser}", f"on_ball.outlook={outlook}"]
        team = Team(load_team_file("regista", keys))
        match = BuiltinMatch(team, team, 1)
        match.advance(600)
        return match.state.game.ball.pos

    assert (ball_after_a_minute("outlook") != ball_after_a_minute("null")) == matters


@pytest.mark.parametrize(
    ("planned", "terms", "message"),
    [
        (first_guess().planned, TERM_NAMES[1:], "weighs other terms"),
        (np.zeros(3), TERM_NAMES, "planned weights are not 5 x 19 numbers"),
        (np.full((KINDS, TERMS), np.nan), TERM_NAMES, "planned weights are not"),
        (np.full((KINDS, TERMS), "x"), TERM_NAMES, "planned weights are not"),
    ],
)
def test_an_unsound_file_is_refused_by_name(tmp_path, planned, terms, message):
    path = tmp_path / "odd.npz"
    save_model(path, KIND, {"quick": first_guess().quick, "planned": planned}, {"terms": terms})
    with pytest.raises(RegistaError, match=rf"odd\.npz: .*{message}"):
        load_outlook(str(path))
