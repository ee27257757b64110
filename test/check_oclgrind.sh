#!/usr/bin/env bash
# Runs the kernels in Oclgrind, with a Mali's limits and race detection. Usage: check_oclgrind.sh OPENCV_TEST_NICK
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

# OpenCV opens the OpenCL library by name, which passes by the one that Oclgrind preloads.
runtime=$(oclgrind printenv LD_PRELOAD)
export OPENCV_OPENCL_RUNTIME=${runtime%%:*} OPENCV_OPENCL_DEVICE=Oclgrind:: OPENCV_OPENCL_CACHE_ENABLE=0
export OPENCV_NICK_TEST_REQUIRE_OPENCL=1 OPENCV_OPENCL_BUILD_EXTRA_OPTIONS=-cl-std=CL1.1

oclgrind --max-wgsize 256 --local-mem-size 32768 --data-races --log "$scratch/log" \
    "$1" --gtest_filter='OCL_*.SmallCases*'
# Oclgrind's exit status is 0 even after a finding.
[ -f "$scratch/log" ] || fail "Oclgrind did not run"
[ ! -s "$scratch/log" ] || fail "Oclgrind found: $(head -40 "$scratch/log")"
