import re
import shutil
from pathlib import Path

import pytest

from regista.agents.team import Team
from regista.agents.trace import Reason
from regista.config.team_file import load_team_file
from regista.matches.travel import pack, unpack
from regista.soccer.commands import Arm
from regista.soccer.compiled import JIT
from regista.soccer.errors import RegistaError

MANUAL = Path(__file__).parents[2] / "docs" / "stages.md"


def team_with(folder, source, reference="my_stages:on_ball"):
    (folder / "my_stages.py").write_text(source)
    (folder / "team.yaml").write_text(f"stages:\n  on_ball: {reference}\n")
    return Team(load_team_file(folder / "team.yaml"))


def test_the_manuals_stage_replaces_ours(tmp_path, scene):
    source = re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    hopeful = scene({7: (0j, 0)}, {}, 0.6 + 0j, team=team_with(tmp_path, source)).play()
    assert hopeful.reason(6) == Reason.SHOOT
    assert hopeful.game.ball.vel.real > 1.5


def test_an_error_in_a_stage_reaches_the_caller(tmp_path, scene):
    team = team_with(tmp_path, "def on_ball(mind, playbook):\n    raise ValueError('mine')\n")
    with pytest.raises(RegistaError, match=r"cycle 0, with .*my_stages.py:on_ball.*mine"):
        scene({7: (0j, 0)}, {}, 0.6 + 0j, team=team).play()


def point(mind, playbook):
    command = mind.command
    command.arm, command.point_distance, command.point_direction = Arm.POINT, 20 / 3, -100 / 3


def test_a_stages_pointing_is_rounded_as_on_the_wire(scene):
    team = Team(load_team_file("regista", [f"stages.talk={__file__}:point"]))
    command = scene({7: (0j, 0)}, {}, 5 + 0j, team=team).play().minds[6].command
    assert (command.point_distance, command.point_direction) == (6.667, -33.333)


def test_a_missing_function_is_named(tmp_path):
    with pytest.raises(RegistaError, match=r"cannot load .*my_stages.py:shoot"):
        team_with(tmp_path, "", "my_stages:shoot")


@pytest.mark.skipif(not JIT, reason="nothing is compiled")
def test_a_stage_that_does_not_compile_gets_one_line(tmp_path):
    with pytest.raises(RegistaError, match="no record has a field 'staminna'") as refusal:
        team_with(
            tmp_path, "def on_ball(mind, playbook):\n    mind.command.power = mind.staminna\n"
        )
    assert len(str(refusal.value)) < 400


@pytest.mark.skipif(not JIT, reason="nothing is compiled")
def test_an_unknown_name_in_a_stage_is_named(tmp_path):
    with pytest.raises(RegistaError, match=r"my_stages.py.*kick_it"):
        team_with(tmp_path, "def on_ball(mind, playbook):\n    kick_it(mind)\n")


def test_an_index_out_of_range_in_a_stage_is_caught(tmp_path, scene):
    team = team_with(tmp_path, "def on_ball(mind, playbook):\n    mind.marks[10**9] = 1\n")
    with pytest.raises(RegistaError, match="IndexError"):
        scene({7: (0j, 0)}, {}, 0.6 + 0j, team=team).play()


def test_a_stage_with_other_arguments_is_refused(tmp_path):
    with pytest.raises(RegistaError, match="must take two arguments"):
        team_with(tmp_path, "def on_ball(mind):\n    pass\n")


@pytest.mark.parametrize("package", ["", "mine"])
def test_two_teams_keep_their_own_helpers_of_one_name(tmp_path, scene, package):
    helpers, teams = f"{package}.helpers".lstrip("."), []
    for reach in (3, 4):
        (code := tmp_path / str(reach) / package).mkdir(parents=True)
        if package:
            (code / "__init__.py").touch()
        (code / "helpers.py").write_text(f"REACH = {reach}.0")
        (code / "arm.py").write_text(
            f"from {helpers} import REACH\n"
            "def point(mind, playbook): mind.command.point_distance = REACH"
        )
        reference = f"{package}.arm:point".lstrip(".")
        (file := tmp_path / str(reach) / "team.yaml").write_text(f"stages.talk: {reference}")
        teams.append(Team(load_team_file(file)))
    parcel = pack(teams)
    shutil.rmtree(tmp_path)
    played = [scene({7: (0j, 0)}, {}, 5 + 0j, team=team).play() for team in teams + unpack(parcel)]
    assert [one.minds[6].command.point_distance for one in played] == [3, 4, 3, 4]
