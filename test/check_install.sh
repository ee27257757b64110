#!/usr/bin/env bash
# Installs a build, moves the prefix, and uses it from outside. Usage: check_install.sh BUILD_FOLDER
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

expect 0 cmake --install "$1" --prefix "$scratch/first"
mv "$scratch/first" "$scratch/moved prefix"
expect 0 ldd "$scratch/moved prefix/bin/nick"
printed out 'libopencv_nick_core.*moved prefix'
expect 0 "$scratch/moved prefix/bin/nick" threshold --device cpu "$root/samples/data/page.jpg" -o "$scratch/page.bmp"
expect 0 "$scratch/moved prefix/bin/nick" ocr --device cpu "$scratch/page.bmp"
printed out "$(head -n 1 "$root/samples/data/page.txt")"

expect 0 cmake -S "$root/test/consumer" -B "$scratch/consumer" -DCMAKE_PREFIX_PATH="$scratch/moved prefix"
expect 0 cmake --build "$scratch/consumer"
expect 0 "$scratch/consumer/my_program"
printed out '^ink pixels: 100$'
expect 0 "$scratch/consumer/my_camera"
printed out '^paper pixels: 9900$'
expect 0 ldd "$scratch/consumer/my_camera"
printed out libopencv_nick_core
if grep -iE 'nick_(ocr|io)|tesseract|lept|tiff|pdf|heif|icu' "$scratch/out"; then
    fail "a program that links the core alone loads the libraries above"
fi

# The libraries export no name that the public headers lack.
for name in $(find "$scratch/moved prefix" -type f -name 'libopencv_nick_*' ! -name '*imgcodecs*' \
    -exec nm --dynamic --defined-only --demangle {} + | grep -oP ' T cv::nick::\K\w+' | sort -u); do
    grep -rqw "$name" "$scratch/moved prefix/include" || fail "cv::nick::$name is exported, but is in no public header"
done

mv "$scratch/moved prefix" "$scratch/prefix"
libraries=$(dirname "$(find "$scratch/prefix" -name libopencv_nick.so)")
export PKG_CONFIG_PATH=$libraries/pkgconfig:${PKG_CONFIG_PATH:-}
read -ra flags <<<"$(pkg-config --cflags --libs opencv_nick) ${LDFLAGS:-}"
expect 0 c++ "$root/test/consumer/consumer.cpp" "${flags[@]}" -o "$scratch/linked"
LD_LIBRARY_PATH=$libraries expect 0 "$scratch/linked"
printed out '^ink pixels: 100$'
