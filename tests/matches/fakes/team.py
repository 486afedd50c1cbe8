"""Stands in for a start script: it goes into the background, joins, and never leaves by itself.

Arguments: PORT NAME AGENTS [MANNER]. It notes its process in `pids` in its working directory.
"""

import os
import signal
import socket
import sys
import time
from pathlib import Path

port, name, agents, *manner = sys.argv[1:]
if os.fork():
    sys.exit()
if "escapes" in manner:
    os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
with Path("pids").open("a") as pids:
    print(os.getpid(), file=pids)
while "works" in manner and time.process_time() < 0.3:
    pass

with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as line:
    for _ in range(int(agents)):
        line.sendto(name.encode(), ("127.0.0.1", int(port)))
if "quits" in manner:
    sys.exit("no formation file")
time.sleep(600)
