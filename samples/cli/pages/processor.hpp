// SPDX-License-Identifier: Apache-2.0
// Reads a page and does the command's work on it. It writes nothing.
#pragma once

#include <memory>

#include "options.hpp"

namespace cli {

struct PageTask
{
    std::string path;
    int index = 0;
    int threads = 1;
};

struct PageResult
{
    cv::Mat image; ///< empty if no output shows it
    cv::Size2f dpi;
    cv::nick::OCRResult text;
    std::string device; ///< "cpu", or the number of the OpenCL device whose kernels ran
};

/// It serves one thread. A SetupError concerns every page; any other exception, only the one at hand.
class Processor
{
public:
    virtual ~Processor() = default;
    /// Whether the CPU is the choice for pages of every size. It measures the devices that have no profile.
    virtual bool alwaysUsesCpu() = 0;
    virtual int countPages(const std::string& path) = 0;
    virtual PageResult process(const PageTask& task) = 0;
};

/// One that works in this process.
std::unique_ptr<Processor> makeProcessor(const PageSettings& settings);

/// Throws UsageError for a device that does not exist.
cv::Ptr<cv::nick::DeviceChooser> makeChooser(const std::string& device);

} // namespace cli
