// SPDX-License-Identifier: Apache-2.0
#include "support/system/environment.hpp"

#include <cstdlib>
#include <fstream>

namespace cv::nick {

fs::path pathFromEnvironment(const char* variable)
{
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

fs::path homeFolder()
{
    return pathFromEnvironment("HOME");
}

fs::path cacheFolder()
{
    if (fs::path chosen = pathFromEnvironment("XDG_CACHE_HOME"); chosen.is_absolute())
        return chosen;
    return homeFolder().is_absolute() ? homeFolder() / ".cache" : fs::path();
}

std::string cpuName()
{
    std::ifstream description("/proc/cpuinfo");
    for (std::string line; std::getline(description, line);)
    {
        const size_t colon = line.find(": ");
        if (line.rfind("model name", 0) == 0 && colon != std::string::npos)
            return line.substr(colon + 2);
    }
    return "CPU";
}

std::string quoteArgument(const std::string& text)
{
    std::string quoted = "'";
    for (const char one : text)
        quoted += one == '\'' ? std::string("'\\''") : std::string(1, one);
    return quoted + "'";
}

} // namespace cv::nick
