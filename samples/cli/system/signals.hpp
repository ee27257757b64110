// SPDX-License-Identifier: Apache-2.0
// Ctrl-C, SIGTERM and SIGHUP stop a batch in order, so that its temporary files are removed. A second one does not
// wait.
#pragma once

#include <opencv2/core/cvdef.h>

namespace cv::nick {

/// It is no std::exception, so that nothing takes it for an input's failure.
struct Interrupted
{
};

void catchInterruptions();
bool isInterrupted();

/// If a signal was caught, ends the process with it, so that the shell's loop or the scheduler learns of it.
void endByInterruption();

} // namespace cv::nick
