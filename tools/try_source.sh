#!/usr/bin/env bash
# Runs the README's two commands on a clean Debian, and builds a game in C++ there with FetchContent.
# Usage, as root: try_source.sh [SUITE...]. Each takes half an hour or more on two cores.
set -euo pipefail
cd "$(dirname "$0")/.."
(($#)) || set -- bookworm trixie

for suite in "$@"; do
    rm -rf "build/clean-source-$suite"
    # shellcheck disable=SC2016 # the newcomer's shell expands it
    tools/clean_debian.sh "build/clean-source-$suite" "$suite" './dev play' './dev test' \
        'cp -r docs/pong ~ && cd ~/pong && cmake -B build -G Ninja -DTICKYARD_REPOSITORY=file://$HOME/tickyard && cmake --build build --target pong' \
        'cd ~/pong && build/pong test miss.play --sync-test'
done
