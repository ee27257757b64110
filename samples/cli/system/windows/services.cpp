// SPDX-License-Identifier: Apache-2.0
#include "system/services.hpp"

#include <cstdlib>

#include "support/system/windows/win32.hpp"

namespace cv::nick {

std::string comparableName(const std::string& name)
{
    std::wstring wide = fs::u8path(name).generic_wstring();
    CharUpperBuffW(wide.data(), static_cast<DWORD>(wide.size()));
    return fs::path(wide).u8string();
}

bool setAttribute(const fs::path& /*path*/, const std::string& /*name*/, const std::string& /*text*/)
{
    return false;
}

std::string attributeOf(const fs::path& /*path*/, const std::string& /*name*/)
{
    return {};
}

bool namesOpenStream(const fs::path& path)
{
    const std::string name = comparableName(path.u8string());
    return name == "CON" || name == "CONOUT$" || name == "NUL";
}

void readAhead(const fs::path& /*path*/) {}

void setEnvironment(const char* variable, const char* value)
{
    _putenv_s(variable, value);
}

void keepFreedMemory() {}

} // namespace cv::nick
