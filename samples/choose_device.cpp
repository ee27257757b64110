// SPDX-License-Identifier: Apache-2.0
// Thresholds a page on the device that is predicted to be fastest for its size, or on the one that you name.
#include <iostream>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/nick.hpp>

int main(int argc, char** argv)
try
{
    if (argc != 3 && argc != 4)
    {
        std::cerr << "usage: " << argv[0] << " PAGE RESULT.png [auto|cpu|NUMBER]\n";
        return 2;
    }
    cv::Mat page, binary;
    cv::nick::readPage(argv[1], page);

    // The first automatic choice on a machine measures the devices, and saves a profile.
    const cv::Ptr<cv::nick::DeviceChooser> chooser = cv::nick::DeviceChooser::create(argc == 4 ? argv[3] : "auto");
    const int chosen = chooser->choose(page.size());
    for (const cv::nick::DeviceInfo& device : chooser->devices())
    {
        const double seconds = device.secondsPerCall + device.secondsPerPixel * static_cast<double>(page.total());
        std::cout << (device.index == chosen ? "* " : "  ") << device.name << ": "
                  << (seconds > 0 ? cv::format("%.2f ms predicted", 1000 * seconds) : "not measured") << '\n';
    }

    chooser->run(page, binary, [](cv::InputArray src, cv::OutputArray dst) { cv::nick::nickThreshold(src, dst); });
    return cv::imwrite(argv[2], binary) ? 0 : 1;
}
catch (const cv::Exception& error)
{
    std::cerr << error.err << '\n';
    return 1;
}
