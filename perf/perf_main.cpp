// SPDX-License-Identifier: Apache-2.0
#include "perf_precomp.hpp"

CV_PERF_TEST_MAIN(nick, opencv_test::setUpPerf(argc, argv))
