"""An editable install hides what a wheel would lack, so the layout is checked here."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import regista

CHECKOUT = Path(__file__).resolve().parents[2]


def test_the_root_holds_no_module_but_the_package_itself():
    assert [path.name for path in CHECKOUT.glob("*.py")] == ["__init__.py"]


def test_every_folder_of_source_is_a_listed_package():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    tops = [marker.parent for marker in CHECKOUT.glob("*/__init__.py")]
    folders = {source.parent for top in tops for source in top.rglob("*.py")}
    names = {".".join(("regista", *folder.relative_to(CHECKOUT).parts)) for folder in folders}
    assert names | {"regista"} == set(project["tool"]["setuptools"]["packages"])


@pytest.mark.parametrize("name", regista.__all__)
def test_each_name_of_the_api_exists_and_is_documented(name):
    assert getattr(regista, name).__name__ == name
    assert name in (CHECKOUT / "docs/commands.md").read_text(encoding="utf-8")


def test_the_command_line_loads_nothing_heavy_before_a_command_runs(tmp_path):
    code = "import sys, regista.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert {"numpy", "numba", "scipy", "matplotlib", "yaml"} & set(loaded) == set()
