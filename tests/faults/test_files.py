"""A full disk, a file in the way, a file beyond all reason, and a name that is not one."""

import gzip
import io
import resource
import zipfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from regista.agents.client.coach import run_coach
from regista.agents.client.player import run_player
from regista.agents.client.squad import run_team
from regista.agents.recordings.folder import save_team_file
from regista.agents.recordings.transcript import RECEIVED, TranscriptWriter, read_transcript
from regista.cli.main import app
from regista.config.team_file import load_team_file
from regista.learning import model_file
from regista.learning.model_file import load_model, save_model
from regista.matches.entrants import read_entrant
from regista.protocol import log_files
from regista.protocol.command_log import read_command_log
from regista.protocol.game_log import read_game_log
from regista.protocol.options import read_options
from regista.simulator.log_writer import LogWriter
from regista.simulator.setup import new_game
from regista.soccer.errors import RegistaError
from regista.soccer.files import write_text
from regista.soccer.params import default_rules

RULES = "attribute x: continuous\nchoose: a, b\nif x <= 1 then a\nif x > 1 then b\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextmanager
def disk_full_at(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def regista(arguments):
    return CliRunner().invoke(app, arguments.split())


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "arguments",
    [
        "init new.yaml",
        "tree show a.rules --save b.rules --replace",
        "tree show a.rules --save b.npz --replace",
    ],
)
def test_a_full_disk_leaves_every_file_as_it_was(arguments):
    Path("a.rules").write_text(RULES)
    assert [regista(f"tree show a.rules --save b.{s}").exit_code for s in ("rules", "npz")] == [
        0,
        0,
    ]
    before = contents()
    with disk_full_at(20):
        error = regista(arguments).exception
    assert isinstance(error, RegistaError)
    assert "cannot save" in str(error)
    assert contents() == before


def test_a_full_disk_ends_a_transcript_but_not_the_match(caplog):
    path, noise = Path("left-1.transcript.gz"), np.random.default_rng(0)
    lines = [noise.bytes(500).hex().encode() for _ in range(2000)]
    with disk_full_at(100_000):
        transcript = TranscriptWriter(path)
        for line in lines:
            transcript.add(RECEIVED, line)
        transcript.close()
    kept = [line.datagram for line in read_transcript(path)]
    assert 100 < len(kept) < len(lines)
    assert kept == lines[: len(kept)]
    assert caplog.text.count("is cut short") == 1


@pytest.mark.parametrize("arguments", ["init mine", "tree show a.rules --save mine"])
def test_a_file_in_the_way_is_not_overwritten(arguments):
    Path("a.rules").write_text(RULES)
    Path("mine").write_text("precious")
    assert "exists" in str(regista(arguments).exception)
    assert Path("mine").read_text() == "precious"


def test_recording_into_the_folder_of_a_users_team_file_leaves_that_file_alone():
    regista("init")
    before = contents()
    with pytest.raises(RegistaError, match=r"would overwrite team\.yaml"):
        save_team_file(Path(), load_team_file("team.yaml"))
    assert contents() == before


def test_saving_through_a_link_keeps_the_link():
    Path("link").symlink_to("target")
    write_text(Path("link"), "new")
    assert (Path("link").is_symlink(), Path("target").read_text()) == (True, "new")


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_game_log, b"ULG6\n" + b"(show 1)\n" * 100_001, "more than 100,000 frames"),
        (read_game_log, b"ULG6\n" + b"\n" * 1_000_000, "more than 1,000,000 lines"),
        (read_game_log, b"[" + b'{"show":1},' * 100_001, "more than 100,000 frames"),
        (read_game_log, b'[{"type":"team","teams":' + b"[" * 100_000, "before the first kick-off"),
        (read_command_log, b"1,0\t" + b"(" * 10_000_001 + b")", "more than 10,000,000 brackets"),
        (lambda path: list(read_transcript(path)), b"< " + b"a" * 70_000, "longer than 65,536"),
    ],
    ids=["frames", "lines", "json frames", "json depth", "brackets", "transcript"],
)
def test_a_small_file_that_would_fill_memory_is_refused(read, text, message):
    Path("bomb.gz").write_bytes(gzip.compress(text, 1))
    with pytest.raises(RegistaError, match=f"bomb.gz.*{message}"):
        read(Path("bomb.gz"))


def test_a_log_is_unpacked_no_further_than_the_limit(monkeypatch):
    monkeypatch.setattr(log_files, "MAX_BYTES", 2 << 20)
    Path("bomb.rcg.gz").write_bytes(gzip.compress(bytes(4 << 20)) + b"never reached")
    with pytest.raises(RegistaError, match="more than 2 MB"):
        read_game_log("bomb.rcg.gz")


@pytest.mark.parametrize(
    ("copies", "files", "message"), [(9, 9, "10,000 settings"), (1, 30, "20 deep")]
)
def test_includes_cannot_multiply_or_nest_without_end(copies, files, message):
    for n in range(files):
        Path(f"{n}.conf").write_text(f"include={n + 1}.conf\n" * copies)
    Path(f"{files}.conf").touch()
    with pytest.raises(RegistaError, match=message):
        read_options(["include=0.conf"])


def test_a_model_that_holds_a_pickle_is_refused_even_with_a_valid_digest(monkeypatch):
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}]), allow_pickle=True)
    monkeypatch.setattr(model_file, "_array_bytes", lambda _: pickled.getvalue())
    save_model(Path("a.npz"), "tables", {"q": np.zeros(1)}, {})
    with pytest.raises(RegistaError, match=r"a\.npz: its q\.npy is not an array of plain values"):
        load_model("a.npz", "tables")


def test_a_model_is_neither_saved_nor_loaded_beyond_the_limit(monkeypatch):
    monkeypatch.setattr(model_file, "MAX_BYTES", 1 << 20)
    with pytest.raises(RegistaError, match="more than 1 MB"):
        save_model(Path("a.npz"), "tables", {"q": np.zeros(1 << 18)}, {})
    with zipfile.ZipFile("a.npz", "x", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("q.npy", bytes(2 << 20))
    with pytest.raises(RegistaError, match="unpacks to more than 1 MB"):
        load_model("a.npz", "tables")


@pytest.mark.parametrize("name", ["../up", "a)(bye", "-x", "a b", "a\n", "", "x" * 16, "é"])
def test_a_bad_team_name_reaches_neither_the_wire_nor_a_file_name(team, name, monkeypatch):
    monkeypatch.setattr(team, "file", replace(team.file, name=name))
    monkeypatch.setattr("socket.socket", None)
    attempts = [
        lambda: load_team_file("regista", [f"name={name}"]),
        lambda: run_player(team, "127.0.0.1", 0, record=Path("record")),
        lambda: run_coach(team, "127.0.0.1", 0, record=Path("record")),
        lambda: run_team(team, "127.0.0.1", 0, 0, record=Path("record")),
        lambda: LogWriter(new_game(0, default_rules()), Path("logs"), (name or "/", "B")),
    ]
    for attempt in attempts:
        with pytest.raises(RegistaError, match="team name"):
            attempt()
    assert not any(Path().iterdir())


def test_a_foreign_teams_name_is_made_safe_from_its_folders():
    start = Path("-$(odd) ..name", "start")
    start.parent.mkdir()
    start.touch(0o755)
    assert read_entrant(f"./{start.parent}").name == "oddname"
