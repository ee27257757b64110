#!/usr/bin/env bash
# Runs the OpenCL tests with Mesa's compiler, which has no fp64 and small groups. Usage: check_rusticl.sh BUILD_FOLDER
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

icd=/etc/OpenCL/vendors/rusticl.icd
[ -e "$icd" ] || fail "there is no $icd; on Debian, install mesa-opencl-icd"
# The study's kernels decline the widest window here, because llvmpipe would cut their loops short.
OCL_ICD_VENDORS=$icd RUSTICL_ENABLE=llvmpipe OPENCV_OPENCL_DEVICE=rusticl:: OPENCV_NICK_TEST_REQUIRE_OPENCL=1 \
    "$1/bin/opencv_test_nick" --gtest_filter='*OCL_*-*WidestWindow/0:*WidestWindow/1:*WidestWindow/2'
