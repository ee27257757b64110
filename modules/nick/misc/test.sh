#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs the tests. Arguments go to CMake's configure step.
set -euo pipefail

cd "$(dirname "$0")/../../.."
# shellcheck source=modules/nick/misc/packages.sh
source modules/nick/misc/packages.sh
install_packages "${build_packages[@]}" "${test_packages[@]}"
modules/nick/misc/install_runtime.sh
if [ -z "${OPENCV_NICK_MODELS:-}" ]; then
    export OPENCV_NICK_MODELS=$PWD/build/models
    test/get_models.sh "$OPENCV_NICK_MODELS"
fi

cmake --preset release "$@"
cmake --build --preset release --parallel "$(nproc)"
ctest --preset release --parallel "$(nproc)"
