#!/usr/bin/env bash
# Runs the Android sample on the desktop JVM, on the CPU and with OpenCL. Usage: check_camera.sh BUILD_FOLDER
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

expect 0 javac -d "$scratch" "$root/samples/android/CameraThreshold.java" "$root/test/android/CameraFrames.java"
run=(java -Xcheck:jni -cp "$scratch" -Djava.library.path="$1/lib" CameraFrames)
OPENCV_OPENCL_RUNTIME=disabled expect 0 "${run[@]}" false
if [ -n "${OPENCV_NICK_TEST_REQUIRE_OPENCL:-}" ]; then
    OPENCV_OPENCL_DEVICE=:ALL: expect 0 "${run[@]}" true
fi
