// SPDX-License-Identifier: Apache-2.0
#include <iostream>

#include <opencv2/nick_core.hpp>

int main()
{
    cv::Mat page(100, 100, CV_8UC1, cv::Scalar(255)), binary;
    page(cv::Rect(40, 40, 10, 10)) = 0;
    cv::nick::Binarizer::create()->apply(page, binary);
    std::cout << "paper pixels: " << cv::countNonZero(binary) << '\n';
}
