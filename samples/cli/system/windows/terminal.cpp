// SPDX-License-Identifier: Apache-2.0
#include "system/terminal.hpp"

#include <cstdio>
#include <cstdlib>

#include <io.h>

#include "support/system/windows/win32.hpp"

namespace cv::nick {

void prepareTerminal()
{
    // The code page belongs to the console, which outlives the program.
    static const UINT before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        std::atexit([] { SetConsoleOutputCP(before); });
}

File takeStandardOutput()
{
    std::fflush(stdout);
    File output = duplicate(GetStdHandle(STD_OUTPUT_HANDLE));
    _dup2(_fileno(stderr), _fileno(stdout));
    SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE));
    return output;
}

int terminalWidth()
{
    // A console that does not understand escape sequences cannot erase the progress bar, and so counts as none.
    const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    DWORD mode = 0;
    if (!GetConsoleScreenBufferInfo(console, &screen) || !GetConsoleMode(console, &mode) ||
        !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        return 0;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

} // namespace cv::nick
