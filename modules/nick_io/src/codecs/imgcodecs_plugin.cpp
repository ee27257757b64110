// SPDX-License-Identifier: Apache-2.0
#include <opencv2/imgcodecs.hpp>

#include "codecs/imgcodecs.hpp"

const cv::nick::Imgcodecs* nickImgcodecs()
{
    static const cv::nick::Imgcodecs FUNCTIONS{
        [](const std::string& bytes) {
            return cv::imdecode({reinterpret_cast<const uchar*>(bytes.data()), static_cast<int>(bytes.size())},
                                cv::IMREAD_UNCHANGED);
        },
        [](const std::string& extension) { return cv::haveImageWriter(extension); },
        [](const std::string& extension, const cv::Mat& image) {
            std::vector<uchar> bytes;
            return cv::imencode(extension, image, bytes) ? bytes : std::vector<uchar>();
        }};
    return &FUNCTIONS;
}
