#!/usr/bin/env bash
# Builds the core alone, without any optional library, and runs its tests under Clang's AddressSanitizer and
# UndefinedBehaviorSanitizer. Usage: check_core.sh
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

cd "$root"
install_packages cmake ninja-build libopencv-dev libgtest-dev pocl-opencl-icd clang-22 libclang-rt-22-dev
# This Clang warns of deprecated functions inside the C++ library of GCC 12.
CXX="clang++-22 -Wno-deprecated-declarations" cmake --preset core -G Ninja -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
cmake --build --preset core --parallel "$(nproc)"
OPENCV_NICK_TEST_REQUIRE_OPENCL=1 ctest --preset core --parallel "$(nproc)"
