import re
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from regista import MatchSettings, Team, load_team_file, play_match

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE = 120_000  # milliseconds; a first use compiles

expect.set_options(timeout=PATIENCE)


class Tab:
    """A page, and the pitch on it in metres."""

    def __init__(self, page):
        self.page = page

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def pixel(self, x, y):
        box = self("main:visible .action").bounding_box()
        scale = min(box["width"] / 115, box["height"] / 76)
        return box["x"] + box["width"] / 2 + x * scale, box["y"] + box["height"] / 2 + y * scale

    def click(self, x, y, button="left"):
        self.page.mouse.click(*self.pixel(x, y), button=button)

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=2)
        self.page.mouse.up()

    def place(self, selector):
        pair = self(f"main:visible {selector}").get_attribute("transform")
        return complex(*map(float, pair.removeprefix("translate(").removesuffix(")").split()))

    def seek(self, frame):
        self("#seek").fill(str(frame))

    def await_cycle(self, cycle):
        expect(self("#clock")).to_have_text(re.compile(f"cycle {cycle}$"))


@pytest.fixture(scope="module")
def browser():
    """By module, because no other event loop can run while Playwright's does."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def serve():
    with ExitStack() as viewers:
        yield viewers.enter_context


@pytest.fixture
def visit(browser, serve):
    """Opens a viewer's page. No page may meet an error, or ask any other server for anything."""
    context = browser.new_context(viewport={"width": 900, "height": 560})
    context.set_default_timeout(PATIENCE)
    faults = []

    def open_tab(viewer):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda note: note.type == "error" and faults.append(note.text))
        page.on("request", lambda ask: viewer.url in ask.url or faults.append(ask.url))
        page.goto(viewer.url)
        expect(page.locator("main:visible :is(#clock, #sample-state)")).not_to_be_empty()
        return Tab(page)

    yield open_tab
    context.close()
    assert faults == []


@pytest.fixture(scope="session")
def team():
    return Team(load_team_file())


@pytest.fixture(scope="session")
def short_log(tmp_path_factory):
    """Two halves of 150 cycles, as `regista match` keeps them."""
    settings = MatchSettings(
        seed=3, out=tmp_path_factory.mktemp("match"), options=["server::half_time=15"]
    )
    return Path(play_match("regista", "regista", settings).games[0].log)
