"""CPU time to open a game log in the browser page, and to seek in it.

    python benchmarks/page.py LOG

It needs chromium and playwright. A log from `regista match` also times Explain.
"""

import json
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

OPENINGS, SEEKS = 5, 50
COMMAND = [sys.executable, "-P", "-m", "regista.cli", "watch", "--no-browser", "--json"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def chromium() -> list[psutil.Process]:
    return [one for one in psutil.Process().children(recursive=True) if "chrom" in one.name()]


def seek(page: Page, frame: int) -> None:
    page.locator("#seek").fill(str(frame))
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")


def explain(page: Page, frame: int) -> None:
    seek(page, frame)
    cycle = page.locator("#clock").inner_text().split()[-1]
    page.locator(f"#decision[data-cycle='{cycle}']").wait_for()


def measure(page: Page, log: str, costs: dict[str, list[list[float]]], explains: bool) -> None:
    def timed(name: str, job: Callable[[], object], times: int = 1) -> None:
        def clocks() -> list[float]:
            return [cpu_seconds(program), cpu_seconds(chromium()), time.monotonic()]

        before = clocks()
        for _ in range(times):
            job()
        spent = [(now - then) / times for now, then in zip(clocks(), before, strict=True)]
        costs.setdefault(name, []).append(spent)

    def open_page() -> None:
        assert process.stdout
        page.goto(json.loads(process.stdout.readline())["url"])
        page.locator("#clock:not(:empty)").wait_for()

    with subprocess.Popen([*COMMAND, log], stdout=subprocess.PIPE) as process:
        try:
            program = [psutil.Process(process.pid)]
            timed("start the command and draw the first frame", open_page)
            page.keyboard.press("Space")
            last = int(page.locator("#seek").get_attribute("max") or 0)
            timed("seek", lambda: seek(page, random.randrange(last)), SEEKS)
            if explains:
                page.locator(".chip").nth(8).click()
                timed("explain the last cycle, the first time", lambda: explain(page, last))
                timed("seek and explain", lambda: explain(page, random.randrange(last)), SEEKS)
        finally:
            process.terminate()


def main(log: str) -> None:
    costs: dict[str, list[list[float]]] = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1440, "height": 860})
        for run in range(OPENINGS):
            measure(page, log, costs, run == 0 and Path(log).with_name("replay.json").is_file())
    for name, runs in costs.items():
        program, browser_cpu, wall = map(statistics.median, zip(*runs, strict=True))
        print(f"{name}: program {program:.3f} s, browser {browser_cpu:.3f} s, wall {wall:.3f} s")


if __name__ == "__main__":
    main(sys.argv[1])
