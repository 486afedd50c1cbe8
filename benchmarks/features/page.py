"""The browser page in headless Chromium, which draws in software. Times are wall times."""

import json
import random
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from statistics import median

from playwright.sync_api import Page, sync_playwright

from .bench import LARGER, REGISTA, Bench, cost_of, fresh, seconds
from .logs import SHORT, game_logs

OPENINGS, GESTURES = 3, 30
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
DRAWN = "new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"
# Until the program's answer to the next press has been put on the pitch.
ANSWERED = """() => {
  const orders = document.querySelector("#match .orders");
  window.answered = new Promise((done) => {
    const time = (press) => new MutationObserver(() => done(performance.now() - press.timeStamp));
    const once = { once: true, capture: true };
    addEventListener("pointerdown", (e) => time(e).observe(orders, { childList: true }), once);
  });
}"""


@contextmanager
def _opened(page: Page, *words: object) -> Iterator[float]:
    """Gives the seconds from starting the command to the first frame."""
    command = [*REGISTA, *map(str, words), "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:

        def visit() -> None:
            page.goto(json.loads(process.stdout.readline())["url"])
            page.locator("main:visible :is(#clock, #sample-state):not(:empty)").wait_for()

        try:
            yield cost_of(visit).wall
        finally:
            process.terminate()


def _opening(page: Page, *words: object) -> float:
    walls = []
    for _ in range(OPENINGS):
        with _opened(page, *words) as wall:
            walls.append(wall)
    return median(walls)


def _usual(gesture: Callable[[], object]) -> float:
    return median(cost_of(gesture).wall for _ in range(GESTURES))


def _replay(page: Page, log: object) -> dict[str, float]:
    def seek(frame: int) -> None:
        page.locator("#seek").fill(str(frame))
        page.evaluate(DRAWN)

    def explain(frame: int) -> None:
        seek(frame)
        cycle = page.locator("#clock").inner_text().split()[-1]
        page.locator(f"#decision[data-cycle='{cycle}']").wait_for()

    walls = {"`watch LOG`, to the first frame": _opening(page, "watch", log)}
    with _opened(page, "watch", log):
        page.keyboard.press("Space")
        last = int(page.locator("#seek").get_attribute("max") or 0)
        walls["seek"] = _usual(lambda: seek(random.randrange(last)))
        page.locator(".chip").nth(8).click()
        walls["explain the last cycle first"] = cost_of(lambda: explain(last)).wall
        walls["then seek and explain"] = _usual(lambda: explain(random.randrange(last)))
    return walls


def _centre(page: Page) -> tuple[float, float]:
    box = page.locator("main:visible .action").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _click(page: Page) -> float:
    """With the clock stopped, so that nothing but the click redraws its order."""
    page.locator("[data-role=OP2]").click()
    page.keyboard.press("ArrowRight")
    page.locator("#clock", has_text="cycle 1").wait_for()
    (x, y), waits = _centre(page), []
    for click in range(GESTURES):
        page.evaluate(ANSWERED)
        page.mouse.click(x + 5 * click, y)
        waits.append(page.evaluate("answered") / 1e3)
        page.evaluate(DRAWN)
    return median(waits)


def _drag(page: Page) -> float:
    (x, y), offsets = _centre(page), cycle(range(20, 300, 20))
    page.mouse.move(x, y)
    page.mouse.down()

    def move() -> None:
        before = page.locator("#sample-state").inner_text()
        page.mouse.move(x + next(offsets), y + 30)
        page.locator("#sample-state", has_not_text=before).wait_for()

    return _usual(move)


def time_page(bench: Bench) -> None:
    if not bench.has("chromium", chromium := shutil.which("chromium")):
        return
    random.seed(bench.seed)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1440, "height": 860})
        page.set_default_timeout(120_000)  # a first use compiles
        short, full = (
            _replay(page, game_logs(bench.seed, 1, n)[0]) for n in (SHORT, LARGER * SHORT)
        )
        for feature in short:
            walls = seconds(short[feature]), seconds(full[feature])
            bench.note(feature, "browser", f"{SHORT} cycles", *walls)
        bench.at_most("a full log opens (s)", next(iter(full.values())), 2)

        play, edit = ("play", "--trials", fresh()), ("formation", "edit", "4-4-2")
        walls = {
            "`watch`, live, to the first frame": _opening(page, "watch"),
            "`play`, to the first frame": _opening(page, *play),
            "`formation edit`, to the first frame": _opening(page, *edit),
        }
        with _opened(page, *play):
            walls["a click, to the simulator and back"] = click = _click(page)
        with _opened(page, *edit):
            walls["drag the ball in the editor"] = _drag(page)
    for feature, wall in walls.items():
        bench.note(feature, "browser", "", seconds(wall), "")
    bench.at_most("a click, to the simulator and back (ms)", 1e3 * click, 100)
