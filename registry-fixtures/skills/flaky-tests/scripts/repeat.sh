#!/bin/sh
# Runs a command many times, and keeps the output of each run that fails. Exits 1 if any did.
set -eu

if [ $# -lt 2 ] || ! [ "$1" -gt 0 ] 2>/dev/null; then
    echo "usage: repeat.sh RUNS COMMAND [ARGUMENT...]" >&2
    exit 2
fi
runs=$1
shift

logs=$(mktemp -d "${TMPDIR:-/tmp}/repeat.XXXXXX")
failures=0
run=0
while [ "$run" -lt "$runs" ]; do
    run=$((run + 1))
    if "$@" >"$logs/$run.log" 2>&1 </dev/null; then
        rm "$logs/$run.log"
    else
        echo "run $run exited with $?: $logs/$run.log"
        failures=$((failures + 1))
    fi
done

echo "$failures of $runs runs failed"
[ "$failures" -eq 0 ] || exit 1
rmdir "$logs"
