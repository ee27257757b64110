#!/usr/bin/env bash
# Stands in for Android's NDK, which Debian does not package. It compiles the core and the camera sample for 64-bit and
# 32-bit Arm with Clang, libc++ and musl's headers, as Zig ships them, and checks that API level 24 has every C function
# that they call. Nothing is linked or run. Usage: check_android.sh [WORK_FOLDER]
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

work=$(realpath -m "${1:-$root/build-android}")
install_packages cmake ninja-build libopencv-dev python3-venv default-jdk-headless
/usr/bin/python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet ziglang==0.13.0
jdk=$(dirname "$(dirname "$(realpath "$(command -v javac)")")")

for target in aarch64-linux-musl arm-linux-musleabihf; do
    processor=generic
    [ $target = aarch64-linux-musl ] || processor=cortex_a9+neon
    printf '#!/bin/sh\nexec "%s" -m ziglang c++ -target %s -mcpu=%s "$@"\n' \
        "$work/venv/bin/python" $target $processor >"$work/$target"
    chmod +x "$work/$target"
    cmake -S "$root/samples/android" -B "$work/$target.build" -G Ninja -DCMAKE_CXX_COMPILER="$work/$target" \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="${target%%-*}" -DCMAKE_CXX_COMPILER_WORKS=ON \
        -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_LIBRARY_ARCHITECTURE="$(cc -print-multiarch)" \
        -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DCMAKE_CXX_FLAGS=-O1 -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
        -DOpenCV_DIR="$(pkg-config --variable=libdir opencv4)/cmake/opencv4" \
        -DJAVA_INCLUDE_PATH="$jdk/include" -DJAVA_INCLUDE_PATH2="$jdk/include/linux"
    ninja -C "$work/$target.build" -t targets all | grep -o '^[^:]*\.cpp\.o' | xargs ninja -C "$work/$target.build"
done

# Names that begin with an underscore come from C++ or the compiler's own runtime, which an app carries with it.
# Clang turns memcmp into bcmp for musl, but not for Android.
find "$work/aarch64-linux-musl.build" -name '*.cpp.o' -exec nm --undefined-only --just-symbols {} + |
    grep '^[a-zA-Z][a-zA-Z0-9_]*$' | sed s/^bcmp$/memcmp/ | sort -u >"$scratch/called"
if grep -vxFf <(grep -v '^#' "$root/test/android/api24.txt" | tr ' ' '\n') "$scratch/called"; then
    fail "the core calls the functions above, which are not known to be in API level 24"
fi
echo "The core and the camera sample compile for Arm, and call nothing beyond API level 24."
