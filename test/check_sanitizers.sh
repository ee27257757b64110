#!/usr/bin/env bash
# Runs the library's tests under Clang's AddressSanitizer and UndefinedBehaviorSanitizer. It takes about 7 minutes on
# two cores. Usage: check_sanitizers.sh
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

cd "$root"
install_packages "${build_packages[@]}" "${test_packages[@]}" ninja-build clang-22 libclang-rt-22-dev
modules/nick/misc/install_runtime.sh
export OPENCV_NICK_TEST_REQUIRE_OPENCL=1 OPENCV_NICK_MODELS=${OPENCV_NICK_MODELS:-$root/build/models}
test/get_models.sh "$OPENCV_NICK_MODELS"
CXX=clang++-22 cmake --preset sanitize -G Ninja
cmake --build --preset sanitize --parallel "$(nproc)"
ctest --preset sanitize --parallel "$(nproc)"
