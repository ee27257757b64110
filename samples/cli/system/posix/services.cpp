// SPDX-License-Identifier: Apache-2.0
#include "system/services.hpp"

#include <cstdlib>

#include <fcntl.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <opencv2/core.hpp>

namespace cv::nick {

std::string comparableName(const std::string& name)
{
#ifdef __APPLE__
    return toLowerCase(name);
#else
    return name;
#endif
}

#ifdef __linux__
bool setAttribute(const fs::path& path, const std::string& name, const std::string& text)
{
    return lsetxattr(path.c_str(), ("user." + name).c_str(), text.data(), text.size(), 0) == 0;
}

std::string attributeOf(const fs::path& path, const std::string& name)
{
    std::string text(1 << 13, '\0');
    text.resize(std::max<ssize_t>(lgetxattr(path.c_str(), ("user." + name).c_str(), text.data(), text.size()), 0));
    return text;
}

void readAhead(const fs::path& path)
{
    // A page's worth. More of a long document would only push other files out of the cache.
    constexpr off_t BYTES = 32 << 20;
    if (std::error_code failure; fs::is_regular_file(path, failure))
        posix_fadvise(static_cast<int>(File(open(path.c_str(), O_RDONLY | O_CLOEXEC)).handle()), 0, BYTES,
                      POSIX_FADV_WILLNEED);
}
#else
bool setAttribute(const fs::path& /*path*/, const std::string& /*name*/, const std::string& /*text*/)
{
    return false;
}

std::string attributeOf(const fs::path& /*path*/, const std::string& /*name*/)
{
    return {};
}

void readAhead(const fs::path& /*path*/) {}
#endif

bool namesOpenStream(const fs::path& path)
{
    const fs::path folder = path.parent_path();
    return folder == "/dev/fd" || folder == "/proc/self/fd" || path == "/dev/stderr" || path == "/dev/stdout";
}

void setEnvironment(const char* variable, const char* value)
{
    setenv(variable, value, 1);
}

void keepFreedMemory()
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

} // namespace cv::nick
