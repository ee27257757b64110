// SPDX-License-Identifier: Apache-2.0
#include "batch/paths.hpp"

#include "system/services.hpp"
#include <random>

#include <opencv2/core.hpp>

namespace cv::nick::batch {
namespace {

/// Each number loses its leading zeros and gains its length in front, so that the keys sort as bytes.
std::string naturalKey(const fs::path& path)
{
    constexpr const char* DIGITS = "0123456789";
    std::string key;
    const std::string text = toLowerCase(fs::path(path).replace_extension().generic_u8string());
    for (size_t at = 0; at < text.size();)
    {
        const size_t end = std::min(text.find_first_not_of(DIGITS, at), text.size());
        if (end == at)
        {
            key += text[at] == '/' ? '\0' : text[at];
            at++;
            continue;
        }
        const size_t start = std::min(text.find_first_not_of('0', at), end);
        key += format("0%03zu", end - start) + text.substr(start, end - start);
        at = end;
    }
    return key;
}

} // namespace

fs::path withoutDotParts(const fs::path& path)
{
    fs::path direct;
    for (const fs::path& part : path)
    {
        std::error_code missing;
        if (part == ".." && fs::is_symlink(direct, missing) && fs::exists(direct, missing))
            direct = fs::canonical(direct);
        direct = (direct / part).lexically_normal();
        if (!direct.has_filename() && direct.has_relative_path())
            direct = direct.parent_path();
    }
    return path.has_filename() ? direct : direct / "";
}

bool isStream(const fs::path& path)
{
    std::error_code missing;
    return fs::is_other(path, missing) || (!path.has_parent_path() && namesOpenStream(path));
}

void makeFolderFor(const fs::path& file)
{
    std::error_code failure;
    if (file.has_parent_path() && !fs::create_directories(file.parent_path(), failure) && failure)
        throw std::system_error(failure, "cannot make the folder " + file.parent_path().u8string());
}

bool ignoresCase(const fs::path& file)
{
    std::error_code failure;
    fs::path folder = fs::absolute(file).parent_path();
    while (!fs::exists(folder, failure) && folder.has_relative_path())
        folder = folder.parent_path();
    const std::string number = std::to_string(std::random_device()());
    const fs::path probe = folder / (".nick-" + number);
    const bool isFound = fs::create_directory(probe, failure) && fs::exists(folder / (".NICK-" + number), failure);
    fs::remove(probe, failure);
    return isFound;
}

bool comesBefore(const fs::path& first, const fs::path& second)
{
    return std::pair(naturalKey(first), first) < std::pair(naturalKey(second), second);
}

} // namespace cv::nick::batch
