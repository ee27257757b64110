// SPDX-License-Identifier: Apache-2.0
// The functions for photographs on one of 12 megapixels, and the search for duplicates.
#include "perf_precomp.hpp"
#include "support/camera.hpp"

namespace opencv_test {
namespace {

Mat photoOf(const std::string& shape)
{
    Mat page;
    cvtColor(drawPage({2480, 3508}), page, COLOR_GRAY2BGR);
    Shot shot;
    shot.frame = {3000, 4000};
    if (shape == "curled")
        shot.slope = [](double place) { return place - 0.5; };
    return Photo(page, shot).image;
}

/// The function, and the shape of the paper.
using Photos = perf::TestBaseWithParam<testing::tuple<std::string, std::string>>;

PERF_TEST_P(Photos, cpu,
            Combine(Values("findPage", "straighten", "flatten_colour", "fingerprint", "match"),
                    Values("flat", "curled")))
{
    const std::string function = testing::get<0>(GetParam());
    const Mat photo = photoOf(testing::get<1>(GetParam()));
    Mat page, print, dst;
    nick::straighten(photo, page);
    nick::fingerprint(drawPage({2480, 3508}), print);
    nick::fingerprint(photo, dst);
    declare.iterations(5);
    TEST_CYCLE()
    {
        if (function == "findPage")
            nick::findPage(photo);
        else if (function == "straighten")
            nick::straighten(photo, dst);
        else if (function == "flatten_colour")
            nick::flatten(page, dst, 0, nick::POLARITY_AUTO, true);
        else if (function == "fingerprint")
            nick::fingerprint(photo, dst);
        else
            nick::matchFingerprints(print, dst);
    }
    SANITY_CHECK_NOTHING();
}

using DevicePhotos = perf::TestBaseWithParam<std::string>;

OCL_PERF_TEST_P(DevicePhotos, straighten, Values("curled"))
{
    requireOpenCL();
    UMat photo, page;
    photoOf(GetParam()).copyTo(photo);
    nick::straighten(photo, page);
    declare.iterations(3);
    OCL_TEST_CYCLE()
        nick::straighten(photo, page);
    SANITY_CHECK_NOTHING();
}

} // namespace
} // namespace opencv_test
