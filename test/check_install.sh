#!/usr/bin/env bash
# Installs a build, moves the prefix, and uses it from outside. Usage: check_install.sh BUILD_FOLDER
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

expect 0 cmake --install "$1" --prefix "$scratch/first"
mv "$scratch/first" "$scratch/moved prefix"
expect 0 ldd "$scratch/moved prefix/bin/nick"
printed out 'libopencv_nick.*moved prefix'
expect 0 "$scratch/moved prefix/bin/nick" threshold --device cpu "$root/samples/data/page.jpg" -o "$scratch/page.png"

expect 0 cmake -S "$root/test/consumer" -B "$scratch/consumer" -DCMAKE_PREFIX_PATH="$scratch/moved prefix"
expect 0 cmake --build "$scratch/consumer"
expect 0 "$scratch/consumer/consumer"
printed out '^ink pixels: 100$'
