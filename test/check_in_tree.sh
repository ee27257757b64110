#!/usr/bin/env bash
# Builds the module inside Debian's source of OpenCV, beside contrib's ximgproc and text, and runs the tests, the
# benchmark, the samples and the Python and Java bindings there. The first run takes about 45 minutes on two cores.
# Usage: check_in_tree.sh [WORK_FOLDER]
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

work=$(realpath -m "${1:-$root/build-in-tree}")
source=$work/src
build=$work/build
install_packages "${build_packages[@]}" ninja-build dpkg-dev python3-dev python3-numpy default-jdk-headless ant \
    libopenjp2-7-dev libwebp-dev libprotobuf-dev protobuf-compiler pocl-opencl-icd ocl-icd-opencl-dev

fetch_source() {
    private_apt "$work/apt" deb-src
    (cd "$work" && "${apt[@]}" source opencv)
    ln -s "$work"/opencv-*/ "$source"
}

build_opencv() {
    local feature without=()
    for feature in IPP ITT ADE FFMPEG GSTREAMER GTK 1394 OPENEXR JASPER QUIRC VTK LAPACK EIGEN VA VA_INTEL; do
        without+=("-DWITH_$feature=OFF")
    done
    cmake -S "$source" -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=Release "${without[@]}" -DCPU_DISPATCH=AVX2 \
        -DOPENCV_EXTRA_MODULES_PATH="$root/modules;$source/contrib/modules" \
        -DBUILD_LIST=nick,ximgproc,text,ts,python3,java -DBUILD_EXAMPLES=ON -DBUILD_opencv_apps=OFF -DBUILD_JAVA=ON \
        -DWITH_OPENJPEG=ON -DOPENCL_INCLUDE_DIR=/usr/include -DPYTHON3_EXECUTABLE=/usr/bin/python3 \
        -DPYTHON_DEFAULT_EXECUTABLE=/usr/bin/python3 -DBUILD_PROTOBUF=OFF -DPROTOBUF_UPDATE_FILES=ON
    cmake --build "$build" --parallel "$(nproc)" --target opencv_ximgproc opencv_text
}

mkdir -p "$work"
[ -e "$source" ] || fetch_source
build_opencv
