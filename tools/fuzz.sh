#!/usr/bin/env bash
# usage: tools/fuzz.sh [TARGET|all] [SECONDS]   fuzzes for so many seconds of CPU time a target (600)
#        tools/fuzz.sh TARGET FILE...           runs those inputs once, to see a fault again
# Each target keeps its corpus, its log and its faults in build/fuzz/runs/TARGET. FUZZER names a program built already.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
most_faults=3

scratch=$(mktemp -d)
running=
trap '[[ -z $running ]] || kill "$running"; rm -rf "$scratch"' EXIT
# A run that ends in a fault leaves its copy of the examples behind.
export TMPDIR=$scratch
export UBSAN_OPTIONS=print_stacktrace=1

if [[ -z ${FUZZER:-} ]]; then
    cmake -S "$root" --preset fuzz >/dev/null
    cmake --build "$root/build/fuzz" --target tickyard_fuzz >&2
fi
# A copy, so that a fix can be built meanwhile.
cp "${FUZZER:-$root/build/fuzz/tests/tickyard_fuzz}" "$scratch/fuzzer"

# fuzz TARGET SECONDS goes on past a fault, and fails if there was one.
fuzz() {
    local folder=$root/build/fuzz/runs/$1 used=0 runs=0 faults=0 spent now count
    mkdir -p "$folder/corpus" "$folder/faults"
    while ((used < $2 && faults < most_faults)); do
        TICKYARD_FUZZ=$1 TICKYARD_FUZZ_SEEDS=$folder/seeds "$scratch/fuzzer" "$folder/corpus" "$folder/seeds" \
            -artifact_prefix="$folder/faults/" -max_len=300000 -timeout=30 -rss_limit_mb=3000 -close_fd_mask=3 \
            -entropic_scale_per_exec_time=1 -mutate_depth=3 -reload=0 -print_final_stats=1 2>"$scratch/log" &
        running=$!
        spent=0
        # libFuzzer's own limit is by the clock, which says little on a busy machine.
        while sleep 1 && now=$(ps -o cputimes= -p "$running"); do
            spent=$((now))
            ((used + spent < $2)) || kill -USR1 "$running" 2>/dev/null || true
        done
        if ! wait "$running"; then
            faults=$((faults + 1))
            grep -E '^SUMMARY|Test unit written' "$scratch/log" >&2 || tail "$scratch/log" >&2
        fi
        running=
        count=$(awk '/^stat::number_of_executed_units/ { count = $2 } END { print count + 0 }' "$scratch/log")
        used=$((used + spent))
        runs=$((runs + count))
        cat "$scratch/log" >>"$folder/log"
    done
    echo "$1: $used s, $runs runs, $faults faults" | tee -a "$folder/log"
    ((faults == 0))
}

mapfile -t targets < <(env -u TICKYARD_FUZZ "$scratch/fuzzer")
if [[ ${1:-all} != all ]]; then
    if [[ " ${targets[*]} " != *" $1 "* ]]; then
        echo "fuzz: there is no target '$1'. Known: ${targets[*]}" >&2
        exit 2
    fi
    targets=("$1")
fi
if [[ ! ${2:-0} =~ ^[0-9]+$ ]]; then
    TICKYARD_FUZZ=$1 "$scratch/fuzzer" "${@:2}"
    exit
fi
status=0
for target in "${targets[@]}"; do
    fuzz "$target" "$((10#${2:-600}))" || status=1
done
exit $status
