"""One agent of a tournament folder, which only stands about. Arguments: PORT NAME NUMBER.

It notes its number and the server's welcome in `joined`. Lower numbers are slower to arrive.
"""

import socket
import sys
import time
from pathlib import Path

port, name, number = int(sys.argv[1]), sys.argv[2], int(sys.argv[3])
time.sleep(max(0.0, 0.3 - 0.1 * number))
line = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
door = port + 2 if number == 12 else port
line.sendto(f"(init {name} (version 18))\0".encode(), ("127.0.0.1", door))
welcome, server = line.recvfrom(8192)
with Path("joined").open("a") as joined:
    print(number, welcome.decode().split()[2].strip(")\0"), file=joined)
while True:
    if line.recv(8192).startswith(b"(think"):
        line.sendto(b"(done)\0", server)
