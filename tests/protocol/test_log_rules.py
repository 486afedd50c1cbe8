import gzip
import json

import pytest

from regista.protocol.game_log import read_game_log
from regista.protocol.log_rules import logged_rules


@pytest.mark.parametrize(
    "entry",
    [
        {"player_type": {"id": 20, "player_decay": 0.45}},
        {"type": "player_type", "id": 20, "params": {"player_decay": 0.45}},
    ],
)
def test_the_rules_come_from_one_reading_of_the_log(shared_data, tmp_path, entry):
    text = gzip.decompress((shared_data / "logs" / "short-json.rcg.gz").read_bytes()).decode()
    path = tmp_path / "game.rcg"
    path.write_text(text.replace('{"player_type"', json.dumps(entry) + ',{"player_type"', 1))
    header = read_game_log(path).header
    path.unlink()
    decays = logged_rules(path, header).types["player_decay"]
    assert (decays[0], decays[20], header.dropped) == (0.4, 0.45, [])
