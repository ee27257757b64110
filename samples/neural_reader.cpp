// SPDX-License-Identifier: Apache-2.0
// Reads a picture with each engine, to show which suits it. `nick models` says how to get the neural models.
#include <iostream>

#include <opencv2/nick.hpp>

static void show(const char* name, const cv::Ptr<cv::nick::OCR>& ocr, const cv::Mat& page)
{
    cv::TickMeter time;
    time.start();
    const cv::nick::OCRResult result = ocr->recognize(page);
    time.stop();
    std::cout << "== " << name << ": confidence " << cvRound(result.confidence) << ", " << cvRound(time.getTimeMilli())
              << " ms\n"
              << result.text;
}

int main(int argc, char** argv)
try
{
    if (argc < 2 || argc > 3)
    {
        std::cerr << "usage: " << argv[0] << " IMAGE [MODEL_FOLDER]\n";
        return 2;
    }
    cv::Mat page;
    cv::nick::readPage(argv[1], page);
    const char* models = argc > 2 ? argv[2] : "";
    show("neural", cv::nick::OCR::createNeural(models), page);
    if (cv::nick::OCR::isAvailable())
    {
        show("tesseract", cv::nick::OCR::createTesseract(), page);
        show("best", cv::nick::OCR::createBest(models), page);
    }
    return 0;
}
catch (const cv::Exception& error)
{
    std::cerr << error.err << '\n';
    return 1;
}
