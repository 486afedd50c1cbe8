import re
import sys
from pathlib import Path

import pytest

from regista.formations.files import load_formation
from regista.formations.formation import Phase, positions
from regista.formations.picture import draw_formation, text_pitch
from regista.soccer.errors import RegistaError


@pytest.fixture
def formation():
    return load_formation(Path(__file__).with_name("small.yaml"))


def test_the_text_pitch_attacks_to_the_right_with_y_downward(formation):
    lines = text_pitch(positions(formation, Phase.ATTACK, 0j), 0j).splitlines()
    rows = [marks for line in lines if (marks := re.findall(r"\w+", line))]
    assert rows[0] == ["9"]
    assert ["1", "6", "o", "11"] in rows
    assert {len(line) for line in lines} == {71}


def test_players_on_one_spot_all_show():
    marks = re.findall(r"\w+", text_pitch([55 + 36j] * 11, 55 + 36j))
    assert sorted(marks) == sorted(["o", *map(str, range(1, 12))])


def test_a_picture_is_written_where_it_can_be(formation, tmp_path):
    pytest.importorskip("matplotlib")
    draw_formation(formation, Phase.DEFENCE, 10 - 5j, tmp_path / "team.svg")
    assert "defence, ball at (10, -5)" in (tmp_path / "team.svg").read_text(encoding="utf-8")
    for name, message in (("team.doc", "end the picture's name in"), ("no/a.svg", "No such file")):
        with pytest.raises(RegistaError, match=message):
            draw_formation(formation, Phase.ATTACK, 0j, tmp_path / name)


def test_without_matplotlib_the_extra_is_named(formation, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(RegistaError, match=r"pip install '\.\[plot\]'"):
        draw_formation(formation, Phase.ATTACK, 0j, tmp_path / "team.png")
