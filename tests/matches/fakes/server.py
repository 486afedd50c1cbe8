"""Stands in for rcssserver: admits two teams, then logs a game that the left end wins 2-1.

`server::fault=hang` stops it after they have joined, and `server::fault=crash` ends it there.
"""

import os
import socket
import sys
import time
from pathlib import Path

options = dict(word.split("=", 1) for word in sys.argv[1:])
if "server::bogus" in options:
    sys.exit("error: 'server' has no parameter called 'bogus'\n\nUsage: rcssserver\nand so on")
Path(os.environ["RCSS_CONF_DIR"], "server.conf").touch()
print(*sys.argv[1:], f"seed={int(time.time())}", f"home={Path.home()}", sep="\n", flush=True)

door = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
door.bind(("127.0.0.1", int(options["server::port"])))
log = Path("incomplete.rcg")
log.touch()

joined = {}
while sum(joined.values()) < 24:
    name = door.recv(100).decode()
    joined[name] = count = joined.get(name, 0) + 1
    who = f"player ({name} {count})" if count <= 11 else f"online coach ({name})"
    print(f"A new (v19) {who} connected.", flush=True)

if options.get("server::fault") == "hang":
    time.sleep(600)
if options.get("server::fault") == "crash":
    sys.exit("Segmentation fault")

left, right = joined
player = "((l 1) 0 0x1 0 0 0 0 0 0 (v h 90) (s 8000 1 1) (c 0 0 0 0 0 0 0 0 0 0 0))"
log.write_text(
    f"ULG4\n(playmode 1 play_on)\n(show 1 ((b) 0 0 0 0) {player * 22})\n"
    f"(team 1 {left} {right} 2 1)\n"
)
log.rename("game.rcg")
print("Game Over. Exiting...")
