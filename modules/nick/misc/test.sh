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

[ -x build/venv/bin/pip ] || /usr/bin/python3 -m venv build/venv
build/venv/bin/pip install --quiet --no-compile --requirement test/python/requirements.txt

cmake --preset release -DNICK_BUILD_PYTHON=ON -DPython_EXECUTABLE="$PWD/build/venv/bin/python" "$@"
cmake --build --preset release --parallel "$(nproc)"
ctest --preset release --parallel "$(nproc)"
