// SPDX-License-Identifier: Apache-2.0
// Thresholds a page through the transparent API, and says where the work ran.
#include <iostream>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/nick.hpp>

int main(int argc, char** argv)
{
    if (argc != 3)
    {
        std::cerr << "usage: " << argv[0] << " PAGE RESULT.png\n";
        return 2;
    }
    cv::UMat page, binary;
    cv::imread(argv[1]).copyTo(page);
    if (page.empty())
    {
        std::cerr << "cannot read " << argv[1] << '\n';
        return 1;
    }

    cv::nick::nickThreshold(page, binary);

    const cv::nick::Execution execution = cv::nick::lastExecution();
    if (execution.launches > 0)
        std::cout << "OpenCL kernel: " << execution.implementation << '\n';
    else
        std::cout << "CPU path: " << execution.implementation << " (" << execution.fallbackReason << ")\n";
    return cv::imwrite(argv[2], binary) ? 0 : 1;
}
