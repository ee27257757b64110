// SPDX-License-Identifier: Apache-2.0
#include "system/signals.hpp"

#include <atomic>

#include "support/system/windows/win32.hpp"

namespace cv::nick {
namespace {

std::atomic<bool> caught = false;

/// Windows calls it on a thread of its own, and ends the process if it returns false.
BOOL WINAPI noteInterruption(DWORD event)
{
    const bool isFirst = !caught.exchange(true);
    // When the console is closed, the process ends as soon as this returns. Waiting gives it a few seconds to tidy up.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return isFirst;
}

} // namespace

void catchInterruptions()
{
    SetConsoleCtrlHandler(noteInterruption, TRUE);
}

bool isInterrupted()
{
    return caught;
}

void endByInterruption()
{
    if (isInterrupted())
        std::exit(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

} // namespace cv::nick
