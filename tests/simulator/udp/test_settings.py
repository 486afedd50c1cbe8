import gzip
import re

import pytest

from regista.simulator.udp.server import Server
from regista.simulator.udp.settings import read_setup
from regista.soccer.errors import RegistaError


@pytest.mark.parametrize(
    ("name", "extra_halves", "fullstate"),
    [("cup", 2, False), ("league", 0, False), ("starter_league", 0, True)],
)
def test_the_competition_s_files_load(shared_data, name, extra_halves, fullstate):
    server = read_setup([f"include={shared_data}/conf/server_{name}.conf"]).rules.server
    assert (server.nr_extra_halfs, server.fullstate_l) == (extra_halves, fullstate)
    assert (server.auto_mode, server.connect_wait) == (True, 5000)


def test_a_file_as_people_save_it_and_later_settings_win(tmp_path):
    (tmp_path / "player.conf").write_text("player::subs_max=5")
    text = (
        "/* two\r\nlines */\r\nserver::half_time = 9 # short\r\nserver::port\t=\t7000\r\n"
        "// logs\r\nserver::game_log_dir = 'my logs'\r\ninclude = player.conf"
    )
    (tmp_path / "server.conf").write_bytes(text.encode("utf-8-sig"))
    setup = read_setup([f"include={tmp_path}/server.conf", "--server::port=7100"])
    assert (setup.rules.server.half_time, setup.rules.player.subs_max) == (9, 5)
    assert (setup.settings.port, setup.settings.game_log_dir) == (7100, "my logs")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("server::wind_force = 3", "server::wind_force is not simulated"),
        ("server::team_l_start = 'go.sh'", "server::team_l_start=go.sh is not simulated"),
        ("server::port = 70000", "server::port=70000: expected 0 to 65535"),
        ("server::halftime = 3", "no setting server::halftime; did you mean server::half_time"),
        ("Player::Half_Time = 3", "did you mean server::half_time"),
        ("half_time = 3", "expected server::key=value"),
        ("include = server.conf", "includes itself"),
    ],
)
def test_a_bad_line_is_refused_by_file_line_and_name(tmp_path, line, complaint):
    (tmp_path / "server.conf").write_text(f"# settings\n{line}\n")
    with pytest.raises(RegistaError, match=rf"server\.conf:2: .*{re.escape(complaint)}"):
        read_setup([f"include={tmp_path}/server.conf"])


def test_a_busy_port_is_named(ground):
    port = ground.server.ports.player
    with pytest.raises(RegistaError, match=f"cannot listen on 127.0.0.1:{port}"):
        Server([f"server::port={port}"]).__enter__()


@pytest.mark.parametrize(
    ("kept", "other", "name", "start"),
    [
        ("game", "text", "rcssserver.rcg.gz", b"ULG6\n(server_param (audio"),
        ("text", "game", "rcssserver.rcl.gz", b"0,0\tRecv A_1: (bye)"),
    ],
)
def test_either_log_can_have_a_fixed_name_and_be_compressed(tmp_path, kept, other, name, start):
    options = ["port=0", "coach_port=0", "olcoach_port=0", f"{other}_logging=off"]
    options += [f"{kept}_log_dir={tmp_path}", f"{kept}_log_fixed=on", f"{kept}_log_compression=1"]
    with Server([f"server::{option}" for option in options]) as server:
        server.stadium.logbook.received(b"A_1", b"(bye)")
    assert server.logs == list(tmp_path.iterdir()) == [tmp_path / name]
    assert gzip.decompress(server.logs[0].read_bytes()).startswith(start)
