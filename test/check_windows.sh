#!/usr/bin/env bash
# Cross-compiles for Windows with MinGW-w64, runs the tests under Wine, and compares the program's results with those of
# a native build. The first run takes about 25 minutes on two cores, since it builds OpenCV, Tesseract and the codecs.
# Usage: check_windows.sh NATIVE_BUILD_FOLDER [WORK_FOLDER]
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=test/windows/libraries.sh
source "$root/test/windows/libraries.sh"

native=$(realpath "${1:?name a native build, whose results are compared}")
work=$(realpath -m "${2:-$root/build-windows}")
prefix=$work/prefix
cross=(--toolchain "$root/modules/nick/cmake/mingw.toolchain.cmake" -DCMAKE_FIND_ROOT_PATH="$prefix")
install_packages "${build_packages[@]}" ninja-build {gcc,g++}-mingw-w64-x86-64-posix libz-mingw-w64-dev wine wine64 \
    python3-numpy python3-pil fonts-dejavu-core poppler-utils procps
cross_build_libraries

cmake -S "$root" -B "$work/build" -G Ninja "${cross[@]}" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
    -DNICK_WITH_{GIF,OPENJPEG,HEIF,XLSX,YAML,ONNXRUNTIME}=OFF
cmake --build "$work/build" --parallel "$(nproc)"

runtime=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++-6.dll)")
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEPATH="$prefix/bin;$runtime;/usr/x86_64-w64-mingw32/lib" LC_ALL=C.UTF-8
export TESSDATA_PREFIX=$work/données頁/tessdata OPENCV_OPENCL_RUNTIME=disabled
unset OPENCV_NICK_MODELS
ln -sfn /usr/share/tesseract-ocr/5 "$work/données頁"
wineboot --init
ctest --test-dir "$work/build" --tests-regex '^(cpu|cpu_without_avx512|ocr|photos)$' --parallel "$(nproc)" --output-on-failure
PYTHONPATH=$root/test NICK_EXE=$work/build/bin/nick.exe "$root/test/windows/check_program.py" "$native"
echo "The Windows build passes under Wine, and gives the native build's results."
