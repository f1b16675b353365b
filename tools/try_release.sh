#!/usr/bin/env bash
# Tries what CI has no time for, each on a clean Debian: the README's two commands, the packages, and FetchContent.
# Usage, as root: try_release.sh [SUITE]. It takes half an hour or more on two cores.
set -euo pipefail
cd "$(dirname "$0")/.."
suite=${1:-bookworm}

command -v debootstrap >/dev/null || apt-get install -y -qq debootstrap
./dev package
rm -rf build/clean-source build/clean-packages

# shellcheck disable=SC2016 # the newcomer's shell expands it
tools/clean_debian.sh build/clean-source "$suite" './dev play' './dev test' \
    'cp -r docs/pong ~ && cd ~/pong && cmake -B build -G Ninja -DTICKYARD_REPOSITORY=file://$HOME/tickyard && cmake --build build --target pong' \
    'cd ~/pong && build/pong test miss.play --sync-test'

tools/clean_debian.sh build/clean-packages "$suite" true
cp build/packages/*.deb build/clean-packages/tmp
install='sudo apt-get update -qq && sudo DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends >/dev/null'
tools/clean_debian.sh build/clean-packages "$suite" \
    "$install /tmp/tickyard_*.deb" \
    'cd && tickyard test platformer && tickyard play rooftops --frames 9 --screenshot a.png && tickyard export caves caves.html' \
    "$install /tmp/libtickyard-dev_*.deb g++ cmake make" \
    'cp -r /usr/share/tickyard/docs/pong ~ && cd ~/pong && cmake -B build && cmake --build build && build/pong test miss.play --sync-test'
