// SPDX-License-Identifier: Apache-2.0
// Prints a page's text, and draws a box around each word: green where the recogniser is sure, red where it is not.
#include <iostream>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/nick.hpp>

int main(int argc, char** argv)
try
{
    if (argc != 3 && argc != 4)
    {
        std::cerr << "usage: " << argv[0] << " PAGE BOXES.png [LANGUAGE]\n";
        return 2;
    }
    cv::Mat page, drawing;
    const cv::Size2f dpi = cv::nick::readPage(argv[1], page);
    const cv::nick::OCRResult result = cv::nick::OCR::create(argc == 4 ? argv[3] : "eng")->recognize(page, dpi);
    std::cout << result.text;

    page.convertTo(drawing, CV_8U, page.depth() == CV_16U ? 1 / 257.0 : 1);
    cv::cvtColor(drawing, drawing, cv::COLOR_GRAY2BGR);
    for (const cv::nick::TextBox& word : result.words)
        cv::rectangle(drawing, word.box, word.confidence >= 80 ? cv::Scalar(0, 200, 0) : cv::Scalar(0, 0, 255), 2);
    return cv::imwrite(argv[2], drawing) ? 0 : 1;
}
catch (const cv::Exception& error)
{
    std::cerr << error.err << '\n';
    return 1;
}
