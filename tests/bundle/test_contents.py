"""What goes into a bundle, and how it is packed."""

import random
import shutil
import tarfile
from pathlib import Path

import pytest
import yaml

from regista import RegistaError, load_team_file
from regista.formations.files import SHIPPED
from regista.matches.bundle import layout
from regista.matches.bundle.build import build_bundle, lay_out, pack
from regista.matches.bundle.contents import gather_contents

CLUB = {
    "club/team.yaml": "formation: shape.yaml\nstages: {talk: 'my_stages:talk'}\n"
    "off_ball: {modules: [agent_from_ball, 'views:wing']}",
    "club/views.py": "def wing(mind, playbook): pass",
    "club/my_stages.py": "import psutil, drills.calls\ndef talk(mind, playbook): pass",
    "club/drills/calls.py": "import pathlib\n"
    "(pathlib.Path(__file__).parent / '../../calls.txt').read_text()",
    "calls.txt": "man on",
    "club/diary.txt": "not for the organisers",
}


def test_a_team_takes_what_it_imports_and_reads_and_nothing_else(tmp_path):
    for name, text in CLUB.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    shutil.copy(SHIPPED / "4-4-2.yaml", tmp_path / "club/shape.yaml")
    contents = gather_contents(load_team_file(tmp_path / "club/team.yaml"))
    assert {"numba", "llvmlite", "numpy", "psutil"} <= set(contents.packages)
    assert {"scipy", "typer", "rich"}.isdisjoint(contents.packages)
    assert layout.PACKAGES / "regista/learning/models/trees.npz" in contents.files

    own = {place: file for place, file in contents.files.items() if place.parts[0] == "team"}
    assert sorted(map(str, own)) == [
        "team/formation/shape.yaml",
        "team/own/calls.txt",
        "team/own/club/drills/calls.py",
        "team/own/club/my_stages.py",
        "team/own/club/views.py",
    ]
    bundle = tmp_path / "bundle"
    lay_out(bundle, own | {layout.INTERPRETER: Path("/bin/sh")}, contents, "Côte d'Ivoire: north")
    moved = load_team_file(bundle / layout.TEAM_FILE)
    assert moved.formation == str(bundle / "team/formation/shape.yaml")
    assert moved.stages.talk == f"{bundle}/team/own/club/my_stages.py:talk"
    assert moved.off_ball.modules == ["agent_from_ball", f"{bundle}/team/own/club/views.py:wing"]
    assert yaml.safe_load((bundle / "team.yml").read_bytes()) == {"country": "Côte d'Ivoire: north"}
    assert "../team/own/club" in (bundle / "runtime/regista._pth").read_text().split()


def test_a_stage_that_does_not_load_gets_one_line(tmp_path):
    (tmp_path / "mine.py").write_text("import no_such_package")
    team = load_team_file("regista", [f"stages.talk={tmp_path}/mine.py:talk"])
    with pytest.raises(RegistaError, match=r"^cannot load .*'no_such_package'$"):
        gather_contents(team)


@pytest.mark.parametrize(
    ("out", "name", "complaint"),
    [
        ("old.tar.gz", None, "exists; choose another"),
        ("team.zip", None, r"expected a \.tar\.gz"),
        ("nowhere/team.tar.gz", None, "a folder that exists"),
        ("team.tar.gz", "../up", "the team name"),
    ],
)
def test_mistakes_are_found_before_any_work(tmp_path, out, name, complaint):
    (tmp_path / "old.tar.gz").write_text("last year's")
    with pytest.raises(RegistaError, match=complaint):
        build_bundle(load_team_file(), tmp_path / out, name=name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last year's"]


@pytest.fixture
def private_folder(tmp_path):
    folder = tmp_path / "Reds"
    folder.mkdir(0o700)
    for name, mode in (("start", 0o700), ("model", 0o600)):
        (folder / name).write_bytes(random.Random(name).randbytes(100_000))
        (folder / name).chmod(mode)
    return folder


def test_any_user_can_read_and_run_the_archives_files(private_folder, tmp_path):
    assert pack(private_folder, tmp_path / "out.tar.gz") == 0.2
    with tarfile.open(tmp_path / "out.tar.gz") as archive:
        modes = {entry.name: entry.mode for entry in archive}
    assert modes == {"Reds": 0o755, "Reds/start": 0o755, "Reds/model": 0o644}


def test_an_archive_that_is_too_large_replaces_nothing(private_folder, tmp_path):
    (out := tmp_path / "out.tar.gz").write_text("last year's")
    with pytest.raises(RegistaError, match=r"must stay under 0\.1"):
        pack(private_folder, out, largest_mb=0.1)
    assert out.read_text() == "last year's"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Reds", "out.tar.gz"]
