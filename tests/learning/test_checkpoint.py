import numpy as np
import pytest

from regista import RegistaError
from regista.cli.destinations import check_run
from regista.learning.checkpoint import Checkpoint, has_checkpoint

SETTINGS = {"seed": 1, "tactics": {"impatience": 0.004}, "pool": ("a", "b")}


@pytest.fixture
def out(tmp_path):
    Checkpoint(tmp_path / "m.npz", SETTINGS).save({"q": np.arange(3.0)}, {"round": 2})
    return tmp_path / "m.npz"


def test_a_resumed_run_finds_its_state(out):
    checkpoint = Checkpoint(out, SETTINGS, resume=True)
    arrays, notes = checkpoint.load()
    assert (arrays["q"].tolist(), notes) == ([0.0, 1.0, 2.0], {"round": 2})
    assert checkpoint.load("later") is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 2}, "seed was 1, and is 2"),
        ({"tactics": {"impatience": 0.01}}, "tactics.impatience was 0.004, and is 0.01"),
        ({"tactics": {}}, "tactics.impatience was 0.004, and is null"),
    ],
)
def test_other_settings_are_refused_and_nothing_is_lost(out, change, message):
    with pytest.raises(RegistaError, match=message):
        Checkpoint(out, SETTINGS | change, resume=True)
    assert Checkpoint(out, SETTINGS, resume=True).load()[1] == {"round": 2}


def test_a_fresh_run_forgets_the_old_one(out):
    assert Checkpoint(out, SETTINGS).load() is None


def test_a_half_removed_checkpoint_counts_for_nothing(out):
    (out.parent / "m.npz.checkpoint" / "settings.part").unlink()
    assert not has_checkpoint(out)
    assert Checkpoint(out, {"seed": 9}, resume=True).load() is None


def test_removal_takes_half_written_parts_and_leaves_other_files(out):
    checkpoint = Checkpoint(out, SETTINGS, resume=True)
    for name in (".state.part.123", "notes.txt"):
        (checkpoint.folder / name).touch()
    checkpoint.remove()
    assert [path.name for path in checkpoint.folder.iterdir()] == ["notes.txt"]


def test_only_a_run_with_something_to_lose_blocks_the_next(out):
    with pytest.raises(RegistaError, match="was interrupted"):
        check_run(out, replace=False, resume=False)
    Checkpoint(out, SETTINGS)
    assert check_run(out, replace=False, resume=False) is False
    out.touch()  # killed between its first model and its first state
    assert check_run(out, replace=False, resume=True) is True
    with pytest.raises(RegistaError, match="exists"):
        check_run(out, replace=False, resume=False)
