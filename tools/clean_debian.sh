#!/usr/bin/env bash
# Runs commands as a newcomer would: in a clone of this repository, on a Debian that has only git and sudo.
# Usage, as root: clean_debian.sh FOLDER SUITE COMMAND...     such as: build/clean bookworm './dev play' './dev test'
# FOLDER is made if it is not there. Delete it to start clean again.
set -euo pipefail

repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
system=$(realpath -m "$1")
suite=$2
shift 2

if [[ ! -d $system/home/newcomer ]]; then
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | sed -n 1p)
    debootstrap --variant=minbase --include=git,sudo,ca-certificates "$suite" "$system" "$mirror" >/dev/null
    # It trusts what this machine trusts, in case packages come through a proxy.
    cp "${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}" "$system/etc/ssl/outer.crt"
    echo '127.0.0.1 localhost' >"$system/etc/hosts" # as Debian's installer writes it
    echo 'newcomer ALL=(ALL) NOPASSWD: ALL' >"$system/etc/sudoers.d/newcomer"
    chroot "$system" useradd --create-home --shell /bin/bash newcomer
fi
git -C "$repository" bundle create --quiet "$system/home/newcomer/tickyard.bundle" HEAD

# The mounts are in a namespace of their own, so none outlives the command.
inside() {
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare --mount bash -ec '
        mount --bind "$0" "$0"
        mount -t proc proc "$0/proc"
        mount --rbind /dev "$0/dev"
        exec chroot --userspec=newcomer:newcomer "$0" env -i -C /home/newcomer HOME=/home/newcomer \
            PATH=/usr/local/bin:/usr/bin:/bin NODE_EXTRA_CA_CERTS=/etc/ssl/outer.crt bash -ec "$1"' "$system" "$1"
}

inside '[ -d tickyard ] || git clone -q tickyard.bundle tickyard 2>/dev/null
        cd tickyard && git fetch -q ../tickyard.bundle HEAD && git checkout -q -B main FETCH_HEAD'
for command in "$@"; do
    echo "== $command"
    inside "cd tickyard && $command"
done
