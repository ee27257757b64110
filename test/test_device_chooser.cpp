// SPDX-License-Identifier: Apache-2.0
#include <filesystem>
#include <fstream>
#include <future>
#include <regex>

#include "test_precomp.hpp"

namespace opencv_test {
namespace {

std::string readText(const std::string& path)
{
    std::ostringstream text;
    text << std::ifstream(std::filesystem::u8path(path)).rdbuf();
    return text.str();
}

/// A profile that the chooser wrote for this machine. It is measured once, because that takes seconds.
const std::string& measuredProfile()
{
    static const std::string text = [] {
        const ScratchFolder folder;
        nick::DeviceChooser::create("auto", folder / "new/devices.json")->choose({100, 100});
        return readText(folder / "new/devices.json");
    }();
    return text;
}

/// The measured profile with other times: the CPU costs 1 ns a pixel, and OpenCL devices 1 ms and 0.5 ns a pixel.
std::string profileWithFastDevices()
{
    const FileStorage measured(measuredProfile(), FileStorage::READ | FileStorage::MEMORY);
    std::string entries;
    for (const FileNode& entry : measured["devices"])
    {
        const std::string key = entry["device"].string();
        const bool isCpu = key.find("; 0 work-items") != std::string::npos;
        entries +=
            format(R"(%s{"device": "%s", "secondsPerCall": %s, "secondsPerPixel": %s})", entries.empty() ? "" : ",",
                   key.c_str(), isCpu ? "0.0" : "1.0e-3", isCpu ? "1.0e-9" : "0.5e-9");
    }
    return R"({"version": 1, "devices": [)" + entries + "]}";
}

class Profiled
{
public:
    explicit Profiled(const std::string& text) { std::ofstream(std::filesystem::u8path(path())) << text; }
    std::string path() const { return folder_ / "devices.json"; }
    Ptr<nick::DeviceChooser> chooser(const char* device = "auto") const
    {
        return nick::DeviceChooser::create(device, path());
    }

private:
    ScratchFolder folder_;
};

void thresholdByDefault(InputArray src, OutputArray dst)
{
    nick::nickThreshold(src, dst);
}

TEST(DeviceChooser, ListsTheCpuFirstAndMeasuresNothing)
{
    const ScratchFolder folder;
    const std::vector<nick::DeviceInfo> devices = nick::DeviceChooser::create("auto", folder / "p.json")->devices();
    ASSERT_FALSE(devices.empty());
    EXPECT_EQ(getNumThreads(), devices.front().computeUnits);
    for (size_t i = 0; i < devices.size(); i++)
    {
        EXPECT_EQ(static_cast<int>(i) - 1, devices[i].index);
        EXPECT_EQ(i > 0, devices[i].maxWorkGroupSize > 0 && devices[i].maxMemAllocSize > 0);
        EXPECT_EQ(0, devices[i].secondsPerPixel);
    }
    EXPECT_FALSE(std::filesystem::exists(std::filesystem::u8path(folder / "p.json")));
}

TEST(DeviceChooser, BadDevicesAreNamed)
{
    Mat page(1, 1, CV_8UC1);
    EXPECT_TRUE(throwsWith([&] { nick::DeviceChooser::create("cpu")->run(page, page, {}); }, {"operation is empty"}));
    for (const char* device : {"gpu", "", "-1", "99", "0x"})
        EXPECT_TRUE(throwsWith([&] { nick::DeviceChooser::create(device); }, {"device is '", device, "auto"}));
    EXPECT_TRUE(throwsWith([] { nick::DeviceChooser::createFor(4); }, {"workload is 4", "WORKLOAD_OCR"}));
    const ScopedVariable variable("OPENCV_NICK_DEVICE", "best");
    EXPECT_TRUE(throwsWith([] { nick::DeviceChooser::create(); }, {"OPENCV_NICK_DEVICE", "'best'"}));
}

TEST(OCL_DeviceChooser, MeasuresOnceAndReusesTheProfile)
{
    requireOpenCL();
    const Profiled profile(measuredProfile());
    for (const nick::DeviceInfo& device : profile.chooser()->devices())
    {
        EXPECT_EQ("", device.problem);
        EXPECT_GT(device.secondsPerPixel, 0);
        EXPECT_GE(device.secondsPerCall, 0);
    }
    profile.chooser()->choose({100, 100});
    EXPECT_EQ(measuredProfile(), readText(profile.path()));
}

TEST(OCL_DeviceChooser, SendsEachImageToThePredictedFastest)
{
    requireOpenCL();
    const Profiled profile(profileWithFastDevices());
    const auto chooser = profile.chooser();
    EXPECT_EQ(nick::DEVICE_CPU, chooser->choose({1000, 1990}));
    EXPECT_EQ(0, chooser->choose({1000, 2010}));
    for (const int rows : {100, 2010})
    {
        const Mat page = drawPage({1000, rows});
        const Mat expected = onCpu({page, 51, -0.15, THRESH_BINARY});
        Mat result;
        chooser->run(page, result, thresholdByDefault);
        EXPECT_EQ(rows == 2010, static_cast<bool>(kernelRan()));
        EXPECT_TRUE(sameBytes(expected, result));
    }
}

TEST(OCL_DeviceChooser, EachWorkloadHasItsOwnTimes)
{
    requireOpenCL();
    const Profiled profile(profileWithFastDevices());
    const auto sauvola = [&] { return nick::DeviceChooser::createFor(nick::METHOD_SAUVOLA, "auto", profile.path()); };
    EXPECT_EQ(0, sauvola()->devices().front().secondsPerPixel);
    sauvola()->choose({100, 100});
    for (const nick::DeviceInfo& device : sauvola()->devices())
        EXPECT_GT(device.secondsPerPixel, 0) << device.problem;
    EXPECT_EQ(1e-9, profile.chooser()->devices().front().secondsPerPixel);

    // The same times, with the devices slow at binarize.
    const std::string entries = std::regex_replace(profileWithFastDevices(), std::regex(R"(.*\[|\].*)"), "");
    const std::string slow = std::regex_replace(std::regex_replace(entries, std::regex("0.5e-9"), "2.0e-9"),
                                                std::regex("; nick"), "; binarize");
    const Profiled both(R"({"version": 1, "devices": [)" + entries + "," + slow + "]}");
    const std::string before = readText(both.path());
    EXPECT_EQ(0, both.chooser()->choose({5000, 5000}));
    EXPECT_EQ(nick::DEVICE_CPU,
              nick::DeviceChooser::createFor(nick::WORKLOAD_BINARIZE, "auto", both.path())->choose({5000, 5000}));
    EXPECT_EQ(before, readText(both.path()));
}

TEST(OCL_DeviceChooser, AnotherThreadCountMeasuresNothing)
{
    requireOpenCL();
    const Profiled profile(measuredProfile());
    const ScopedThreads threads(getNumThreads() + 1);
    profile.chooser()->choose({100, 100});
    EXPECT_EQ(measuredProfile(), readText(profile.path()));
}

TEST(OCL_DeviceChooser, ReleasedProfileStillLoads)
{
    requireOpenCL();
    std::string entries;
    for (const nick::DeviceInfo& device : Profiled("").chooser()->devices())
    {
        const bool isCpu = device.index == nick::DEVICE_CPU;
        entries += format(
            R"(%s{"device": "%s; %s; %d units; %zu work-items; OpenCV %s", "secondsPerCall": 0., "secondsPerPixel": %s})",
            isCpu ? "" : ",", device.name.c_str(), device.driver.c_str(), isCpu ? 37 : device.computeUnits,
            device.maxWorkGroupSize, getVersionString().c_str(), isCpu ? "3.0e-9" : "1.0e-9");
    }
    const std::string text = R"({"version": 1, "devices": [)" + entries + "]}";
    const Profiled profile(text);
    EXPECT_EQ(3e-9, profile.chooser()->devices().front().secondsPerPixel);
    EXPECT_EQ(0, profile.chooser()->choose({100, 100}));
    EXPECT_EQ(text, readText(profile.path()));
}

#ifdef __linux__
TEST(OCL_DeviceChooser, ProfileInOpenCVsOwnCacheMovesToOurs)
{
    requireOpenCL();
    const std::filesystem::path cache = tempfile(), older = cache / "opencv" / "4.6.0" / "nick";
    std::filesystem::create_directories(older);
    std::ofstream(older / "devices.json") << profileWithFastDevices();
    const double stored = Profiled(profileWithFastDevices()).chooser()->devices().back().secondsPerPixel;
    const ScopedVariable variable("XDG_CACHE_HOME", cache.c_str());
    EXPECT_EQ(stored, nick::DeviceChooser::create()->devices().back().secondsPerPixel);
    std::filesystem::remove_all(older);
    EXPECT_EQ(stored, nick::DeviceChooser::create()->devices().back().secondsPerPixel);
    std::filesystem::remove_all(cache);
}
#endif

TEST(OCL_DeviceChooser, EnvironmentOverridesAutoButNotANamedDevice)
{
    requireOpenCL();
    const Profiled profile("");
    const ScopedVariable variable("OPENCV_NICK_DEVICE", "0");
    EXPECT_EQ(0, profile.chooser()->choose({1, 1}));
    EXPECT_EQ(nick::DEVICE_CPU, profile.chooser("cpu")->choose({1, 1}));
    EXPECT_EQ("", readText(profile.path())) << "nothing needed measuring";
}

TEST(OCL_DeviceChooser, DamagedOrStaleProfilesAreNotTrusted)
{
    requireOpenCL();
    const std::string good = profileWithFastDevices();
    const auto edited = [&](const char* from, const char* to) {
        return std::regex_replace(good, std::regex(from), to);
    };
    std::vector<std::string> texts{"not json",
                                   "[]",
                                   "{}",
                                   "{\"devices\": " + std::string(100000, '['),
                                   edited("\"version\": 1", "\"version\": 2"),
                                   edited("units", "other units"),
                                   edited("0.5e-9", "-1.0"),
                                   edited("0.5e-9", "\"fast\""),
                                   edited("\\[.*\\]", "[1, 2]"),
                                   edited("\\[.*\\]", "3")};
    for (size_t length = 0; length + 2 < good.size(); length += 7)
        texts.push_back(good.substr(0, length));
    for (const std::string& text : texts)
        EXPECT_EQ(0, Profiled(text).chooser()->devices().back().secondsPerPixel) << text;

    const Profiled otherDriver(edited("units", "other units"));
    otherDriver.chooser()->choose({100, 100});
    EXPECT_GT(otherDriver.chooser()->devices().back().secondsPerPixel, 0);
    EXPECT_NE(std::string::npos, readText(otherDriver.path()).find("other units"))
        << "other machines may share the file";
}

TEST(OCL_DeviceChooser, UnwritableProfileIsNoFailure)
{
    requireOpenCL();
    const Profiled file("");
    const auto chooser = nick::DeviceChooser::create("auto", file.path() + "/devices.json");
    EXPECT_NO_THROW(chooser->choose({100, 100}));
    EXPECT_GT(chooser->devices().back().secondsPerPixel, 0);
}

TEST(OCL_DeviceChooser, LeavesTheThreadAsItFoundIt)
{
    requireOpenCL();
    const auto chooser = nick::DeviceChooser::create("0");
    const Mat page = drawPage({200, 100});
    const auto useAndCheck = [&] {
        const bool wasOn = ocl::useOpenCL();
        const void* queue = ocl::OpenCLExecutionContext::getCurrent().getQueue().ptr();
        Mat result;
        chooser->run(page, result, thresholdByDefault);
        EXPECT_TRUE(kernelRan());
        EXPECT_THROW(chooser->run(Mat(), result, thresholdByDefault), Exception);
        EXPECT_EQ(wasOn, ocl::useOpenCL());
        EXPECT_EQ(queue, ocl::OpenCLExecutionContext::getCurrent().getQueue().ptr());
    };
    auto other = std::async(std::launch::async, useAndCheck);
    useAndCheck();
    other.get();
    const ScopedBaseline withoutOpenCL;
    useAndCheck();
}

} // namespace
} // namespace opencv_test
