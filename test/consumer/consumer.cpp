// SPDX-License-Identifier: Apache-2.0
#include <iostream>

#include <opencv2/nick.hpp>

int main()
{
    cv::Mat page(100, 100, CV_8UC1, cv::Scalar(200)), ink;
    page(cv::Rect(40, 40, 10, 10)) = 30;
    cv::nick::nickThreshold(page, ink, 51, -0.15, cv::THRESH_BINARY_INV);
    std::cout << "ink pixels: " << cv::countNonZero(ink) << '\n';
}
