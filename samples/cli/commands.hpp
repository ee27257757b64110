// SPDX-License-Identifier: Apache-2.0
// The program's commands. Failures are exceptions.
#pragma once

#include <opencv2/nick/device.hpp>

#include "options.hpp"

namespace cli {

/// Throws UsageError for a device that does not exist.
cv::Ptr<cv::nick::DeviceChooser> makeChooser(const std::string& device);

void runThreshold(const Options& options);
void runBinarize(const Options& options);
ExitStatus runCompare(const Options& options);
void runOcr(const Options& options);
void runDevices(const Options& options);

} // namespace cli
