import re
import shutil
from pathlib import Path

import pytest

from regista.agents.team import Team
from regista.agents.trace import Reason
from regista.agents.users_code import companions, users_function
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


def write_team(folder, reference, sources):
    for name, text in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "team.yaml").write_text(f"stages.talk: {reference}")
    return load_team_file(folder / "team.yaml")


POINT = "\ndef point(mind, playbook): mind.command.point_distance = helpers.REACH"
# The stage, the folder of its helpers, and its other files.
LAYOUTS = {
    "beside": ("arm:point", "", {"arm.py": "import helpers" + POINT}),
    "package": (
        "mine.arm:point",
        "mine/",
        {"mine/__init__.py": "", "mine/arm.py": "from mine import helpers" + POINT},
    ),
    "folder": ("arm:point", "lib/", {"arm.py": "from lib import helpers" + POINT}),
    "init": ("mine:point", "mine/", {"mine/__init__.py": "from . import helpers" + POINT}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_teams_keep_their_own_helpers_of_one_name(tmp_path, scene, layout):
    (reference, folder, sources), teams = LAYOUTS[layout], []
    for reach in (3, 4):
        helpers = {f"{folder}helpers.py": f"REACH = {reach}.0"}
        teams.append(Team(write_team(tmp_path / str(reach), reference, sources | helpers)))
    parcel = pack(teams)
    shutil.rmtree(tmp_path)
    played = [scene({7: (0j, 0)}, {}, 5 + 0j, team=team).play() for team in teams + unpack(parcel)]
    assert [one.minds[6].command.point_distance for one in played] == [3, 4, 3, 4]


def test_a_team_that_is_loaded_again_after_another_still_has_all_its_files(tmp_path):
    own = {"arm.py": "import go_between as helpers" + POINT, "go_between.py": "from far import *"}
    first = write_team(tmp_path / "first", "arm:point", own | {"far.py": "REACH = 3.0"})
    other = {"arm.py": "import far as helpers" + POINT, "far.py": "REACH = 4.0"}
    for file in (first, write_team(tmp_path / "other", "arm:point", other), first):
        users_function(file.stages.talk)
    files = companions(tmp_path / "first/arm.py")
    assert [file.name for file in files] == ["far.py", "go_between.py"]


def test_a_package_in_a_checkout_imports_by_its_own_name(tmp_path):
    reference, _, sources = LAYOUTS["package"]
    checkout = {"__init__.py": "", "pyproject.toml": "", "mine/helpers.py": "REACH = 3.0"}
    users_function(write_team(tmp_path, reference, sources | checkout).stages.talk)
    files = companions(tmp_path / "mine/arm.py")
    assert files == [tmp_path / "mine/__init__.py", tmp_path / "mine/helpers.py"]


def test_a_package_with_the_name_of_a_loaded_module_is_refused(tmp_path):
    file = write_team(tmp_path, "shutil:copy", {"shutil/__init__.py": ""})
    with pytest.raises(RegistaError, match="another module is called shutil"):
        users_function(file.stages.talk)
