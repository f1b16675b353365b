#!/usr/bin/env bash
# Runs a command with Emscripten on the path, first fetching that into FOLDER unless there is one already.
# Usage: web_toolchain.sh FOLDER COMMAND...
set -euo pipefail

folder=$1
shift

# fetch NAME VERSION
fetch() {
    [[ ! -f $folder/$1/fetched ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "put Emscripten 4's emcc on the path, or install micromamba to have it fetched" >&2
        exit 1
    fi
    echo "fetching $1 $2 from conda-forge" >&2
    rm -rf "${folder:?}/$1"
    micromamba create -y -q -p "$folder/$1" -c conda-forge "$1=$2" >&2
    touch "$folder/$1/fetched"
}

version=$(emcc -dumpversion 2>/dev/null || echo 0)
if [[ -d $folder/emscripten ]] || ((${version%%.*} < 4)); then
    fetch emscripten 4.0.9
    # The binaryen that comes with it is too old for it.
    fetch binaryen 121
    # It has a node, a python and a clang of its own, which nothing else should find.
    export PATH=$folder/emscripten/bin:$PATH EM_BINARYEN_ROOT=$folder/binaryen
fi
exec "$@"
