#!/usr/bin/env bash
# Builds against conda-forge's OpenCV and Tesseract, and runs the tests. That OpenCV has no OpenCL, so every UMat falls
# back to the CPU. It needs micromamba. CXX chooses the compiler.
# Usage: check_newer_opencv.sh 4.13|5.0 [WORK_FOLDER]
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

version=${1:?name a version of OpenCV, such as 4.13 or 5.0}
work=$(realpath -m "${2:-$root/build-opencv-$version}")
prefix=$work/env
build=$work/build-$(basename "${CXX:-c++}")
command -v micromamba >/dev/null || fail "this check needs micromamba"
install_packages "${build_packages[@]}" "${test_packages[@]}"

[ -x "$prefix/bin/tesseract" ] || micromamba create --yes --prefix "$prefix" --channel conda-forge \
    --override-channels "libopencv=$version" tesseract giflib zlib

# -L makes the linker take conda-forge's C++ library, which is newer than the compiler's.
export LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib" TESSDATA_PREFIX=$prefix/share/tessdata
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
unset OPENCV_NICK_TEST_REQUIRE_OPENCL
cmake -S "$root" -B "$build" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
cmake --build "$build" --parallel "$(nproc)"
expect 0 "$build/bin/nick" --version
printed out "^OpenCV $version"
printed out '^Tesseract 5'
ctest --test-dir "$build" --parallel "$(nproc)" --label-exclude drivers --output-on-failure
