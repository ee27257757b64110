// SPDX-License-Identifier: Apache-2.0
// Runs a call on OpenCL or on the CPU, and records which it was.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "opencv2/nick/device.hpp"
#include "support/images/host.hpp"

namespace cv::nick {

/// Thrown by an OpenCL path that was never meant for this input. Unlike a failure, it is not worth a warning.
class Declined : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

inline Execution executionOf(const std::string& implementation, int launches = 0, Size groupSize = Size())
{
    Execution execution;
    execution.implementation = implementation;
    execution.launches = launches;
    execution.groupSize = groupSize;
    return execution;
}

/** Runs `onDevice` if `dst` is a UMat and OpenCL is on. If not, or if that throws, runs `onCpu`, which returns the name
of its path. The outcome is left for lastExecution(). */
void execute(OutputArray dst, const std::function<Execution()>& onDevice, const std::function<std::string()>& onCpu);

/// Logs that the CPU takes over, once for each `reason`: a batch would repeat it for every page.
void warnOfFallback(const std::string& reason);

} // namespace cv::nick
