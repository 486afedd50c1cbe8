import io
import os
import time
import zipfile

import numpy as np
import pytest

from regista.learning import model_file
from regista.learning.model_file import load_model, save_model, shipped_model
from regista.soccer.errors import RegistaError

ARRAYS = {"table": np.arange(6, dtype=np.float32).reshape(2, 3), "visits": np.array(7)}
NOTES = {"seed": 3, "names": ["Peña"]}


@pytest.fixture
def path(tmp_path):
    save_model(tmp_path / "new" / "model.npz", "tables", ARRAYS, NOTES)
    return tmp_path / "new" / "model.npz"


def is_the_model(arrays, notes):
    same = all(
        np.array_equal(arrays[k], v) and arrays[k].dtype == v.dtype for k, v in ARRAYS.items()
    )
    return same and arrays.keys() == ARRAYS.keys() and notes == NOTES


def rewrite(path, name, change):
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))


def test_a_model_comes_back_as_saved_and_numpy_reads_it_too(path):
    assert is_the_model(*load_model(str(path), "tables"))
    with np.load(path) as archive:
        assert archive["table"][1, 2] == 5


def test_the_bytes_depend_on_neither_the_clock_nor_order_nor_memory_layout(path, monkeypatch):
    before = path.read_bytes()
    monkeypatch.setattr(time, "time", lambda: 2e9)
    arrays = {"visits": ARRAYS["visits"], "table": np.asfortranarray(ARRAYS["table"])}
    save_model(path, "tables", arrays, dict(reversed(NOTES.items())))
    assert path.read_bytes() == before


def test_the_padding_in_records_is_not_saved(path):
    padded, saved = np.dtype([("flag", "?"), ("value", "f8")], align=True), set()
    for junk in (0, 255):
        records = np.full(32, junk, np.uint8).view(padded)
        records["flag"], records["value"] = True, 2.5
        save_model(path, "tables", {"records": records}, {})
        saved.add(path.read_bytes())
    assert len(saved) == 1


def test_a_failed_save_leaves_the_old_model_and_nothing_else(path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(RegistaError, match=r"model\.npz: cannot save the model: No space"):
        save_model(path, "tables", {}, {})
    assert is_the_model(*load_model(path, "tables"))
    assert list(path.parent.iterdir()) == [path]


def test_objects_are_not_pickled(path):
    with pytest.raises(ValueError, match="pickle"):
        save_model(path, "tables", {"things": np.array([{}])}, {})


def test_a_file_cut_off_anywhere_is_refused(path):
    whole = path.read_bytes()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        with pytest.raises(RegistaError, match=r"model\.npz: cut off"):
            load_model(path, "tables")


def test_no_changed_byte_gives_another_model(path):
    whole, refused = path.read_bytes(), 0
    for at, byte in enumerate(whole):
        path.write_bytes(whole[:at] + bytes([byte ^ 1 << at % 8]) + whole[at + 1 :])
        try:
            assert is_the_model(*load_model(path, "tables"))
        except RegistaError:
            refused += 1
    assert refused > len(whole) / 2


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("table.npy", lambda data: data[:-1] + b"\0", "altered since it was saved"),
        ("model.json", lambda data: data.replace(b'"seed": 3', b'"seed": 4'), "altered"),
        ("model.json", lambda _: b'{"format": 2}', "format 2 needs a newer Regista"),
        ("model.json", lambda _: b"[]", "not a Regista model"),
    ],
)
def test_edited_files_are_refused(path, member, change, message):
    rewrite(path, member, change)
    with pytest.raises(RegistaError, match=message):
        load_model(path, "tables")


def test_another_kind_or_a_plain_npz_is_refused(path):
    with pytest.raises(RegistaError, match="of kind 'tables', where 'trees' is needed"):
        load_model(path, "trees")
    np.savez(path, **ARRAYS)
    with pytest.raises(RegistaError, match="not a Regista model"):
        load_model(path, "tables")


def test_shipped_models_go_by_name(path, monkeypatch):
    monkeypatch.setattr(model_file, "SHIPPED", path.parent)
    assert shipped_model("model") == path
    assert is_the_model(*load_model("model", "tables"))
    with pytest.raises(RegistaError, match=r"no model 'modle'.*\(model\)"):
        load_model("modle", "tables")
