"""A team with known settings plays logged matches, and its imitation must find them again."""

import shutil

import numpy as np
import pytest

from regista.agents.on_ball.options import Kind
from regista.agents.paper.vocabulary import PAPER
from regista.agents.team import Team
from regista.config.team_file import load_team_file
from regista.formations.files import load_formation
from regista.formations.formation import Phase, positions
from regista.learning.observations import load_observations, save_observations
from regista.matches.builtin import BuiltinMatch, play_builtin
from regista.matches.rules import rules_from_options
from regista.matches.scribe import Scribe
from regista.protocol.game_log import read_game_log
from regista.protocol.log_rules import logged_rules
from regista.soccer.commands import Act
from regista.soccer.errors import RegistaError
from regista.soccer.modes import Mode
from regista.soccer.params import default_rules
from regista.soccer.records import new_rows
from regista.training.imitation.archive import is_named
from regista.training.imitation.choices import name_choices
from regista.training.imitation.footage import NOBODY, Moment, take_footage
from regista.training.imitation.imitate import imitate_team
from regista.training.imitation.observe import observe_logs
from regista.training.trees.duels import DUELS

RULES = rules_from_options(["server::half_time=100"], cup=False)
ZONAL = [
    "formation=4-4-2",
    "vision=quantised",
    "on_ball.chooser=top-score",
    "tactics.marking_radius=0",
    "tactics.block_range=0",
    "tactics.press_range=0",
    "tactics.swarm_range=6",
    "tactics.cruise_effort=0.6",
    "tactics.longest_pass=16",
    "tactics.narrow_view_range=25",
    "tactics.fouls=true",
    "tactics.two_legs=false",
    "tactics.goalie_stance=30",
]


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")
    zonal, ours = Team(load_team_file("formation-only", ZONAL)), Team(load_team_file())
    for seed in range(4):
        teams, names = [zonal, ours], ["Zonal", "Regista"]
        if seed % 2:
            teams, names = teams[::-1], names[::-1]
        (folder / str(seed)).mkdir()
        scribe = Scribe(BuiltinMatch(*teams, seed, RULES), folder / str(seed), tuple(names), 6)
        while scribe.advance(1000):
            pass
        scribe.logs.close()
    return folder


@pytest.fixture(scope="module")
def made(logs, tmp_path_factory):
    return imitate_team(logs, "Zonal", tmp_path_factory.mktemp("team"))


def test_the_settings_are_found_again(made):
    file = load_team_file(made.team_file)
    tactics = file.tactics
    assert (made.fitted_logs, made.held_out_logs) == (3, 1)
    assert (file.name, file.vision, tactics.fouls) == ("Zonal-ish", "quantised", True)
    assert tactics.marking_radius <= 4 and tactics.block_range <= 6
    assert not tactics.two_legs
    assert 5 <= tactics.swarm_range <= 8
    assert tactics.cruise_effort == pytest.approx(0.6, abs=0.11)
    assert 14 < tactics.longest_pass < 28  # a few passes roll on past their aim
    assert tactics.narrow_view_range == pytest.approx(25, abs=3)
    assert tactics.goalie_stance == pytest.approx(30, abs=10)


def test_the_formation_is_found_again(made):
    fitted = load_formation(load_team_file(made.team_file).formation)

    def error(other, phase, ball):
        pairs = np.subtract(positions(fitted, phase, ball), positions(other, phase, ball))
        return np.abs(pairs[1:]).mean()

    true, wrong = load_formation("4-4-2"), load_formation("4-3-3")
    assert error(true, Phase.KICK_OFF, 0j) < 1.0
    assert error(true, Phase.DEFENCE, -20 + 0j) < 3.0 < error(wrong, Phase.DEFENCE, -20 + 0j)


def test_it_is_nearer_the_held_out_match_than_the_shipped_team_is(made):
    assert made.agreement.position_error < 0.6 * made.shipped_agreement.position_error
    assert made.agreement.same_pressing > made.shipped_agreement.same_pressing
    assert made.agreement.same_option > made.shipped_agreement.same_option
    assert made.agreement.same_kind > 0.5


def test_it_plays_in_process(made):
    idle = Team(load_team_file("regista", ["tactics.sprint_reserve=4000", "tactics.shot_range=5"]))
    imitation = Team(load_team_file(made.team_file))
    goals = np.sum([play_builtin(imitation, idle, seed, RULES).goals for seed in (0, 1)], axis=0)
    assert goals[0] > goals[1]


def test_one_log_without_commands_beside_a_bad_one(logs, tmp_path):
    shutil.copy(next(logs.glob("0/*.rcg")), tmp_path)
    (tmp_path / "notes.rcg").write_text("not a log")
    made = imitate_team(tmp_path, "zonal", tmp_path / "out", name="Sparring")
    file, notes = load_team_file(made.team_file), " ".join(made.notes)
    assert (made.fitted_logs, made.held_out_logs) == (1, 0)
    assert (file.name, file.vision) == ("Sparring", "gaussian")
    assert all(word in notes for word in ("notes.rcg", "none is held out", ".rcl", "cycles to"))


