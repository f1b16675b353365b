#!/usr/bin/env bash
# Tries what ./dev package made on a clean Debian: first the tarball with only a desktop's libraries, then the packages.
# Usage, as root: try_packages.sh [SUITE...]
set -euo pipefail
cd "$(dirname "$0")/.."
(($#)) || set -- bookworm trixie

install='sudo apt-get update -qq && sudo DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends >/dev/null'
for suite in "$@"; do
    system=build/clean-packages-$suite
    rm -rf "$system"
    tools/clean_debian.sh "$system" "$suite" true
    cp build/packages/*.deb build/packages/*.tar.gz "$system/tmp"
    # shellcheck disable=SC2016 # the newcomer's shell expands it
    tools/clean_debian.sh "$system" "$suite" \
        'mkdir ~/"mes outils é" && tar -xf /tmp/tickyard-*.tar.gz -C ~/"mes outils é" --strip-components 1' \
        'cd && mes*/tickyard test platformer && for ending in html exe x86_64; do mes*/tickyard export caves caves.$ending; done' \
        'cd && test -s mes*/playground.html && mes*/tickyard playground mine.html caves' \
        "$install libgl1 libegl1 libgl1-mesa-dri libx11-6 libxext6 xvfb xauth" \
        'cd && xvfb-run -a mes*/tickyard play rooftops --frames 9 && xvfb-run -a ./caves.x86_64 --frames 9' \
        "$install /tmp/tickyard_*.deb" \
        'cd && tickyard test platformer && tickyard play rooftops --frames 9 --screenshot a.png && tickyard export caves caves.html' \
        "$install /tmp/libtickyard-dev_*.deb g++ cmake make" \
        'cp -r /usr/share/tickyard/docs/pong ~ && cd ~/pong && cmake -B build && cmake --build build && build/pong test miss.play --sync-test'
done
