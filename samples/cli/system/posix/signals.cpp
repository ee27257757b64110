// SPDX-License-Identifier: Apache-2.0
#include "system/signals.hpp"

#include <atomic>
#include <csignal>

namespace cv::nick {
namespace {

std::atomic<int> caught = 0;

} // namespace

void catchInterruptions()
{
    struct sigaction action = {};
    action.sa_handler = [](int number) { caught = number; };
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) // as it is under nohup
        sigaction(SIGHUP, &action, nullptr);
    std::signal(SIGXFSZ, SIG_IGN); // a file above `ulimit -f` is then an error like a full disk
}

bool isInterrupted()
{
    return caught != 0;
}

void endByInterruption()
{
    if (isInterrupted())
        std::raise(caught);
}

} // namespace cv::nick
