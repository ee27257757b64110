# shellcheck shell=bash
# What the check_*.sh scripts share: the repository's root, a scratch folder, and assertions.
set -euo pipefail

# shellcheck disable=SC2034 # for the scripts that source this
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS COMMAND...: runs the command, and leaves what it printed in $scratch/out and $scratch/err.
expect() {
    local wanted=$1 status=0
    shift
    "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
    [ "$status" = "$wanted" ] || fail "'$*' ended with $status, not $wanted: $(cat "$scratch/out" "$scratch/err")"
}

# printed out|err PATTERN: the last command printed a line that matches.
printed() {
    grep -qE -e "$2" "$scratch/$1" || fail "'$2' is not in: $(cat "$scratch/$1")"
}

# silent out|err: the last command printed nothing there.
silent() {
    [ ! -s "$scratch/$1" ] || fail "unexpected on std$1: $(cat "$scratch/$1")"
}

# shellcheck source=modules/nick/misc/packages.sh
source "$root/modules/nick/misc/packages.sh"

# private_apt FOLDER deb|deb-src [ARCHITECTURE]: sets the array $apt to an apt-get that keeps its lists in FOLDER and
# knows of no installed package. It uses the machine's own Debian mirror, and changes nothing on the machine.
private_apt() {
    local folder=$1 architecture=${3:-$(dpkg --print-architecture)}
    mkdir -p "$folder"/{lists/partial,archives/partial}
    : >"$folder/status"
    echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) bookworm main" >"$folder/sources.list"
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::Cache=$folder"
        -o "Dir::State::Lists=$folder/lists" -o "Dir::State::status=$folder/status" -o Debug::NoLocking=1
        -o "APT::Architecture=$architecture" -o "APT::Architectures::=$architecture")
    "${apt[@]}" update
}

debian_mirror() {
    # shellcheck disable=SC2016 # apt-get expands it
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p | grep . ||
        fail "this check needs Debian 12, after 'apt-get update'"
}
