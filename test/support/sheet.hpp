// SPDX-License-Identifier: Apache-2.0
// A page that keeps a record of what is written on it.
#pragma once

#include <string>
#include <vector>

#include <opencv2/core.hpp>

namespace opencv_test {

/// Black on white, in colour. Heights are those of capitals, and a line's place is the left end of its baseline.
struct Sheet
{
    static constexpr int BODY = 26, PITCH = 50;

    Sheet(cv::Size size, int seed);

    /// Random small words that fill most of `width`.
    std::string words(int width, int height = BODY);
    static int widthOf(const std::string& text, int height = BODY);

    /// Leaves the record as it is.
    void draw(const std::string& text, cv::Point place, int height = BODY, const cv::Scalar& colour = {});
    void write(const std::string& text, cv::Point place, int height = BODY, const cv::Scalar& colour = {});
    /// Lines of random words. Returns the baseline after the last.
    int paragraph(cv::Point place, int width, int count, int height = BODY, const cv::Scalar& colour = {});

    /// Turns the sheet clockwise about its middle, on the same canvas.
    void turn(double degrees);
    /// Puts another sheet under the ink of this one, and its record after this one's.
    void overlay(const Sheet& other, cv::Point corner);

    cv::Mat3b image;
    std::vector<std::string> lines; ///< in reading order
    cv::RNG random;
};

/// The edits that turn `read` into `truth`, in percent of its length, with all white space as one space.
double characterError(const std::string& read, const std::string& truth);

} // namespace opencv_test
