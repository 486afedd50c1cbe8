"""`regista doctor`."""

import json

import pytest
from typer import Exit

from regista.cli.doctor import doctor
from regista.matches import checkup
from regista.soccer.compiled import JIT


def with_requirements(monkeypatch, *requirements):
    monkeypatch.setattr(checkup.metadata, "requires", lambda _name: list(requirements))


def findings():
    return {finding.name: finding for finding in checkup.check_installation()}


@pytest.fixture(autouse=True)
def _nothing_on_path(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.skipif(not JIT, reason="the doctor would object")
def test_what_is_optional_comes_with_a_remedy_and_is_no_failure(monkeypatch, capsys):
    with_requirements(monkeypatch, "numpy>=2", 'boots>=3; extra == "kit"', 'ruff; extra == "dev"')
    doctor(as_json=True)
    result = json.loads(capsys.readouterr().out)
    checks = {check["name"]: check for check in result["checks"]}
    assert result["ok"] and "extra: dev" not in checks
    assert checks["packages"]["detail"].startswith("numpy 2.")
    assert checks["extra: kit"]["detail"] == "not installed: boots"
    assert checks["extra: kit"]["remedy"].endswith("pip install '.[kit]'")
    assert "rcsoccersim/rcssserver" in checks["rcssserver"]["remedy"]


def test_a_missing_requirement_fails(monkeypatch, capsys):
    with_requirements(monkeypatch, "boots>=3")
    with pytest.raises(Exit) as ending:
        doctor()
    assert ending.value.exit_code == 1
    assert "PROBLEM   packages      not installed: boots" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("script", "ok", "detail"),
    [
        ("echo rcssserver-19.0.0", True, "19.0.0, at "),
        ("echo rcssserver-17.0.1", False, "needs 18 or later"),
        ("echo librcssbase.so: not found >&2", False, "does not run: librcssbase.so"),
    ],
)
def test_the_server_is_asked_for_its_version(tmp_path, script, ok, detail):
    (tmp_path / "rcssserver").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "rcssserver").chmod(0o755)
    finding = findings()["rcssserver"]
    assert finding.ok == ok and detail in finding.detail
