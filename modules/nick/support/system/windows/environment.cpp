// SPDX-License-Identifier: Apache-2.0
#include "support/system/environment.hpp"

#include <array>
#include <cstdlib>

#include "support/system/windows/win32.hpp"

namespace cv::nick {

fs::path pathFromEnvironment(const char* variable)
{
    const wchar_t* value = _wgetenv(fs::path(variable).c_str());
    return value != nullptr ? value : L"";
}

fs::path homeFolder()
{
    return pathFromEnvironment("USERPROFILE");
}

fs::path cacheFolder()
{
    const fs::path folder = pathFromEnvironment("LOCALAPPDATA");
    return folder.is_absolute() ? folder : fs::path();
}

std::string cpuName()
{
    std::array<char, 256> name{};
    DWORD size = name.size();
    const LSTATUS status = RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                                        "ProcessorNameString", RRF_RT_REG_SZ, nullptr, name.data(), &size);
    return status == ERROR_SUCCESS ? name.data() : "CPU";
}

std::string quoteArgument(const std::string& text)
{
    // Backslashes are doubled only where a quotation mark follows them.
    std::string quoted = "\"";
    size_t backslashes = 0;
    for (const char one : text)
    {
        quoted.append(one == '"' ? backslashes + 1 : 0, '\\') += one;
        backslashes = one == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + '"';
}

} // namespace cv::nick
