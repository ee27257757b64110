#!/usr/bin/env bash
# Builds the module inside Debian's source of OpenCV, beside contrib's ximgproc and text, and runs the tests, the
# benchmark, the samples and the Python and Java bindings there. The first run takes about 20 minutes on two cores.
# Usage: check_in_tree.sh STANDALONE_BUILD_FOLDER [WORK_FOLDER]
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

standalone=$(realpath "${1:?name a standalone build, whose speed is compared}")
work=$(realpath -m "${2:-$root/build-in-tree}")
build=$work/build
install_packages "${build_packages[@]}" ninja-build python3-dev python3-numpy default-jdk-headless ant \
    libwebp-dev libprotobuf-dev protobuf-compiler poppler-utils pocl-opencl-icd ocl-icd-opencl-dev

build_opencv() {
    local feature without=()
    for feature in IPP ITT ADE FFMPEG GSTREAMER GTK 1394 OPENEXR JASPER QUIRC VTK LAPACK EIGEN VA VA_INTEL; do
        without+=("-DWITH_$feature=OFF")
    done
    cmake -S "$source" -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=Release "${without[@]}" -DCPU_DISPATCH=AVX2,AVX512_SKX \
        -DOPENCV_EXTRA_MODULES_PATH="$root/modules;$source/contrib/modules" \
        -DBUILD_LIST=nick,ximgproc,text,ts,python3,java -DBUILD_EXAMPLES=ON -DBUILD_opencv_apps=OFF -DBUILD_JAVA=ON \
        -DWITH_OPENJPEG=ON -DOPENCL_INCLUDE_DIR=/usr/include -DPYTHON3_EXECUTABLE=/usr/bin/python3 \
        -DPYTHON_DEFAULT_EXECUTABLE=/usr/bin/python3 -DBUILD_PROTOBUF=OFF -DPROTOBUF_UPDATE_FILES=ON
    cmake --build "$build" --parallel "$(nproc)" --target opencv_ximgproc opencv_text opencv_test_nick \
        opencv_perf_nick opencv_samples_nick opencv_python3 opencv_java
}

check_bindings() {
    local -x PYTHONPATH=$build/lib/python3 PYTHONDONTWRITEBYTECODE=1
    /usr/bin/python3 "$root/modules/nick/misc/python/test/test_nick.py"
    "$root/test/check_docs.py" "$standalone" Python
    local -x CLASSPATH
    CLASSPATH=$(echo "$build"/bin/opencv-*.jar):.
    javac -d . "$root/test/consumer/JavaConsumer.java"
    java -Djava.library.path="$build/lib" JavaConsumer "$root/samples/data/page.jpg" java.pdf
    [ -s java.pdf ] || fail "Java wrote no PDF"
}

# The table is for reading: no time is judged.
compare_speed() {
    local flags=(--gtest_filter='Page_*:Document_*' --perf_threads=1 --perf_min_samples=10 --perf_force_samples=10)
    expect 0 "$standalone/bin/opencv_perf_nick" "${flags[@]}" --gtest_output=xml:standalone.xml
    expect 0 "$build/bin/opencv_perf_nick" "${flags[@]}" --gtest_output=xml:in_tree.xml
    expect 0 /usr/bin/python3 "$source/modules/ts/misc/summary.py" -m min -o txt standalone.xml in_tree.xml
    printed out '"nick"\) +[0-9.]+ +[0-9.]+'
    cat out
}

mkdir -p "$work"
source=$(debian_source "$work/src" opencv)
build_opencv
cd "$scratch"
export OPENCV_NICK_TEST_REQUIRE_OPENCL=1
"$build/bin/opencv_test_nick" --gtest_filter='-Layer.*'
"$root/test/check_samples.sh" "$build"
OPENCV_OPENCL_DEVICE=:ALL: check_bindings
compare_speed
