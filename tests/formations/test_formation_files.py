import json
import subprocess
import sys
from pathlib import Path

import pytest

from regista.formations.files import load_formation, shipped_formations
from regista.formations.formation import Phase, Role, positions
from regista.soccer.errors import RegistaError

SMALL = Path(__file__).with_name("small.yaml")
TEXT = SMALL.read_text(encoding="utf-8")
ROLES = [0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6]
NAMES = ["Goalie", "CenterBack", "CenterBack", "SideBack", "SideBack", "DefensiveHalf"]
NAMES += ["OffensiveHalf", "OffensiveHalf", "SideForward", "SideForward", "CenterForward"]
TEAM = [(-50, 0), (-20, -7), (-20, 7), (-17, -20), (-17, 20), (-8, 0)]
TEAM += [(0, -9), (0, 9), (12, -22), (12, 22), (14, 0)]


def team(shift):
    return [complex(x + shift, y) for x, y in TEAM]


def phase_text(name, shift, ball="[0, 0]"):
    players = {n: [x + shift, y] for n, (x, y) in enumerate(TEAM, 1)}
    return f"{name}:\n  - {{ball: {ball}, players: {players}}}\n"


def static(shift=0, names=NAMES):
    rows = [f"{n + 1} {names[n]} {max(x + shift, -50)} {y}" for n, (x, y) in enumerate(TEAM)]
    return "\n".join(["Formation Static", "# a comment", *rows])


# In these, the team follows the ball from x = 0 to x = 10.
def version_1():
    rows = [f"{s} 0 " + " ".join(f"{x + s} {y}" for x, y in TEAM) for s in (0, 10)]
    return "\n".join(["Formation DelaunayTriangulation", " 0 ".join([*NAMES, ""]), *rows, "End"])


def sections(version=2):
    role = "{} {} 0" if version == 2 else "{} MF {} 0 marker setplay_marker"
    lines = [f"Formation DelaunayTriangulation {version}", "Begin Roles"]
    lines += [role.format(*pair) for pair in enumerate(NAMES, 1)]
    lines += ["End Roles", "Begin Samples 2 2"]
    for index, s in enumerate((0, 10)):
        lines += [f"----- {index} -----", f"Ball {s} 0"]
        lines += [f"{n} {x + s} {y}" for n, (x, y) in enumerate(TEAM, 1)]
    return "\n".join([*lines, "End Samples", "End"])


def helios():
    data = [
        {"ball": {"x": s, "y": 0}} | {n: {"x": x + s, "y": y} for n, (x, y) in enumerate(TEAM, 1)}
        for s in (0, 10)
    ]
    roles = [{"number": n, "name": name, "pair": 0} for n, name in enumerate(NAMES, 1)]
    return json.dumps({"method": "DelaunayTriangulation", "role": roles, "data": data})


@pytest.fixture
def load(tmp_path):
    def from_text(text):
        (tmp_path / "mine.conf").write_text(text, encoding="utf-8-sig", newline="\r\n")
        return load_formation(str(tmp_path / "mine.conf"))

    return from_text


def test_our_yaml_gives_roles_and_places(load):
    formation = load(TEXT)
    assert list(formation.roles) == ROLES
    assert positions(formation, Phase.ATTACK, 0j) == team(0)
    assert positions(formation, Phase.ATTACK, 15 - 10j)[10] == pytest.approx(27 - 3.25j)


def test_the_mirror_swaps_pairs_and_reflects_the_rest(load):
    homes = positions(load(TEXT), Phase.ATTACK, 30 + 20j)
    assert [homes[8], homes[9], homes[10]] == pytest.approx([37 - 10j, 38 + 26j, 40 + 6.5j])


def test_a_given_sample_beats_a_mirrored_one(load):
    formation = load(TEXT + phase_text("", 5, "[30, 20]").removeprefix(":\n"))
    assert positions(formation, Phase.ATTACK, 30 + 20j) == pytest.approx(team(5))


def test_nothing_is_mirrored_unless_asked(load):
    assert load(TEXT.replace("mirror:", "# mirror:")).shapes[Phase.ATTACK].sample_count == 2


def test_missing_phases_fall_back(load):
    formation = load(TEXT + phase_text("defence", -1) + phase_text("our_restart", 2))
    strikers = [positions(formation, phase, 0j)[10] for phase in Phase]
    assert strikers == pytest.approx([14, 13, -10.15, 16, 13, 16, 13])


def test_a_derived_kick_off_is_legal(load):
    homes = positions(load(TEXT), Phase.KICK_OFF, 0j)
    assert all(-52.5 < home.real <= -1 and abs(home) > 10 for home in homes)


@pytest.mark.parametrize("text", [version_1(), sections(2), sections(3), helios()], ids="123j")
def test_other_teams_formats(load, text):
    formation = load("# mine\n" + text)
    assert list(formation.roles) == ROLES
    assert positions(formation, Phase.ATTACK, 4 + 3j) == pytest.approx(team(4))


@pytest.mark.parametrize("text", [TEXT, static(), version_1(), sections(), helios()], ids="ys12j")
@pytest.mark.parametrize("retype", [str.upper, str.lower])
def test_letter_case_blank_lines_and_tabs_change_nothing(load, text, retype):
    formation = load("\n" + retype(text).replace("\n", "\t\n\n").replace(", ", ",\t"))
    assert list(formation.roles) == ROLES
    assert positions(formation, Phase.ATTACK, 0j) == pytest.approx(team(0))


