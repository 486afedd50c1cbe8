#!/bin/sh
# Starts the whole team and stays until the match ends. It takes helios-base's flags,
#     scripts/start.sh [-h HOST] [-p PORT] [-P COACH_PORT] [-t NAME]
# and every other option of `regista team`.
set -eu
if command -v regista >/dev/null; then
    exec regista team "$@"
fi
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/scripts/environment.sh"
# Before a match is no time to wait for an update.
[ -x "$root/.venv/bin/regista" ] || set_up_environment
exec "$root/.venv/bin/regista" team "$@"
