#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs the tests. Arguments go to CMake's configure step.
set -euo pipefail

cd "$(dirname "$0")/../../.."
# shellcheck source=modules/nick/misc/packages.sh
source modules/nick/misc/packages.sh
install_packages "${build_packages[@]}" "${test_packages[@]}"

cmake --preset release "$@"
cmake --build --preset release --parallel "$(nproc)"
ctest --preset release --parallel "$(nproc)"
