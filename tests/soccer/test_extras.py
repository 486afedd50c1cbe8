import importlib
import sys

import pytest

from regista import MatchSettings, RegistaError, Schedule
from regista.matches.workers import Workers


@pytest.mark.parametrize(
    ("module", "package", "extra"),
    [
        ("learning.estimators", "sklearn.base", "sklearn"),
        ("matches.cluster", "ray", "ray"),
        ("training.environment.parallel", "pettingzoo", "pettingzoo"),
        ("viewer.pages", "regista.viewer.server", "viewer"),
    ],
)
def test_a_missing_extra_is_installed_from_the_checkout(monkeypatch, module, package, extra):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"regista.{module}", raising=False)
    with pytest.raises(RegistaError, match=rf"checkout, run: pip install '\.\[{extra}\]'$"):
        importlib.import_module(f"regista.{module}")


@pytest.mark.parametrize(
    "settings", [MatchSettings, Workers, lambda ray: Schedule(1, 1, ray=ray).check()]
)
def test_ray_is_missed_before_any_work(monkeypatch, settings):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(RegistaError, match="--ray needs the ray extra"):
        settings(ray="127.0.0.1")
