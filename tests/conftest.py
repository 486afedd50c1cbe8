"""Fixtures for what a fresh clone lacks: a test that asks for one is skipped, with the reason."""

import shutil
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def shared_data():
    """The folder of recorded logs, transcripts, formations and data sets."""
    folder = CHECKOUT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the recorded data in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def rcssserver():
    """The path of the real server."""
    program = shutil.which("rcssserver")
    if program is None:
        pytest.skip("needs rcssserver on PATH")
    return Path(program)
