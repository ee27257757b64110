// SPDX-License-Identifier: Apache-2.0
#include "device/profile.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include <opencv2/core/utils/logger.hpp>

#include "support/system/atomic_file.hpp"
#include "support/system/environment.hpp"

namespace cv::nick {
namespace {

constexpr int PROFILE_VERSION = 1;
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

/// Earlier releases did not name the workload "nick", and the first one counted the CPU's threads as units.
std::string migrated(const std::string& key)
{
    const size_t version = key.rfind("; OpenCV "), cpu = key.rfind(" units; 0 work-items; ");
    if (version == std::string::npos || key.find("; ", version + 1) != std::string::npos)
        return key;
    return (cpu == std::string::npos ? key : key.substr(0, key.rfind("; ", cpu)) + key.substr(key.find("; ", cpu))) +
           "; nick";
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
            profile.emplace(migrated(entry["device"].string()), plausible ? model : TimeModel{0, 0, model.problem});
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
    return plainText(device.name + "; " + device.driver + "; " + units +
                     format("%zu work-items; OpenCV %s", device.maxWorkGroupSize, getVersionString().c_str())) +
           "; " + workload;
}

fs::path defaultProfilePath()
{
    const fs::path cache = cacheFolder();
    if (cache.empty())
        return {};
    fs::path path = cache / "opencv-nick" / "devices.json";
    // Earlier releases that were built inside OpenCV kept it in OpenCV's own cache, under OpenCV's version.
    std::error_code missing;
    for (fs::directory_iterator versions(cache / "opencv", missing);
         !missing && versions != fs::directory_iterator() && !fs::exists(path, missing); versions.increment(missing))
    {
        if (const Profile older = loadProfile(versions->path() / "nick" / "devices.json"); !older.empty())
            saveProfile(path, older);
    }
    return path;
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

    try
    {
        fs::create_directories(fs::absolute(path).parent_path());
        AtomicFile file(path);
        file.file().append(serialise(merged));
        file.commit();
    }
    catch (const std::runtime_error&)
    {
        CV_LOG_WARNING(nullptr, "cv::nick cannot write " << path << ", so the next run will measure the devices again");
    }
}

} // namespace cv::nick
