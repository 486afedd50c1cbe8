"""The manual as data, and the command line run in this process.

A test that takes `page`, `yaml_block` or `python_block` runs once for each in the manual. The
tutorial's blocks are left to its own test, since each needs the steps before it.
"""

import re
import shlex
import signal
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pytest

from regista.cli.main import main

CHECKOUT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    page: "Page"
    language: str
    text: str

    @property
    def file_name(self):
        """A block that the reader is to save begins with its file's name, as a comment."""
        named = re.match(r"# ([\w-]+\.\w+)", self.text)
        return named and named[1]

    def save(self):
        Path(self.file_name).write_text(self.text, encoding="utf-8")

    def commands(self):
        """The words after `regista` in each shell command. A shell variable counts as 1."""
        if self.language != "sh":
            return
        for line in self.text.replace("\\\n", " ").splitlines():
            line = re.sub(r"^docker run .*? regista ", "regista ", re.sub(r"\$\w+", "1", line))
            for command in re.split(r" (?:&&|&$|& |>|\|)", line):
                program, *words = shlex.split(command, comments=True) or [None]
                if program == "regista":
                    yield words


class Page:
    def __init__(self, path):
        self.path, self.name = path, path.name
        self.text = path.read_text(encoding="utf-8")
        self.blocks = [Block(self, *found) for found in FENCE.findall(self.text)]
        self.prose = FENCE.sub("", self.text)

    @cached_property
    def spans(self):
        """What stands between backticks."""
        return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", self.prose)]

    @cached_property
    def tables(self):
        """Each as its rows of cells, the head first."""
        found = re.findall(r"(?:^\|.*\|\n)+", self.prose, re.MULTILINE)
        lines = ([line for line in table.splitlines() if "|---" not in line] for table in found)
        return [[[c.strip() for c in row[1:-1].split("|")] for row in rows] for rows in lines]


PAGES = [Page(path) for path in (CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md")))]


def pytest_generate_tests(metafunc):
    if "page" in metafunc.fixturenames:
        metafunc.parametrize("page", PAGES, ids=lambda page: page.name)
    for language in ("yaml", "python"):
        if f"{language}_block" in metafunc.fixturenames:
            pages = [page for page in PAGES if page.name != "tutorial.md"]
            blocks = [b for page in pages for b in page.blocks if b.language == language]
            metafunc.parametrize(f"{language}_block", blocks, ids=lambda block: block.page.name)


@pytest.fixture(scope="session")
def checkout():
    return CHECKOUT


@pytest.fixture(scope="session")
def manual():
    return {page.name: page for page in PAGES}


@pytest.fixture(scope="session")
def regista():
    """Runs a command as the `regista` script does. It must succeed."""

    def run(*words):
        handler = signal.getsignal(signal.SIGTERM)
        with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ending:
            patch.setattr(sys, "argv", ["regista", *words])
            main()
        signal.signal(signal.SIGTERM, handler)
        assert not ending.value.code, f"regista {shlex.join(words)}"

    return run
