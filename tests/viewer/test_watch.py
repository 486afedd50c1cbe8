import re

import numpy as np
import pytest
from playwright.sync_api import expect

from regista import read_game_log
from regista.protocol.game_log import State
from regista.viewer.live import SLOWEST
from regista.viewer.live_pages import watch_match
from regista.viewer.pages import watch_log

MARKUP = "<img/src=x/onerror=alert&#40;1&#41;>"


@pytest.fixture(scope="module")
def log(short_log):
    return read_game_log(short_log)


def kicks(log):
    """The frames in which an outfield player decided on a kick, and who."""
    found = np.argwhere(log.flagged(State.KICK)[1:] & (log.mode[:-1] == "play_on")[:, None])
    return [(int(frame), int(player)) for frame, player in found if player % 11]


def chip(tab, player):
    return tab(".chip").nth(player)


def test_a_log_is_replayed_and_steered_by_keys(visit, serve, short_log, log):
    tab = visit(serve(watch_log(short_log)))
    expect(tab("#left-name")).to_have_text("Regista_A")
    expect(tab("#clock")).not_to_have_text(re.compile(f"cycle {log.time[0]}$"))  # it plays
    tab.press("Space")
    tab.seek(100)
    tab.press("ArrowRight", "ArrowRight", "ArrowLeft", "Shift+ArrowLeft")
    tab.await_cycle(log.time[51])
    assert tab.place(".ball") == pytest.approx(log.ball[51], abs=1e-3)
    assert tab.place(".right[data-shirt='7']") == pytest.approx(log.position[51, 17], abs=1e-3)
    expect(chip(tab, 17)).to_have_attribute("title", f"Stamina {log.stamina[51, 17] + 1e-3:.0f}")
    tab.press("ArrowUp")
    expect(tab("#speed")).to_have_value("2")
    tab.press("End")
    expect(tab("#mode")).to_have_text("Time over")
    expect(tab("#score")).to_have_text("{} \N{EN DASH} {}".format(*log.header.score))


def test_goals_cards_and_hostile_names_from_a_log(visit, serve, short_log, tmp_path):
    shows = [line for line in short_log.read_text().splitlines() if line.startswith("(show ")]
    booked = re.sub(r"\(\(r 4\) (\d+) \w+", r"((r 4) \1 0x40001", shows[71])
    lines = ["ULG6", "(playmode 1 play_on)", *shows[:70], "(playmode 71 goal_r)", shows[70], booked]
    path = tmp_path / "edited.rcg"
    path.write_text("\n".join([*lines, f"(team 71 {MARKUP} B 0 1)", shows[72][:99]]))
    tab = visit(serve(watch_log(path)))
    expect(tab("#left-name")).to_have_text(MARKUP)
    expect(tab("#notice")).to_contain_text("the last line is cut off")
    tab.press("End")
    expect(tab("#banner")).to_have_text("Goal for B")
    expect(tab(".chip.yellow")).to_have_text("4")
    tab("#goals .right").click()
    expect(tab("#seek")).to_have_value("20")
    expect(tab("#score")).to_have_text("0 \N{EN DASH} 0")
    chip(tab, 3).click()
    expect(tab("#decision")).to_contain_text("No record of this player's mind")
    assert tab("main img").count() == 0


def test_a_player_is_explained_from_the_seed(visit, serve, short_log, log):
    viewer = serve(watch_log(short_log))
    frame, holder = kicks(log)[-1]
    tab = visit(viewer)
    tab.press("End")
    expect(tab("#mode")).to_have_text("Time over")
    tab.seek(frame)
    chip(tab, holder).click()
    expect(tab("#decision")).to_have_attribute("data-cycle", str(log.time[frame]))
    expect(tab("#options .taken")).to_contain_text(tab(".verdict").inner_text())
    expect(tab(".path").first).to_contain_text("Root tree")
    expect(tab(".path li").first).to_have_text(re.compile(r"\w+ \S+ (<=|>) \S+"))
    expect(tab(".cone")).to_have_count(1)
    steps = viewer.run(lambda: viewer.show.explain(frame, holder))["trees"]
    sides = [step["question"].split(" challenges ") for step in steps]
    winners = {pair["incumbent" in s["verdict"]] for s, pair in zip(steps, sides, strict=True)}
    assert [name.split(" to ")[0] for name in winners] == [tab(".verdict").inner_text().lower()]
    ring = tab(".ghost:not(.left, .right) circle")
    believed = complex(float(ring.get_attribute("cx")), float(ring.get_attribute("cy")))
    assert abs(believed - log.ball[frame]) < 1.0

    minds = {p: viewer.run(lambda p=p: viewer.show.explain(frame, p)) for p in range(22)}
    runner = next(p for p, mind in minds.items() if mind["reason"] == "learned_position")
    positioning = minds[runner]["positioning"]
    chip(tab, runner).click()
    expect(tab(".verdict")).to_have_text("Learned position")
    values = np.array(positioning["values"], float)
    assert values.shape == (16, 11)
    expect(tab(".cell")).to_have_count(int(np.isfinite(values).sum()))
    expect(tab(".weights .meter")).to_have_count(len(positioning["weights"]))
    box = tab(".chosen-cell").bounding_box()
    x, y = tab.pixel(*np.multiply(minds[runner]["target"], minds[runner]["beliefs"]["frame"]))
    assert -2 < x - box["x"] < box["width"] + 2
    assert -2 < y - box["y"] < box["height"] + 2
    tab.button("Values").click()
    expect(tab(".cell")).to_have_count(0)


def test_a_live_match_is_the_match_of_its_seed(visit, serve, team, log):
    viewer = serve(watch_match(team, team, seed=3, options=["server::half_time=15"]))
    viewer.run(lambda: [viewer.show.on_step(0) for _ in range(40)])
    viewer.run(lambda: viewer.show.on_speed(0, SLOWEST))  # to outlast a slow browser's start
    tab = visit(viewer)
    tab.button("Pause").click()
    expect(tab.button("Play")).to_be_visible()
    frame = viewer.run(lambda: len(viewer.show.tape))
    expect(tab("#seek")).to_have_value(str(frame - 1))  # frames come after the news of the pause
    tab.press("ArrowRight")
    expect(tab("#seek")).to_have_value(str(frame))
    assert viewer.run(lambda: len(viewer.show.tape)) == frame + 1
    assert tab.place(".left[data-shirt='9']") == pytest.approx(log.position[frame, 8], abs=1e-3)
    tab.click(log.position[frame, 0].real, log.position[frame, 0].imag)
    expect(tab("#explain .badge")).to_have_text("1")
    expect(tab("#decision")).to_have_attribute("data-cycle", str(log.time[frame]))
