#!/bin/sh
# Ends the agents that were started from this folder, and no other process.
unset CDPATH
case $0 in */*) cd "${0%/*}/" || exit ;; esac

# Fails if there is no agent to signal.
signal() {
    status=1
    for process in /proc/[0-9]*; do
        # shellcheck disable=SC3013  # dash, bash and busybox all have -ef
        if [ "$process/exe" -ef runtime/regista ] && [ "$process/cwd" -ef . ]; then
            kill "-$1" "${process#/proc/}" 2>&- && status=0
        fi
    done
    return $status
}

signal TERM || exit 0
for _ in 1 2 3 4 5 6 7 8 9 10; do # time to say (bye)
    sleep 0.3
    signal 0 || exit 0
done
signal KILL
exit 0
