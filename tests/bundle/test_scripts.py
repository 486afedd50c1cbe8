"""`start` and `kill`, with a stand-in for the interpreter."""

import shutil
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from regista import RegistaError, load_team_file
from regista.matches.bundle import agent, layout
from regista.matches.bundle.build import lay_out
from regista.matches.bundle.contents import Contents
from regista.matches.entrants import Place, read_entrant
from regista.matches.rcssserver import Ports

ECHO = """#!/bin/sh
shift 6
echo "$PWD|$*|$REGISTA_PORT $REGISTA_COACH_PORT $REGISTA_NAME"
"""


def bundle_at(folder, interpreter):
    contents = Contents(load_team_file(), {}, {}, [])
    lay_out(folder, {layout.INTERPRETER: interpreter}, contents, "Wales")
    return folder


@pytest.fixture
def echoing(tmp_path):
    (tmp_path / "echo").write_text(ECHO)
    return bundle_at(tmp_path / "our teams" / "Reds", tmp_path / "echo")


def test_start_finds_its_bundle_from_any_folder(echoing, tmp_path):
    def start(script, base, folder):
        command = [script, "pitch-1", base, "7", "normal"]
        said = subprocess.check_output(command, cwd=folder, env={}, text=True)
        return said.split("|")[:2]

    assert start("./start", ".", echoing) == [str(echoing), "pitch-1 . 7 normal"]
    assert start("Reds/start", "/elsewhere", echoing.parent)[0] == str(echoing)
    assert start(shutil.copy(echoing / "start", tmp_path), echoing, "/")[0] == str(echoing)


def test_the_match_runner_gives_a_bundle_ports_and_a_name(echoing):
    entrant = read_entrant(str(echoing))
    launches = entrant.launches(Place("Reds_B", Ports(7000, 7001, 7002), Path(), record=False))
    said = [subprocess.check_output(command, cwd=cwd, text=True) for command, cwd in launches]
    assert entrant.name == "Reds"
    assert said == [f"{echoing}|127.0.0.1 {echoing} {n}|7000 7002 Reds_B\n" for n in range(1, 13)]


def test_an_archive_must_be_unpacked_to_play():
    with pytest.raises(RegistaError, match="unpack it"):
        read_entrant("Reds.tar.gz")


@pytest.mark.parametrize("arguments", ["", "host .", "host . 0", "host . 13", "host . goalie"])
def test_start_explains_its_arguments(arguments):
    with pytest.raises(SystemExit, match="usage: start HOST BASEDIR NUM"):
        agent.main(arguments.split())


def test_kill_ends_its_own_agents_and_no_others(tmp_path):
    ours, theirs = (bundle_at(tmp_path / name, Path("/bin/sh")) for name in ("Reds", "Reds2"))
    with ExitStack() as stack:

        def waiting(program, folder, first=":"):
            process = stack.enter_context(
                subprocess.Popen(
                    ["sh", "-c", f"{first}; echo; read never"],
                    executable=program,
                    cwd=folder,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                )
            )
            stack.callback(process.kill)
            process.stdout.readline()
            return process

        polite = waiting(ours / layout.INTERPRETER, ours)
        stuck = waiting(ours / layout.INTERPRETER, ours, "trap '' TERM")
        others = [waiting(theirs / layout.INTERPRETER, theirs), waiting("/bin/sh", ours)]
        subprocess.run([ours / "kill"], check=True)
        assert [polite.wait(60), stuck.wait(60)] == [-signal.SIGTERM, -signal.SIGKILL]
        assert [process.poll() for process in others] == [None, None]