def test_mistakes_are_named_and_write_nothing(logs, tmp_path):
    with pytest.raises(RegistaError, match=r"no log has a team named 'Zonl'; .*Zonal"):
        imitate_team(logs / "0", "Zonl", tmp_path / "out")
    assert not (tmp_path / "out").exists()
    (tmp_path / "formation.yaml").write_text("mine")
    with pytest.raises(RegistaError, match="--replace"):
        imitate_team(logs, "Zonal", tmp_path)
    assert (tmp_path / "formation.yaml").read_text() == "mine"


@pytest.mark.parametrize(
    ("logged", "wanted", "same"),
    [
        ("Reds_A", "Reds", True),
        ("Reds_B", "reds", True),
        ("Reds_B", "Reds_A", False),
        ("Reds2", "Reds", False),
        ("FifteenLetter_B", "FifteenLettersX", True),
    ],
)
def test_renamed_copies_count_as_the_team(logged, wanted, same):
    assert is_named(logged, wanted) == same


def test_the_right_team_is_turned_round_and_its_goalie_comes_first(logs):
    path = next(logs.glob("1/*.rcg"))
    log = read_game_log(path)
    for column in (log.state, log.position):
        column[:, [11, 15]] = column[:, [15, 11]]
    footage = take_footage(path, log, logged_rules(path, log.header), 1)
    assert footage.shirts.tolist() == [5, 2, 3, 4, 1, 6, 7, 8, 9, 10, 11]
    assert footage.moments["pos"][0, 0].real < -40


@pytest.mark.parametrize("name", ["short-v4", "short-json", "full-v6"])
def test_player_types_are_read_from_every_format(shared_data, name):
    path = shared_data / "logs" / f"{name}.rcg.gz"
    decays = logged_rules(path, read_game_log(path).header).types["player_decay"][:18]
    assert decays[0] == 0.4 and len(set(decays)) == 18


def kick(start, vel, next_toucher, cycles=8, carried=0.0):
    """Number 7 kicks, and somebody plays the ball so many cycles later."""
    moments = new_rows(Moment, 20)
    moments["mode"], moments["holder"], moments["toucher"] = Mode.PLAY_ON, NOBODY, NOBODY
    moments["ball"] = start + vel * (1 - 0.94 ** np.arange(20)) / 0.06
    moments["cycles_to_ball"] = 50
    moments["pos"][:, 6] = start + np.linspace(0, carried, 20)
    moments[0].holder, moments[0].toucher, moments[0].act[6] = 6, 6, Act.KICK
    moments[cycles].toucher = next_toucher
    return moments


def named(moments):
    name_choices(default_rules().server, moments)
    return moments[0].choice.kind, moments[0].choice.receiver


def test_a_kick_is_named_by_what_came_of_it():
    assert named(kick(0j, 2 + 0j, 8)) == (Kind.PASS, 9)
    assert named(kick(0j, 0.7 + 0j, 6, carried=10)) == (Kind.DRIBBLE, 0)
    assert named(kick(0j, 0.05j, 6, cycles=2)) == (Kind.KEEP, 0)
    assert named(kick(35 + 0j, 2.8 + 0j, 11, cycles=6)) == (Kind.SHOOT, 0)
    assert named(kick(-40 + 0j, 2.5j, 14)) == (Kind.CLEAR, 0)


def test_a_pass_that_is_cut_out_was_meant_for_the_teammate_who_was_first_to_it():
    moments = kick(0j, 2 + 0j, 14, cycles=4)
    moments[1].cycles_to_ball[9] = 9
    assert named(moments) == (Kind.PASS, 10)


def test_duels_from_logs_are_saved_in_the_dataset_format(logs, tmp_path):
    data, _ = observe_logs(logs, "Zonal")
    save_observations(tmp_path / "zonal.npz", data)
    data = load_observations(tmp_path / "zonal.npz", DUELS)
    assert (len(data.episodes), data.sources()) == (4, ["logs"])
    score_gap = data.rows[:, DUELS.attributes.index("score_difference")]
    assert np.mean((score_gap > 0) == data.labels) > 0.6  # this team mostly takes high scores


def test_paper_labels_point_where_the_player_went(logs):
    data, _ = observe_logs(logs / "1", "Zonal", "paper")
    labels = np.array(PAPER.classes)[data.labels]
    ball_distance = data.rows[:, PAPER.attributes.index("ballDistance")]
    on_ball = ~np.char.startswith(labels, "dash") & (labels != "Wait")
    assert on_ball.sum() > 50 and ball_distance[on_ball].max() < 1.2
    assert max(set(labels) - {"Wait"}, key=labels.tolist().count) == "dash0"
    assert set(data.roles) == {str(shirt) for shirt in range(1, 12)}
