import numpy as np
import pytest
from msgspec.structs import replace

from regista.agents.paper.script import CUES
from regista.agents.team import Team
from regista.config.team_file import load_team_file
from regista.matches.drills.drill_file import SHIPPED, DrillPlayer, ScriptLine, load_drill
from regista.matches.drills.practice import Practice, Trial, share_of
from regista.soccer.errors import RegistaError

TEXT = (SHIPPED / "two-against-two.yaml").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def team():
    return Team(load_team_file())


def passing_drill(receiver_x, then):
    """The paper's outcome rules, with two defenders who stand still at x = 30 and beyond."""
    fetch = ScriptLine("keep", when="ballX > 26")
    players = {
        "OP1": DrillPlayer(
            "attack", 10, (20, 0), script=(ScriptLine("kick", (50, 0), "ballX < 22"),)
        ),
        "OP2": DrillPlayer("attack", 11, (receiver_x, 1), script=(then, fetch)),
        "DF": DrillPlayer("defence", 4, (36, 25)),
        "GK": DrillPlayer("defence", 1, (50, 25)),
    }
    return replace(load_drill("two-against-two"), players=players, time_limit=60)


@pytest.mark.parametrize(
    ("receiver_x", "then", "outcome", "ending"),
    [
        (34, ScriptLine("shoot", (52, 0), "ballX > 26"), "success", "goal"),
        (34, ScriptLine("keep", when="ballX > 26"), "semi-success", "time"),
        (38, ScriptLine("shoot", (52, 0), "ballX > 26"), "failure", "offside"),
        (34, ScriptLine("dash", (34, -20)), "failure", "goal"),  # OP1 scores, with no pass
    ],
)
def test_outcomes_are_the_papers(team, receiver_x, then, outcome, ending):
    trial = Practice(passing_drill(receiver_x, then), team, inconsistency=0).play(1)
    assert (trial.outcome, trial.ending) == (outcome, ending)


def test_the_defender_takes_the_ball_from_a_player_who_waits(team):
    drill = load_drill("two-against-two")
    idle = drill.players | {"OP1": replace(drill.players["OP1"], script=())}
    trial = Practice(replace(drill, players=idle), team).play(1)
    assert (trial.outcome, trial.ending) == ("failure", "lost")


def test_a_pass_beats_the_defence_that_stops_a_lone_dribbler(team):
    pair = Practice(load_drill("two-against-two"), team).run(range(50))
    alone = Practice(load_drill("lone-dribbler"), team).run(range(50))
    assert list(pair.outcomes) == ["success", "semi-success", "failure"]
    assert alone.outcomes["success"].share < 0.5 < pair.outcomes["success"].share


def test_a_seed_repeats_a_trial_however_it_is_stepped(team):
    practice = Practice(load_drill("two-against-two"), team)
    stepped = Trial(practice, 3)
    while stepped.advance(1):
        pass
    rows = stepped.observations().rows
    assert len(rows) == 2 * stepped.pitch.cycle
    assert np.array_equal(rows, practice.play(3).observations().rows, equal_nan=True)
    assert rows[0, 0] != practice.play(4).observations().rows[0, 0]


def test_only_the_cycles_that_a_person_played_are_the_persons(team):
    trial = Trial(Practice(load_drill("two-against-two"), team), 1)
    trial.advance(2)
    trial.command("OP2", "dash", 10 - 10j)
    trial.advance(3)
    trial.hand_back("OP2")
    trial.advance(2)
    first, second = (trial.observations().of_role(role) for role in ("OP1", "OP2"))
    assert (first.sources(), len(first)) == (["program"], 7)
    assert (second.sources(), second.cycle.tolist()) == (["person"], [2, 3, 4])


def test_intervals_are_wilsons():
    assert share_of(4, 20).interval == pytest.approx((0.0807, 0.4160), abs=1e-4)
    assert share_of(0, 20).interval == pytest.approx((0.0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("time_limit", "time_limt", "unknown key 'time_limt'; did you mean 'time_limit'"),
        ("time_limit: 150", "time_limit: 0", "time_limit: expected `int` >= 1"),
        ("jitter: 2", "jiter: 2", "players.DF: unknown key 'jiter'; did you mean 'jitter'"),
        ("jitter: 2", "jitter: .nan", "players.DF: jitter: expected `float`"),
        ("behaviour: chase", "behaviour: chaser", "players.DF: .*did you mean 'chase'"),
        ("at: [49, 0]", "at: [490, 0]", r"players.GK: at\[0\]: expected `float` <= 52.5"),
        ("at: [49, 0], ", "", "players.GK: missing key `at`"),
        ("number: 11", "number: 10", "players.OP2: OP1 has the number 10 too"),
        ("ball: OP1", "ball: OP3", "ball: unknown player 'OP3'"),
        ("scorer: OP2", "scorer: Messi", "outcomes: unknown player 'Messi'"),
        ("pressure <", "presure <", "OP2.script, item .: unknown cue 'presure'"),
        ("pressure <", "pressure =", "expected a test such as 'ballDistance < 2'"),
        ("{do: wait}", "{do: dash}", "OP1.script, item 2: dash needs a point"),
        ("{do: wait}", "{do: wait, to: [0, 0]}", "wait takes no `to`"),
        ("  - {name: failure}\n", "", "the last item takes all other trials"),
        ("ending: offside", "ending: ", "outcomes, item 1: `ending` has no value"),
        ("scorer: OP2", "scorer: ", "outcomes, item 2: `scorer` has no value"),
        ("jitter: 2", "jitter: 2, Jitter: 3", "players.DF: the key 'jitter' is given twice"),
        (TEXT, "", "expected `key: value` lines"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_in_a_drill_file_is_named(tmp_path, old, new, message):
    path = tmp_path / "mine.yaml"
    path.write_text(TEXT.replace(old, new), encoding="utf-8")
    with pytest.raises(RegistaError, match=f"mine.yaml: .*{message}"):
        load_drill(path)


def test_a_file_saved_on_windows_in_capitals_is_the_same_drill(tmp_path):
    path = tmp_path / "two-against-two.yaml"
    text = TEXT.replace("side: attack", "Side: Attack").replace("\n", "\r\n")
    text = text.replace("name: success", "NAME: Success")
    path.write_bytes(text.encode("utf-8-sig"))
    assert load_drill(path) == load_drill("two-against-two")


def test_the_tests_of_a_script_may_be_in_capitals():
    tests = ScriptLine("wait", when="BALLX > 2 AND Pressure < 3").tests()
    assert tests == [(CUES.index("ballX"), ">", 2), (CUES.index("pressure"), "<", 3)]