def test_roles_with_unknown_names_come_from_where_the_players_stand(load):
    assert list(load(static(names=["Sample"] * 11)).roles) == ROLES


@pytest.mark.parametrize("spell", [str, str.upper, lambda name: name.replace("-", "_")])
def test_a_folder_gives_a_file_to_each_phase(tmp_path, spell):
    shifts = {"offense-formation": 1, "normal-formation": 2, "before-kick-off": -20}
    shifts |= {"kickin-our-formation": 3, "setplay-opp-formation": 4, "goal-kick-our": 5}
    for name, shift in shifts.items():
        (tmp_path / spell(f"{name}.conf")).write_text(static(shift))
    formation = load_formation(str(tmp_path))
    assert [positions(formation, phase, 0j)[10] - 14 for phase in Phase] == [1, 2, -20, 3, 4, 5, 4]


def test_two_files_for_one_phase_are_refused(tmp_path):
    for name in ("normal-formation.conf", "normal_formation.conf"):
        (tmp_path / name).write_text(static())
    with pytest.raises(RegistaError, match=r"keep only one of normal-.* and normal_"):
        load_formation(tmp_path)


MISTAKES = {
    "the key 'attack' is given twice": TEXT + phase_text("Attack", 0),
    '"10" is given twice': helios().replace('"11"', '"10"'),
    "unknown key 'atack'; did you mean 'attack'": TEXT.replace("attack", "atack"),
    "sample 1: unknown key 'bal'": TEXT.replace("ball", "bal"),
    "the key 'attack' is missing": TEXT.replace("attack", "defence"),
    "player 2: unknown role 'center_back'; did you mean": TEXT.replace("centre", "center"),
    "one goalie, not 0": TEXT.replace("goalie", "striker"),
    "attack, sample 2, players: player 8 is missing": TEXT.replace("8: [26, 3], ", ""),
    "a shirt number from 1 to 11, found 12": TEXT.replace("8: [26", "12: [26"),
    "line 10: the key '7' is given twice": TEXT.replace("8: [26", "7: [26"),
    "sample 2: a second sample for the ball at .0, 0.": TEXT.replace("[30, -20]", "[0.0, 0]"),
    "player 11 at .40, nan. needs finite numbers": TEXT.replace("-6.5", ".nan"),
    "player 11 at .40, -65. is off the pitch": TEXT.replace("-6.5", "-65"),
    "player 11: expected two numbers": TEXT.replace("-6.5", "-6,5"),
    "mirror: player 2 is named twice": TEXT.replace("[4, 5]", "[4, 2]"),
    "mirror: expected pairs": TEXT.replace("[4, 5]", "4, 5"),
    "defence: expected a list of samples": TEXT + "defence:",
    "kick_off, sample 1: player 9 must kick off at x <= 0": TEXT + phase_text("kick_off", 0),
    "expected the keys roles and attack, found nothing": "",
    "line 9: expected a line that starts with '7'": static().replace("\n7 ", "\n8 "),
    "line 3: expected a line that ends in 2 numbers": static().replace("-50", "-50,5"),
    "expected 'End Samples', found the end": sections().partition("End Samples")[0],
    "expected 'Formation Static' or": "Formation NGNet",
    "line 1: Unterminated string": helios()[:-9],
    'index 0: "11" needs the numbers': helios().replace('"11"', '"12"'),
    "must list the numbers 1 to 11": helios().replace('"number": 2', '"number": 3'),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_one_line_with_its_place(load, message):
    with pytest.raises(RegistaError, match=rf"mine\.conf.*{message}[^\n]*$"):
        load(MISTAKES[message])


def test_a_missing_file_or_an_empty_folder_is_named(tmp_path):
    with pytest.raises(RegistaError, match="no formation '4-3-4'"):
        load_formation("4-3-4")
    with pytest.raises(RegistaError, match="no offense-"):
        load_formation(str(tmp_path))


@pytest.mark.parametrize("name", shipped_formations())
def test_a_shipped_formation_kicks_off_in_its_own_half(name):
    formation = load_formation(name)
    assert formation.roles[0] == Role.GOALIE
    assert max(home.real for home in positions(formation, Phase.KICK_OFF, 0j)) <= 0


@pytest.mark.parametrize(
    ("name", "striker"),
    [
        ("helios-before-kick-off.json", -15),
        ("helios-normal.json", 46.28 - 14j),
        ("pyrus-before-kick-off.static", -15),
        ("pyrus-defense.v2", 46.28 - 14j),
    ],
)
def test_files_that_users_own(shared_data, name, striker):
    formation = load_formation(str(shared_data / "formations" / f"{name}.conf"))
    assert list(formation.roles) == ROLES
    assert positions(formation, Phase.ATTACK, 54.5 - 36j)[10] == pytest.approx(striker)


def test_loading_imports_neither_scipys_triangulation_nor_matplotlib(tmp_path):
    code = (
        "import sys, regista.formations.picture, regista.formations.files as files;"
        "files.load_formation(sys.argv[1]); print({'scipy.spatial', 'matplotlib'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code, SMALL], cwd=tmp_path) == b"set()\n"
