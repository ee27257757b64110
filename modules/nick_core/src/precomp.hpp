// SPDX-License-Identifier: Apache-2.0
// OpenCV's build includes this file ahead of each dispatched source. It must stay free of Mat and the STL: see
// support/simd/intrinsics.hpp.
#pragma once

#include <opencv2/core/cvdef.h>
