// SPDX-License-Identifier: Apache-2.0
// Photographs of a page through a known camera and a known curl.
#pragma once

#include <functional>
#include <vector>

#include <opencv2/core.hpp>

namespace opencv_test {

struct Shot
{
    cv::Size frame{750, 1000};
    cv::Vec3d turn{-0.35, 0.2, 0.12}; ///< of the page, as a rotation vector
    double focalLength = 0.65;        ///< as a share of the frame's diagonal
    double fill = 0.72;               ///< of the frame, were the page to face the camera
    cv::Point2d shift = {};           ///< of the page, as shares of the frame
    cv::Scalar desk{70, 100, 140};
    /// The paper's slope in radians, from 0 at its left edge to 1 at its right.
    std::function<double(double)> slope = [](double) { return 0.0; };
};

class Photo
{
public:
    Photo(const cv::Mat3b& page, const Shot& shot);

    /// Where a point of the page lies in the photograph.
    cv::Point2f project(cv::Point2f point) const;
    std::vector<cv::Point2f> corners() const;

    cv::Mat3b image;

private:
    Shot shot_;
    cv::Size2d page_;
    std::vector<cv::Point2d> profile_; ///< across and away from the camera, at even steps along the paper
};

/// The area that two convex shapes share, over that which either covers; 0 if one is empty.
double overlapOf(const std::vector<cv::Point2f>& a, const std::vector<cv::Point2f>& b);

} // namespace opencv_test
