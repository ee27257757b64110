// SPDX-License-Identifier: Apache-2.0
// Binarizer, on the frames of a camera.
#include "support/counting_allocator.hpp"
#include "support/hard_pages.hpp"
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

Mat1b text(int height = 40)
{
    return drawLines({"The harbour master keeps", "the records, and the tide", "comes in at seven o'clock"}, height);
}

/// The page in uneven light, with the noise of one exposure.
Mat1b exposure(const Mat1b& page, int seed)
{
    Mat1f frame(page.size());
    RNG(seed).fill(frame, RNG::NORMAL, 0, 3);
    frame.forEach([&](float& value, const int* at) {
        value += static_cast<float>((40 + 0.7 * page(at[0], at[1])) * (1 - 0.4 * at[1] / page.cols));
    });
    return frame;
}

Mat binarized(const Mat& frame, double moreInk = 0)
{
    Mat dst;
    nick::binarize(frame, dst, 0, nick::POLARITY_AUTO, moreInk);
    return dst;
}

TEST(Binarizer, EveryFrameGivesTheBytesOfBinarize)
{
    const Mat1b page = text();
    Mat1b moved, marked = page.clone();
    warpAffine(page, moved, Matx23d(1, 0, 5, 0, 1, 2), page.size(), INTER_NEAREST, BORDER_REPLICATE);
    marked(Rect(9, 9, 4, 4)) = 0;
    Mat colour;
    cvtColor(exposure(page, 1), colour, COLOR_GRAY2BGR);
    const auto binarizer = nick::Binarizer::create(0, nick::POLARITY_AUTO, 0.5);
    Mat dst;
    for (const Mat& frame :
         std::vector<Mat>{exposure(page, 1), exposure(marked, 2), exposure(moved, 3), ~exposure(moved, 4),
                          exposure(page, 5) / 2, page, exposure(text(120), 6), colour, Mat1b(1, 1, 9)})
    {
        binarizer->apply(frame, dst);
        EXPECT_TRUE(sameBytes(binarized(frame, 0.5), dst));
    }
}

TEST(Binarizer, LaterFramesAllocateNothingWhateverTheyShow)
{
    const Mat1b large = text(160);
    const Rect view(0, 0, 700, 500);
    Mat1b soft;
    GaussianBlur(large(view), soft, Size(), 3);
    const std::vector<Mat> frames{exposure(soft, 1), exposure(cv::repeat(text(20), 5, 3)(view), 2),
                                  ~exposure(large(view), 3), large(view) > 127};
    for (const Mat& first : frames)
    {
        const auto binarizer = nick::Binarizer::create();
        Mat dst;
        binarizer->apply(first, dst);
        for (const Mat& frame : frames)
        {
            {
                const CountingAllocator counter;
                binarizer->apply(frame, dst);
                ASSERT_EQ(0U, counter.peak());
            }
            EXPECT_TRUE(sameBytes(binarized(frame), dst));
        }
    }
}

TEST(Binarizer, ReadsAPlaneWithItsRowStrideWhoseLastRowIsNotPadded)
{
    const Mat frame = exposure(text(), 1);
    const size_t stride = frame.cols + 57;
    std::vector<uchar> bytes(stride * (frame.rows - 1) + frame.cols);
    const Mat plane(frame.size(), CV_8UC1, bytes.data(), stride);
    frame.copyTo(plane);
    Mat dst;
    nick::Binarizer::create()->apply(plane, dst);
    EXPECT_TRUE(sameBytes(binarized(frame), dst));
}

TEST(Binarizer, NamesABadArgument)
{
    Mat dst;
    EXPECT_TRUE(throwsWith([] { nick::Binarizer::create(500); }, {"strokeWidth", "500"}));
    EXPECT_TRUE(throwsWith([&] { nick::Binarizer::create()->apply(Mat(), dst); }, {"frame is empty"}));
}

TEST(OCL_Binarizer, GivesTheCpusBytes)
{
    requireOpenCL();
    const auto onCpu = nick::Binarizer::create(), onDevice = nick::Binarizer::create();
    Mat expected;
    UMat dst;
    for (const Mat1b& frame : {exposure(text(20), 1), exposure(text(20), 2), exposure(text(24), 3)})
    {
        onCpu->apply(frame, expected);
        onDevice->apply(frame, dst);
        EXPECT_TRUE(kernelRan());
        EXPECT_TRUE(sameBytes(expected, dst));
    }
}

} // namespace
} // namespace opencv_test
