// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <algorithm>
#include <chrono>

#include "opencv2/nick/ocr.hpp"
#include "support/images/checks.hpp"

namespace cv::nick {

/// Enforces the time limit of a call and reports its progress. An exception must not pass through an engine's callback,
/// so keepGoing() stores it and check() throws it later.
class ProgressMonitor
{
public:
    ProgressMonitor(double limit, const OCR::Progress& progress) : limit_(limit), progress_(progress) {}

    bool keepGoing(double done)
    {
        try
        {
            done_ = std::clamp(done, done_, 1.0);
            if (limit_ > 0 && std::chrono::duration<double>(Clock::now() - start_).count() > limit_)
                CV_Error(Error::StsError, "reading took longer than the time limit of " + numberText(limit_) + " s");
            if (progress_ && !progress_(done_))
                CV_Error(Error::StsError, "reading was cancelled");
        }
        catch (...)
        {
            stop_ = std::current_exception();
        }
        return !stop_;
    }

    void check(double done = 0)
    {
        if (stop_ || !keepGoing(done))
            std::rethrow_exception(stop_);
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
    double limit_;
    const OCR::Progress& progress_;
    double done_ = 0;
    std::exception_ptr stop_;
};

} // namespace cv::nick
