"""The tutorial's commands, in order, in an empty folder."""

import shutil
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from regista import Team, load_team_file
from regista.cli import watch

SHORT = "--option server::half_time=10"
# Added to the command that begins so. Of two values for an option, the later wins.
SMALLER = {
    "match": SHORT,
    "compare": f"{SHORT} --games 2",
    "drill": "--trials 5",
    "train drill": "--test-trials 5",
    "train positioning": f"{SHORT} --generations 1 --matches 2",
    "train trees": "--rounds 1 --matches 2",
}
TOO_SLOW = "bundle"  # it is only parsed, in test_command_lines.py


def cut_down(words):
    extra = SMALLER.get(" ".join(words[:2])) or SMALLER.get(words[0], "")
    return [*words, *extra.split()]


def test_the_tutorial_runs_in_order(manual, checkout, regista, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    pages = []

    def visit(viewer, no_browser):
        with build_opener(ProxyHandler({})).open(viewer.url) as answer:
            pages.append(answer.status)

    # The reader opens each page and presses Ctrl-C. tests/viewer/ does the clicking.
    monkeypatch.setattr(watch, "_announce", visit)
    monkeypatch.setattr(watch, "_await_ctrl_c", lambda: None)
    for block in manual["tutorial.md"].blocks:
        if block.file_name:
            block.save()
        for words in block.commands():
            if words[0] != TOO_SLOW:
                regista(*cut_down(words))
            if words[:2] == ["formation", "edit"]:  # and presses Save
                shutil.copy(checkout / f"formations/shipped/{words[2]}.yaml", words[-1])

    assert pages == [200] * 3
    team = Team(load_team_file("team.yaml")).file
    own = (team.formation, team.off_ball.model, team.on_ball.model)
    assert [Path(path).parent for path in own] == [tmp_path.resolve()] * 3
    assert (tmp_path / "positioning-report/learning-curve.png").exists()
