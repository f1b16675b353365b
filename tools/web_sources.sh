#!/usr/bin/env bash
# Unpacks the source of each library that the web runtime needs into FOLDER/NAME. Usage: web_sources.sh FOLDER
# They are the sources of this system's packages, so that a page and the native program run the same versions.
# With TICKYARD_TARBALLS, they come from that folder's NAME*.tar.* instead.
set -euo pipefail

mkdir -p "$1"
cd "$1"

missing=()
for name in box2d fmtlib highway imgui libsdl2 libsodium libstb libyaml libzstd lua5.4 nlohmann-json3 \
    tinygltf xxhash; do
    [[ -d $name ]] || missing+=("$name")
done
((${#missing[@]})) || exit 0

# A private apt, with a deb-src line for each of the system's deb lines. It needs no root.
apt_options=(-qq -o "Dir::Etc::SourceList=$PWD/apt/list" -o "Dir::Etc::SourceParts=$PWD/apt/parts"
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")

list_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "this system has no apt. Set TICKYARD_TARBALLS to a folder with a NAME*.tar.* of each: ${missing[*]}" >&2
        exit 1
    fi
    rm -rf apt
    mkdir -p apt/lists/partial apt/parts
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
        sort -u >apt/list
    apt-get "${apt_options[@]}" update || echo "some of apt's sources have no source packages" >&2
}

# From each suite that lists it, in turn: a mirror may list a source that it does not hold.
unpack_package() {
    local suite
    for suite in $(apt-cache "${apt_options[@]}" madison "$1" | sed -n 's|.* \([^ /]*\)/[^ ]* Sources$|\1|p'); do
        rm -f apt/*.dsc
        if (cd apt && apt-get "${apt_options[@]}" source --download-only --only-source "$1/$suite" >log 2>&1); then
            # apt has checked it.
            dpkg-source --no-check --no-copy -x apt/*.dsc unpacking >/dev/null
            return
        fi
        echo "$suite does not hold the source of $1; trying the next suite" >&2
    done
    echo "apt has no source of $1" >&2
    exit 1
}

[[ -n ${TICKYARD_TARBALLS:-} ]] || list_packages
for name in "${missing[@]}"; do
    rm -rf unpacking
    if [[ -n ${TICKYARD_TARBALLS:-} ]]; then
        mkdir unpacking
        tar -xf "$TICKYARD_TARBALLS/$name"*.tar.* -C unpacking --strip-components=1
    else
        unpack_package "$name"
    fi
    mv unpacking "$name"
done
rm -rf apt
