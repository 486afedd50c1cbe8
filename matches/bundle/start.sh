#!/bin/sh
# start HOST BASEDIR NUM [MODE]
# Runs one agent until the match ends: 1 is the goalie, 2 to 11 the players, 12 the coach.
unset CDPATH
case $0 in */*) here=${0%/*}/ ;; *) here=./ ;; esac
[ -d "${here}runtime" ] || here=${2:-.}
cd "$here" || exit
LD_LIBRARY_PATH=runtime/lib exec runtime/regista -I -B -X utf8 -m regista.matches.bundle.agent "$@"
