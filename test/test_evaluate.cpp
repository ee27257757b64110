// SPDX-License-Identifier: Apache-2.0
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

/// A 4x4 square of ink in the first of two 8x8 blocks.
Mat1b squareOfInk()
{
    Mat1b truth(8, 16, uchar{255});
    truth(Rect(2, 2, 4, 4)) = 0;
    return truth;
}

/// The reciprocal distances of the 24 neighbours in a 5x5 window.
double allWeights()
{
    return 4 * (1 + 1 / std::sqrt(2.0) + 1 / 2.0 + 1 / std::sqrt(8.0)) + 8 / std::sqrt(5.0);
}

TEST(Evaluate, CountsFromTheDefinitions)
{
    Mat1b result = squareOfInk();
    result(Rect(2, 2, 4, 1)) = 128;
    result(Rect(10, 2, 2, 1)) = 127;
    Mat picture;
    const nick::Evaluation scores = nick::evaluate(result, squareOfInk(), picture);
    EXPECT_DOUBLE_EQ(100.0 * 12 / 14, scores.precision);
    EXPECT_DOUBLE_EQ(75, scores.recall);
    EXPECT_DOUBLE_EQ(80, scores.fMeasure);
    EXPECT_DOUBLE_EQ(10 * std::log10(128 / 6.0), scores.psnr);
    EXPECT_EQ(Vec3b(255, 0, 0), picture.at<Vec3b>(2, 2));
    EXPECT_EQ(Vec3b(0, 0, 255), picture.at<Vec3b>(2, 10));
    EXPECT_EQ(Vec3b(0, 0, 0), picture.at<Vec3b>(3, 3));
    EXPECT_EQ(Vec3b(255, 255, 255), picture.at<Vec3b>(0, 0));
}

TEST(Evaluate, DistortionWeighsTheNeighbours)
{
    const auto drdWithFlipped = [](Point pixel) {
        Mat1b result = squareOfInk();
        result(pixel) = static_cast<uchar>(~result(pixel));
        return nick::evaluate(result, squareOfInk()).drd;
    };
    const double quadrant = 2 + 1 / std::sqrt(2.0) + 2 / 2.0 + 2 / std::sqrt(5.0) + 1 / std::sqrt(8.0);
    EXPECT_NEAR(1, drdWithFlipped({12, 4}), 1e-12) << "a speck on plain paper";
    EXPECT_NEAR(quadrant / allWeights(), drdWithFlipped({2, 2}), 1e-12) << "the square's corner";
    EXPECT_NEAR(quadrant / allWeights(), drdWithFlipped({15, 7}), 1e-12) << "the image's corner";
}

TEST(Evaluate, EqualAndEmptyImages)
{
    const Mat1b white(8, 16, uchar{255});
    for (const Mat1b& image : {white, squareOfInk()})
    {
        const nick::Evaluation scores = nick::evaluate(upload(image), image);
        EXPECT_EQ(100, scores.fMeasure);
        EXPECT_EQ(HUGE_VAL, scores.psnr);
        EXPECT_EQ(0, scores.drd);
    }
    EXPECT_EQ(0, nick::evaluate(white, squareOfInk()).fMeasure);
    EXPECT_EQ(0, nick::evaluate(squareOfInk(), white).fMeasure);
    EXPECT_EQ(HUGE_VAL, nick::evaluate(squareOfInk(), white).drd);
}

TEST(Evaluate, BadArgumentsAreNamed)
{
    EXPECT_TRUE(throwsWith([] { nick::evaluate(squareOfInk(), Mat1b(3, 4)); }, {"16x8", "4x3"}));
    EXPECT_TRUE(throwsWith([] { nick::evaluate(squareOfInk(), Mat3b(8, 16)); }, {"truth", "CV_8UC3"}));
    EXPECT_TRUE(throwsWith([] { nick::evaluate(Mat(), Mat()); }, {"binary", "empty"}));
}

} // namespace
} // namespace opencv_test
