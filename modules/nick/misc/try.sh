#!/usr/bin/env bash
# Installs what is missing, builds, and then binarizes and reads an image. Usage: try.sh [IMAGE]
set -euo pipefail

root=$(cd "$(dirname "$0")/../../.." && pwd)
image=${1:-$root/samples/data/page.jpg}
if [ $# -gt 1 ] || [ ! -f "$image" ]; then
    echo "usage: $0 [IMAGE]${1:+; there is no file $1}" >&2
    exit 2
fi

# shellcheck source=modules/nick/misc/packages.sh
source "$root/modules/nick/misc/packages.sh"
install_packages "${build_packages[@]}"
"$root/modules/nick/misc/install_runtime.sh" || echo "ONNX Runtime was not installed; only the neural reader needs it." >&2
(cd "$root" && cmake --preset release && cmake --build --preset release --target nick --parallel "$(nproc)") >&2

name=$(basename "$image")
result=$root/build/${name%.*}-nick.png
"$root/build/bin/nick" binarize -o "$result" -- "$image"
printf '\nThe black-and-white page is %s. Its text:\n\n' "$result" >&2
"$root/build/bin/nick" ocr -- "$image"
