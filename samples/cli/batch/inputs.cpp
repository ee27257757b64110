// SPDX-License-Identifier: Apache-2.0
#include "batch/inputs.hpp"

#include <algorithm>
#include <deque>

#include "batch/paths.hpp"
#include "opencv2/nick/input.hpp"

namespace cv::nick::batch {
namespace {

/// By the name, so that a damaged image is reported and not passed over; or else by the content.
bool isPageFile(const fs::directory_entry& entry)
{
    static const std::set<std::string> EXTENSIONS{".png", ".jpg", ".jpeg", ".jpe",  ".jfif", ".tif", ".tiff", ".webp",
                                                  ".jp2", ".j2k", ".jpx",  ".bmp",  ".pbm",  ".pgm", ".ppm",  ".pnm",
                                                  ".gif", ".pdf", ".heic", ".heif", ".avif", ".jxl"};
    const std::string name = entry.path().filename().u8string();
    const std::string extension = toLowerCase(entry.path().extension().u8string());
    std::error_code failure;
    const bool isTemporary = name[0] == '.' && extension == ".part";
    if (isTemporary || entry.is_other(failure))
        return false;
    // macOS puts a "._" file of attributes beside each file on a foreign disk.
    if (EXTENSIONS.count(extension) != 0 && name.rfind("._", 0) != 0)
        return true;
    try
    {
        return entry.is_regular_file(failure) && !PageReader::detectFormat(entry.path().u8string()).empty();
    }
    catch (const Exception&)
    {
        return true; // it may be a page, and reading it will name the cause
    }
}

bool contains(const fs::path& folder, const fs::path& path)
{
    std::error_code failure;
    const fs::path rest = fs::weakly_canonical(path, failure).lexically_relative(fs::weakly_canonical(folder, failure));
    return !folder.empty() && !rest.empty() && *rest.begin() != "..";
}

class Walk
{
public:
    Walk(Listing& listing, const fs::path& outputFolder) : listing_(listing), outputFolder_(outputFolder) {}

    /// Links to folders come last, so that a folder which is reached both ways keeps its real name.
    void from(const Input& root)
    {
        const bool rootInOutput = contains(outputFolder_, root.path);
        for (enter(root); !links_.empty(); links_.pop_front())
        {
            const Input link = links_.front();
            if (!contains(link.path, root.path) && (rootInOutput || !contains(outputFolder_, link.path)))
                enter(link);
        }
    }

private:
    void enter(const Input& folder)
    {
        if (const auto identity = identify(folder.path); identity && !listing_.folders.insert(*identity).second)
            return;
        std::error_code failure;
        std::vector<fs::directory_entry> entries;
        for (fs::directory_iterator at(folder.path, failure); !failure && at != fs::end(at); at.increment(failure))
            entries.push_back(*at);
        if (failure)
            listing_.inputs.push_back({folder.path, folder.relative, "cannot list the folder: " + failure.message()});
        std::sort(entries.begin(), entries.end());
        for (const fs::directory_entry& entry : entries)
        {
            const Input found{entry.path(), folder.relative / entry.path().filename(), {}};
            if (entry.path().filename() == RECORDS_NAME)
                continue;
            if (!entry.is_directory(failure))
                isPageFile(entry) ? listing_.inputs.push_back(found) : void(listing_.otherFiles++);
            else if (entry.is_symlink(failure))
                links_.push_back(found);
            else if (!fs::equivalent(entry.path(), outputFolder_, failure))
                enter(found);
        }
    }

    Listing& listing_;
    const fs::path& outputFolder_;
    std::deque<Input> links_;
};

fs::path nameOfFolder(const fs::path& folder)
{
    const fs::path whole = (fs::absolute(folder) / "").lexically_normal();
    return whole.parent_path().filename();
}

} // namespace

Listing listInputs(const std::vector<std::string>& arguments, const fs::path& outputFolder)
{
    const auto isFolder = [](const std::string& argument) {
        std::error_code missing;
        return argument != "-" && fs::is_directory(fs::u8path(argument), missing);
    };
    const bool severalFolders = std::count_if(arguments.begin(), arguments.end(), isFolder) > 1;
    Listing listing;
    for (const std::string& argument : arguments)
    {
        if (const fs::path path = fs::u8path(argument); isFolder(argument))
            Walk(listing, outputFolder).from({path, severalFolders ? nameOfFolder(path) : fs::path(), {}});
        else
            listing.inputs.push_back({path, argument == "-" ? "stdin" : path.filename(), {}});
    }

    std::set<std::string> seen;
    const fs::path here = fs::current_path();
    const auto isRepeat = [&](const Input& input) {
        return !seen.insert(withoutDotParts(here / input.path).u8string()).second;
    };
    listing.inputs.erase(std::remove_if(listing.inputs.begin(), listing.inputs.end(), isRepeat), listing.inputs.end());
    return listing;
}

} // namespace cv::nick::batch
