// SPDX-License-Identifier: Apache-2.0
// A batch's pages are worked on in other processes. A decoder that crashes, an assertion in Tesseract, a page that
// never ends and the kernel's out-of-memory killer then cost one input, and not the batch.
#pragma once

#include "batch/processor.hpp"

namespace cv::nick::batch {

/// The only argument of `nick` when it is started as a worker.
constexpr const char* WORKER_ARGUMENT = "--batch-worker";

/// Its process starts with the first call, and again after a crash. `timeLimit` is seconds for each call, or 0.
std::unique_ptr<Processor> makeWorker(const PageSettings& settings, double timeLimit);

/// The worker's main function. Standard input is its channel.
int serveAsWorker();

} // namespace cv::nick::batch
