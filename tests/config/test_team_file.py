import re

import pytest

from regista.config.starter import starter_team_file
from regista.config.team_file import dump_team_file, load_team_file
from regista.formations.files import shipped_formations
from regista.soccer.errors import RegistaError


def load(folder, text, *overrides):
    (folder / "team.yaml").write_text(text, encoding="utf-8")
    return load_team_file(folder / "team.yaml", overrides)


def test_a_file_and_then_set_override_key_by_key(tmp_path):
    team = load(
        tmp_path, "name: Reds\ntactics: {shot_range: 20, tackle_odds: 0.5}", "tactics.shot_range=18"
    )
    assert (team.name, team.tactics.shot_range, team.tactics.tackle_odds) == ("Reds", 18.0, 0.5)
    assert team.tactics.marking_gap == load_team_file().tactics.marking_gap


def test_paths_count_from_the_file(tmp_path):
    assert load(tmp_path, "formation: mine.yaml").formation == str(tmp_path / "mine.yaml")


def test_a_dumped_file_is_the_same_team(tmp_path):
    team = load_team_file("teacher", ["off_ball.settings.window=20", "name=123"])
    assert load(tmp_path, dump_team_file(team)) == team
    assert team.off_ball.resolved_preset().window == 20


def test_the_starter_shows_the_defaults(tmp_path):
    starter = starter_team_file()
    uncommented = re.sub(r"# (?=[a-z_]+: )(?!.*my_stages)", "", starter)
    assert uncommented != starter
    assert load(tmp_path, starter) == load(tmp_path, uncommented) == load(tmp_path, "name: MyTeam")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffVision: Quantised\r\n\r\nON_BALL:\r\n\r\n  Model:\tTrees\r\nTactics: {Fouls: TRUE}",
        "vision: quantised\non_ball.model: trees\ntactics.fouls: yes",
    ],
)
def test_a_file_as_people_write_it_is_the_same_team(tmp_path, text):
    assert load(tmp_path, text) == load(tmp_path, "vision: quantised\ntactics: {fouls: true}")


def test_set_takes_any_letter_case():
    team = load_team_file("regista", ["Name=010", " Off_Ball.Settings.Window = 20"])
    assert (team.name, team.off_ball.settings) == ("010", {"window": 20})


@pytest.mark.parametrize("name", shipped_formations())
def test_a_shipped_formation_is_not_taken_for_a_path(name):
    assert load_team_file("regista", [f"formation={name}"]).formation == name


@pytest.mark.parametrize("source", ["config.py", "config/__init__.py", "agents/mine.py"])
def test_a_stage_is_the_users_even_under_the_name_of_one_of_our_folders(tmp_path, source):
    (tmp_path / source).parent.mkdir(exist_ok=True)
    (tmp_path / source).touch()
    module = source.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    assert load(tmp_path, f"stages.look: {module}:f").stages.look == f"{tmp_path / source}:f"


@pytest.mark.parametrize(
    ("key", "advice"),
    [
        ("formaton", "did you mean 'formation'"),
        ("tactcs.shot_range", "did you mean 'tactics.shot_range'"),
        ("shot_range", "did you mean 'tactics.shot_range'"),
        ("on_ball.modle", "did you mean 'on_ball.model'"),
        ("off_ball.window", "did you mean 'off_ball.settings.window'"),
        ("off_ball.settings.windw", "did you mean 'off_ball.settings.window'"),
        ("on_ball.xyz", "choose from vocabulary, roles, chooser"),
        ("xyz.abc", "choose from name, formation"),
    ],
)
def test_a_misspelt_or_misplaced_key_gets_advice(key, advice):
    with pytest.raises(RegistaError, match=f"^--set: unknown key '{key}'; {advice}"):
        load_team_file("regista", [f"{key}=1"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tactics: {shot_rang: 3}", "did you mean 'tactics.shot_range'"),
        ("tactics: {tackle_odds: 85}", "tactics.tackle_odds must be a number from 0 to 1, not 85"),
        ("tactics: {tackle_odds: .nan}", "must be a number"),
        ("vision: sharp", "vision must be one of gaussian, quantised"),
        ("name: My Team", "1 to 15 letters"),
        ("stages: {look: everywhere}", "must be module:function"),
        ("off_ball: {settings: {window: 2.5}}", "must be a whole number"),
        ("vision: gaussian\nVision: quantised", "the key 'vision' is given twice"),
        ("tactics: {fouls: no}\ntactics.fouls: yes", "the key 'tactics.fouls' is given twice"),
        ("off_ball: {modules: [agent_from_ball, Agent_From_Ball]}", "is given twice"),
        ("name:", "name has no value"),
        ("name: No", "put it in quotes"),
        ("- 1", "must hold `key: value` lines"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, text, message):
    with pytest.raises(RegistaError, match=f"team.yaml: .*{re.escape(message)}"):
        load(tmp_path, text)


def test_a_list_of_modules_is_read_located_and_written_back(tmp_path):
    (tmp_path / "mine.py").touch()
    (tmp_path / "a.yaml").write_text('off_ball: {modules: [agent_from_ball, "mine:flank"]}')
    team = load_team_file(tmp_path / "a.yaml")
    assert team.off_ball.modules == ["agent_from_ball", f"{tmp_path / 'mine.py'}:flank"]
    (tmp_path / "b.yaml").write_text(dump_team_file(team))
    assert load_team_file(tmp_path / "b.yaml") == team
    with pytest.raises(RegistaError, match=r"off_ball\.modules must be a list"):
        load_team_file("regista", ["off_ball.modules=agent_from_ball"])
