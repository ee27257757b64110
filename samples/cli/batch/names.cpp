// SPDX-License-Identifier: Apache-2.0
#include "batch/names.hpp"

#include <algorithm>
#include <map>

#include <opencv2/core.hpp>

#include "support/lists.hpp"
#include "system/services.hpp"

namespace cv::nick::batch {
namespace {

constexpr int PAGE_DIGITS = 4;

/// The stem at a level of caution: "a" at 0, "a.png" at 1, and from then on with one more of the folders above it.
std::string stemAt(const Input& input, size_t level, size_t position)
{
    if (level == 0)
        return fs::path(input.relative).replace_extension().generic_u8string();
    const fs::path whole = fs::absolute(input.path).lexically_normal().relative_path();
    const std::vector<fs::path> parts(whole.begin(), whole.end());
    const size_t known = std::distance(input.relative.begin(), input.relative.end());
    fs::path stem = input.relative;
    for (size_t up = 1; up < level; up++)
        stem =
            (known + up <= parts.size() ? parts[parts.size() - known - up] : fs::path(std::to_string(position))) / stem;
    return stem.generic_u8string();
}

/// "book" for "book-0007"; otherwise empty.
std::string withoutPageNumber(const std::string& stem)
{
    const size_t dash = stem.find_last_not_of("0123456789");
    return dash != std::string::npos && stem[dash] == '-' && stem.size() - dash > PAGE_DIGITS ? stem.substr(0, dash)
                                                                                              : "";
}

std::set<size_t> findClashes(const std::vector<Input>& inputs, const std::vector<std::string>& stems,
                             const std::vector<std::string>& extensions, const IsNumbered& isNumbered)
{
    std::set<size_t> clashing;
    std::map<std::string, size_t> owners;
    std::set<std::string> folders;
    for (size_t i = 0; i < stems.size(); i++)
    {
        if (const auto [owner, isNew] = owners.emplace(stems[i], i); !isNew)
            clashing.insert({owner->second, i});
        for (size_t slash = 0; (slash = stems[i].find('/', slash + 1)) != std::string::npos;)
            folders.insert(stems[i].substr(0, slash));
    }
    std::map<size_t, bool> numbered;
    for (size_t i = 0; i < stems.size(); i++)
    {
        const auto isFolder = [&](const std::string& extension) { return folders.count(stems[i] + extension) != 0; };
        if (std::any_of(extensions.begin(), extensions.end(), isFolder))
            clashing.insert(i);
        const auto book = owners.find(withoutPageNumber(stems[i]));
        if (book == owners.end())
            continue;
        if (numbered.count(book->second) == 0)
            numbered[book->second] = isNumbered(inputs[book->second]);
        if (numbered[book->second])
            clashing.insert({book->second, i});
    }
    return clashing;
}

} // namespace

std::vector<std::string> chooseStems(const std::vector<Input>& inputs, const std::vector<std::string>& extensions,
                                     const IsNumbered& isNumbered)
{
    std::vector<std::string> stems(inputs.size());
    std::vector<size_t> levels(inputs.size());
    for (size_t i = 0; i < inputs.size(); i++)
        stems[i] = stemAt(inputs[i], 0, i);
    for (;;)
    {
        const std::set<size_t> clashing =
            findClashes(inputs, mapped(stems, comparableName), mapped(extensions, comparableName), isNumbered);
        if (clashing.empty())
            return stems;
        // An input that has given way already waits for the others to: "a.png" stays, beside "a.png.jpg".
        const auto lower = [&](size_t a, size_t b) { return levels[a] < levels[b]; };
        const size_t lowest = levels[*std::min_element(clashing.begin(), clashing.end(), lower)];
        for (const size_t i : clashing)
        {
            if (levels[i] == lowest)
                stems[i] = stemAt(inputs[i], ++levels[i], i);
        }
    }
}

fs::path numberedPath(const fs::path& path, int index)
{
    fs::path numbered = fs::path(path).replace_extension();
    return (numbered += format("-%0*d", PAGE_DIGITS, index + 1)) += path.extension();
}

} // namespace cv::nick::batch
