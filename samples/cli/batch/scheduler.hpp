// SPDX-License-Identifier: Apache-2.0
// Hands the pages of an agenda to workers, and their results to the outputs.
#pragma once

#include "batch/agenda.hpp"
#include "batch/outcome.hpp"

namespace cv::nick::batch {

/// Any thread may call these, but only one at a time. An exception from them ends the batch.
struct BatchEvents
{
    /// `share` is how much of its input the page is.
    std::function<void(size_t job, double share)> pageDone;
    std::function<void(const Outcome&)> inputDone;
    std::function<void(const std::string&)> say;
};

/// Returns when every input has an outcome, or after an interruption. Throws what ends the batch.
void runBatch(const Settings& settings, const Agenda& agenda, const BatchEvents& events);

} // namespace cv::nick::batch
