// SPDX-License-Identifier: Apache-2.0
// The operations that a chooser can time.
#pragma once

#include <string>

#include <opencv2/core.hpp>

namespace cv::nick {

/// The name of a ThresholdMethod or a Workload in the profile; empty for any other number.
std::string workloadName(int workload);

/// Does the part of the workload that a device can do, with the usual settings.
void runWorkload(int workload, InputArray src, OutputArray dst);

} // namespace cv::nick
