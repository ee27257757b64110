#!/usr/bin/env bash
# Installs ONNX Runtime for the neural reader, unless the system has it: the library from its makers' wheel, where the
# loader finds it, and the headers.
set -euo pipefail

# shellcheck source=modules/nick/misc/packages.sh
source "$(dirname "$0")/packages.sh"
install_onnx_headers
library=libonnxruntime.so.1
if /sbin/ldconfig --print-cache | grep --fixed-strings "$library " >/dev/null; then
    exit 0
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unpack_wheel 'onnxruntime>=1.20,<2' "$scratch"
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
echo "Installing ONNX Runtime as /usr/local/lib/$library" >&2
"${as_root[@]}" install -D "$scratch/onnxruntime/capi/$library".* "/usr/local/lib/$library"
"${as_root[@]}" install -D --mode 644 --target-directory /usr/local/share/doc/onnxruntime \
    "$scratch"/onnxruntime/{LICENSE,ThirdPartyNotices.txt}
"${as_root[@]}" /sbin/ldconfig
