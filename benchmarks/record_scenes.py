"""Records scripted scenes from the rcssserver on PATH, with its noise off, for the tests.

python benchmarks/record_scenes.py [SCENE ...]
"""

import gzip
import sys
from pathlib import Path

from scenes import SCENES
from scripted_server import scripted_server
from stage import Stage

FOLDER = Path(__file__).resolve().parents[1] / "tests" / "data" / "scenes"
WITHOUT_CHANCE: dict[str, object] = {
    "server::coach_w_referee": "true",
    "server::fullstate_l": "true",
    "server::player_rand": 0,
    "server::ball_rand": 0,
    "server::kick_rand": 0,
    "player::kick_rand_delta_factor": 0,
    "server::tackle_exponent": 1000,
    "server::foul_exponent": 1000,
    "server::foul_detect_probability": 1,
    "player::allow_mult_default_type": "true",
}


def record(name: str) -> Path:
    script, own_settings = SCENES[name]
    settings = WITHOUT_CHANCE | own_settings
    with scripted_server(settings) as session:
        script(Stage(session))
    lines = [f"set {key} {value}" for key, value in settings.items()] + session.lines
    path = FOLDER / f"{name}.txt.gz"
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    return path


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SCENES):
        sys.exit(f"no scene {min(unknown)}; there are {', '.join(SCENES)}")
    FOLDER.mkdir(exist_ok=True)
    for scene in sys.argv[1:] or SCENES:
        print(scene, record(scene).stat().st_size, "bytes", flush=True)
