// SPDX-License-Identifier: Apache-2.0
// Reads crops of number plates. With OCR::createNeural() in place of create(), it takes whole photographs too.
#include <iostream>

#include <opencv2/nick.hpp>

int main(int argc, char** argv)
try
{
    if (argc < 2)
    {
        std::cerr << "usage: " << argv[0] << " PLATE...\n";
        return 2;
    }
    cv::nick::OCRParams params;
    params.mode = cv::nick::OCR_MODE_PLATE;
    const cv::Ptr<cv::nick::OCR> ocr = cv::nick::OCR::create("eng", params);

    for (int i = 1; i < argc; i++)
    {
        cv::Mat crop;
        cv::nick::readPage(argv[i], crop);
        const cv::nick::OCRResult result = ocr->recognize(crop);
        std::cout << argv[i] << ": " << (result.lines.empty() ? "nothing was read" : result.lines.front().text)
                  << " (confidence " << cvRound(result.confidence) << ")\n";
    }
    return 0;
}
catch (const cv::Exception& error)
{
    std::cerr << error.err << '\n';
    return 1;
}
