// SPDX-License-Identifier: Apache-2.0
// The saved timings of devices. doc/formats.md describes the file.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "opencv2/nick/device.hpp"

namespace cv::nick {

/// time = secondsPerCall + secondsPerPixel * pixels, unless the device has a `problem`.
struct TimeModel
{
    double secondsPerCall = 0;
    double secondsPerPixel = 0;
    std::string problem;

    double predict(double pixels) const { return secondsPerCall + secondsPerPixel * pixels; }
};

struct Timing
{
    double pixels;
    double seconds;
};

/// The line with the least squared relative error, so that small images count as much as large ones.
TimeModel fitTimeModel(const std::vector<Timing>& timings);

/// Models by profileKey().
using Profile = std::map<std::string, TimeModel>;

/// Changes with whatever makes a measurement stale: the device, its driver, its limits, or OpenCV.
std::string profileKey(const DeviceInfo& device, const std::string& workload);

/// Empty if the user has no cache folder.
std::filesystem::path defaultProfilePath();

/// Empty if the file is missing, damaged, or of another version.
Profile loadProfile(const std::filesystem::path& path);

/// Adds `models` to the file, which other machines may share, and replaces it in one step. Failure is only logged.
void saveProfile(const std::filesystem::path& path, const Profile& models);

} // namespace cv::nick
