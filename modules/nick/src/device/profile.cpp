// SPDX-License-Identifier: Apache-2.0
#include "device/profile.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <random>

#include <opencv2/core/utils/filesystem.hpp>
#include <opencv2/core/utils/logger.hpp>

#include "base/system/environment.hpp"

namespace cv::nick {
namespace {

constexpr int PROFILE_VERSION = 1;
constexpr const char* FIRST_WORKLOAD = "nick"; ///< the one that a key does not name
constexpr size_t MAX_MODELS = 256;
constexpr size_t MAX_PROFILE_BYTES = 1 << 20;

/// Text that FileStorage writes and reads back unchanged.
std::string plainText(std::string text)
{
    constexpr size_t MAX_LENGTH = 500;
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\'' || c == '\\'; }, '_');
    return text.substr(0, MAX_LENGTH);
}

std::string keyEnding(const DeviceInfo& device)
{
    return format("%zu work-items; OpenCV %s", device.maxWorkGroupSize, getVersionString().c_str());
}

std::string readSmallFile(const fs::path& path)
{
    std::error_code failure;
    const std::uintmax_t size = fs::file_size(path, failure);
    if (failure || size > MAX_PROFILE_BYTES)
        return {};
    std::string text(size, '\0');
    std::ifstream file(path, std::ios::binary);
    return file.read(text.data(), static_cast<std::streamsize>(size)) ? text : std::string();
}

Profile parse(const std::string& text)
{
    const FileStorage storage(text, FileStorage::READ | FileStorage::MEMORY | FileStorage::FORMAT_JSON);
    if (!storage["version"].isInt() || static_cast<int>(storage["version"]) != PROFILE_VERSION)
        return {};
    Profile profile;
    for (const FileNode& entry : storage["devices"])
    {
        const auto number = [&](const char* name) {
            return entry[name].isReal() || entry[name].isInt() ? entry[name].real() : NAN;
        };
        const TimeModel model{number("secondsPerCall"), number("secondsPerPixel"), entry["problem"].string()};
        const bool plausible =
            std::isfinite(model.predict(1)) && model.secondsPerCall >= 0 && model.secondsPerPixel > 0;
        if (plausible || !model.problem.empty())
            profile[entry["device"].string()] = plausible ? model : TimeModel{0, 0, model.problem};
    }
    return profile;
}

std::string serialise(const Profile& profile)
{
    FileStorage storage(".json", FileStorage::WRITE | FileStorage::MEMORY);
    storage << "version" << PROFILE_VERSION;
    storage.startWriteStruct("devices", FileNode::SEQ);
    for (const auto& [key, model] : profile)
    {
        storage.startWriteStruct("", FileNode::MAP);
        storage.write("device", key);
        storage.write("secondsPerCall", model.secondsPerCall);
        storage.write("secondsPerPixel", model.secondsPerPixel);
        if (!model.problem.empty())
            storage.write("problem", plainText(model.problem));
        storage.endWriteStruct();
    }
    storage.endWriteStruct();
    return storage.releaseAndGetString();
}

} // namespace

TimeModel fitTimeModel(const std::vector<Timing>& timings)
{
    // Dividing each equation by its time makes the error relative. Megapixels keep the system well conditioned.
    constexpr double MEGA = 1e6;
    Mat1d terms;
    for (const Timing& timing : timings)
        terms.push_back(Mat1d(Matx12d(1 / timing.seconds, timing.pixels / MEGA / timing.seconds)));
    const Mat1d ones = Mat1d::ones(terms.rows, 1);
    Mat1d line;
    solve(terms, ones, line, DECOMP_SVD);
    if (line(0) >= 0 && line(1) > 0 && timings.size() > 1)
        return {line(0), line(1) / MEGA, {}};
    solve(terms.col(1), ones, line, DECOMP_SVD); // noise tilted the line too far: hold it at the origin
    return {0, line(0) / MEGA, {}};
}

std::string profileKey(const DeviceInfo& device, const std::string& workload)
{
    // The CPU's units are OpenCV's threads, which a program may change for each image.
    const std::string units = device.index == DEVICE_CPU ? "" : format("%d units; ", device.computeUnits);
    return plainText(device.name + "; " + device.driver + "; " + units + keyEnding(device)) +
           (workload == FIRST_WORKLOAD ? "" : "; " + workload);
}

std::optional<TimeModel> findModel(const Profile& profile, const DeviceInfo& device, const std::string& workload)
{
    if (const auto found = profile.find(profileKey(device, workload)); found != profile.end())
        return found->second;
    if (device.index != DEVICE_CPU || workload != FIRST_WORKLOAD)
        return std::nullopt;
    // Older profiles have the CPU under a number of threads, and perhaps a narrower vector path.
    const std::string start = plainText(device.name + "; "), ending = plainText(" units; " + keyEnding(device));
    const std::string exact = plainText(format("%s; %d", device.driver.c_str(), device.computeUnits));
    if (const auto found = profile.find(start + exact + ending); found != profile.end())
        return found->second;
    for (const auto& [key, model] : profile)
    {
        if (key.rfind(start, 0) == 0 && key.size() > ending.size() && key.substr(key.size() - ending.size()) == ending)
            return model;
    }
    return std::nullopt;
}

fs::path defaultProfilePath()
{
    const fs::path cache = cacheFolder();
    fs::path own = cache.empty() ? cache : cache / "opencv-nick" / "devices.json";
#if defined __OPENCV_BUILD && !defined _WIN32
    // A profile that exists stays in use. Without a cache folder of the user's, OpenCV would take one that all share.
    // On Windows its folder is a temporary one, and its name is not UTF-8.
    if (std::error_code missing; fs::is_directory(cache, missing) && !fs::exists(own, missing))
    {
        const fs::path folder = utils::fs::getCacheDirectory("nick");
        return folder.empty() ? own : folder / "devices.json";
    }
#endif
    return own;
}

Profile loadProfile(const fs::path& path)
{
    const std::string text = readSmallFile(path);
    // FileStorage picks its parser from the first bytes, and not all of its parsers survive damaged text.
    if (text.empty() || text.front() != '{' || text.find('\0') != std::string::npos)
        return {};
    // It also recurses without limit.
    if (std::count_if(text.begin(), text.end(), [](char c) { return c == '[' || c == '{'; }) > 2 * int64{MAX_MODELS})
        return {};
    try
    {
        return parse(text);
    }
    catch (const Exception&)
    {
        return {};
    }
}

void saveProfile(const fs::path& path, const Profile& models)
{
    if (path.empty())
        return;
    Profile merged = models;
    if (Profile stored = loadProfile(path); stored.size() < MAX_MODELS)
        merged.merge(stored);

    std::error_code failure;
    fs::create_directories(path.parent_path(), failure);
    const fs::path temporary = fs::path(path) += format(".%08x", std::random_device()());
    std::ofstream file(temporary, std::ios::binary);
    file << serialise(merged);
    file.close();
    if (file)
        fs::rename(temporary, path, failure);
    if (!file || failure)
    {
        fs::remove(temporary, failure);
        CV_LOG_WARNING(nullptr, "cv::nick cannot write " << path << ", so the next run will measure the devices again");
    }
}

} // namespace cv::nick
