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
