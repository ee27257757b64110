// SPDX-License-Identifier: Apache-2.0
// For the tests of the suite Layer. CTest runs each in a process of its own, because OpenCV and the library remember
// what failed.
#pragma once

#ifndef _WIN32
#include <dlfcn.h>
#endif

#include "layer/control.hpp"
#include "test_precomp.hpp"

namespace opencv_test {

inline LayerControl& requireLayer()
{
#ifdef _WIN32
    throw SkipTestException("the OpenCL layer is not built for Windows");
#else
    const char* path = std::getenv("OPENCL_LAYERS");
    if (path == nullptr || std::getenv("NICK_LAYER_DEVICE") == nullptr)
        throw SkipTestException("this test needs the OpenCL layer, which CTest sets up");
    requireOpenCL();
    void* library = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    if (library == nullptr)
        throw SkipTestException("this OpenCL loader does not load layers");
    return *reinterpret_cast<decltype(&nickLayerControl)>(dlsym(library, "nickLayerControl"))();
#endif
}

inline ThresholdCase noiseCase(Size size, int window, int type = CV_8UC1)
{
    RNG random(30);
    return {randomImage(random, size, type), window, -0.15, THRESH_BINARY};
}

inline UMat thresholdToUMat(InputArray src, int window)
{
    UMat dst;
    nick::nickThreshold(src, dst, window);
    return dst;
}

/// The first threshold on a device tests its rounding, which would add to what a test counts.
inline LayerControl& requireTestedLayer()
{
    LayerControl& layer = requireLayer();
    thresholdToUMat(noiseCase({8, 8}, 15).src, 15);
    return layer;
}

} // namespace opencv_test
