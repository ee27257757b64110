// SPDX-License-Identifier: Apache-2.0
// Reads a page and does the command's work on it. It writes nothing.
#pragma once

#include <memory>

#include "batch/settings.hpp"

namespace cv::nick::batch {

struct PageTask
{
    std::string path;
    int index = 0;
    int threads = 1;
    int part = 0;            ///< among the sheets of the picture, and the sides of a spread that is split
    std::string device = {}; ///< the batch's choice, if the settings leave that open
};

struct FileFacts
{
    int pages = 0;
    std::string damage; ///< why more pages may be missing; without --salvage, that is an exception
    std::vector<std::string> warnings;
};

struct PageResult
{
    Mat image; ///< empty if no output needs its pixels
    Size2f dpi;
    std::string profile;    ///< of the image's colours
    bool dpiIsSure = false; ///< it comes from the user, or from the size of a PDF's page
    bool isNew = false;     ///< the image has changed, so it takes the place of the original in a PDF
    /// A PDF keeps this page. If it `isNew`, `image` takes the place of the page's picture alone.
    bool staysInPdf = false;
    PageWarp warp;      ///< how it was straightened
    PageText text;      ///< without an image size if the page was not read
    std::string device; ///< "cpu", or the number of the OpenCL device whose kernels ran
    std::vector<std::string> warnings;
    double pixels = 0, seconds = 0; ///< of the part of the work that a device can take over
    int parts = 1;                  ///< how many pages its picture gives
};

/// What findChanges() gives.
struct Comparison
{
    bool areAligned = false;
    std::vector<Rect> changes;
};

/// Both times are 0 if it has not been measured.
struct DeviceTime
{
    int index;
    double secondsPerCall, secondsPerPixel;
};

/// It serves one thread. A SetupError concerns every page; any other exception, only the one at hand.
class Processor
{
public:
    virtual ~Processor() = default;
    /// Of the OpenCL devices that are fit for the work. If it `measures`, it first times those that have no profile.
    virtual std::vector<DeviceTime> deviceTimes(bool measures) = 0;
    virtual FileFacts inspect(const std::string& path) = 0;
    /// How many pages it gives.
    virtual int countParts(const PageTask& task) = 0;
    virtual PageResult process(const PageTask& task) = 0;
    virtual Comparison compare(const PageTask& page, const PageTask& reference) = 0;
};

/// One that works in this process.
std::unique_ptr<Processor> makeProcessor(const PageSettings& settings);

Ptr<PageReader> openInput(const std::string& path, const PageSettings& settings);

/// For DeviceChooser::createFor().
int workloadOf(const PageSettings& settings);

/// Whether neither the options nor the environment name a device.
bool leavesDeviceOpen(const PageSettings& settings);

/// Throws UsageError for a device that does not exist.
Ptr<DeviceChooser> makeChooser(int workload, const std::string& device);

} // namespace cv::nick::batch
