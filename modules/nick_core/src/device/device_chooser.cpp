// SPDX-License-Identifier: Apache-2.0
#include <charconv>
#include <cstdlib>
#include <mutex>
#include <optional>

#include "device/benchmark.hpp"
#include "device/device_list.hpp"
#include "device/execution.hpp"
#include "device/workloads.hpp"
#include "opencv2/nick/threshold.hpp"
#include "support/images/checks.hpp"
#include "support/images/host.hpp"
#include "support/system/environment.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
namespace {

DeviceInfo describeCpu()
{
    DeviceInfo cpu;
    cpu.name = cpuName();
    cpu.driver = rowOperations().instructionSet;
    cpu.computeUnits = getNumThreads();
    return cpu;
}

void runOn(const ocl::OpenCLExecutionContext& context, const Mat& src, Mat& dst,
           const DeviceChooser::Operation& operation)
{
    const DeviceScope scope(context);
    UMat result;
    operation(src, result);
    // A download that fails halfway must leave the input whole, for the CPU.
    if (dst.datastart == src.datastart)
        download(result).copyTo(dst);
    else
        result.copyTo(dst);
}

class Chooser final : public DeviceChooser
{
public:
    Chooser(int workload, const String& device, const String& profile)
        : workload_(workload), profilePath_(profile.empty() ? defaultProfilePath() : fs::u8path(profile))
    {
        const char* variable = std::getenv("OPENCV_NICK_DEVICE");
        if (device == "auto" && variable != nullptr && *variable != '\0')
            forced_ = parseDevice("OPENCV_NICK_DEVICE", variable);
        else
            forced_ = parseDevice("device", device);
    }

    std::vector<DeviceInfo> devices() override
    {
        const std::lock_guard lock(mutex_);
        std::vector<DeviceInfo> list;
        for (const Candidate& candidate : candidates())
        {
            const TimeModel model = candidate.model.value_or(TimeModel());
            DeviceInfo& info = list.emplace_back(candidate.info);
            info.secondsPerCall = model.secondsPerCall;
            info.secondsPerPixel = model.secondsPerPixel;
            info.problem = model.problem;
        }
        return list;
    }

    void benchmark() override
    {
        const std::lock_guard lock(mutex_);
        for (Candidate& candidate : candidates())
            candidate.model.reset();
        measureUnknown();
    }

    int choose(Size size) override
    {
        if (forced_)
            return *forced_;
        const std::lock_guard lock(mutex_);
        if (candidates().size() == 1)
            return DEVICE_CPU;
        measureUnknown();
        const double pixels = static_cast<double>(size.width) * size.height;
        const auto secondsOf = [&](const Candidate& one) { return one.model.value_or(TimeModel()).predict(pixels); };
        const Candidate* best = &candidates().front();
        for (const Candidate& candidate : candidates())
        {
            if (candidate.model && candidate.model->problem.empty() && secondsOf(candidate) < secondsOf(*best))
                best = &candidate;
        }
        return best->info.index;
    }

    void run(const Mat& src, Mat& dst, const Operation& operation) override
    {
        if (!operation)
            rejectArgument("DeviceChooser::run", "operation", "empty", "a function");
        if (const int index = choose(src.size()); index == DEVICE_CPU || !runOnDevice(index, src, dst, operation))
            operation(src, dst);
    }

private:
    struct Candidate
    {
        DeviceInfo info;
        ocl::Device device;
        ocl::OpenCLExecutionContext context;
        std::optional<TimeModel> model;

        const ocl::OpenCLExecutionContext& open()
        {
            if (context.empty())
                context = openDevice(device);
            return context;
        }

        void run(int workload, const Mat& page, Mat& result)
        {
            const auto operation = [&](InputArray src, OutputArray dst) { runWorkload(workload, src, dst); };
            if (info.index == DEVICE_CPU)
            {
                operation(page, result);
                return;
            }
            runOn(open(), page, result, operation);
            if (lastExecution().launches == 0)
                throw std::runtime_error(lastExecution().fallbackReason);
        }
    };

    /// False if the device failed. The operation's own errors pass through.
    bool runOnDevice(int index, const Mat& src, Mat& dst, const Operation& operation)
    {
        ocl::OpenCLExecutionContext context;
        try
        {
            const std::lock_guard lock(mutex_);
            context = candidates().at(index + 1).open();
        }
        catch (const std::exception& failure)
        {
            warnOfFallback(describeFailure(failure));
            return false;
        }
        try
        {
            runOn(context, src, dst, operation);
            return true;
        }
        catch (const Exception& failure)
        {
            if (!isDeviceFailure(failure))
                throw;
            warnOfFallback(describeFailure(failure));
            return false;
        }
    }

    /// The CPU, and then the OpenCL devices. Listing them loads their drivers, so it waits until they are needed.
    std::vector<Candidate>& candidates()
    {
        if (candidates_.empty())
        {
            candidates_.push_back({describeCpu(), {}, {}, {}});
            for (const OpenCLDevice& found : listOpenCLDevices())
                candidates_.push_back({found.info, found.device, {}, {}});
            const Profile profile = loadProfile(profilePath_);
            for (Candidate& candidate : candidates_)
            {
                const auto stored = profile.find(profileKey(candidate.info, workloadName(workload_)));
                if (stored != profile.end())
                    candidate.model = stored->second;
            }
        }
        return candidates_;
    }

    void measureUnknown()
    {
        Profile measured;
        for (Candidate& candidate : candidates())
        {
            if (candidate.model)
                continue;
            candidate.model = benchmarkWorkload(
                workload_, [&](const Mat& page, Mat& result) { candidate.run(workload_, page, result); });
            measured[profileKey(candidate.info, workloadName(workload_))] = *candidate.model;
        }
        if (!measured.empty())
            saveProfile(profilePath_, measured);
    }

    /// Gives no index for "auto".
    std::optional<int> parseDevice(const char* argument, const std::string& text)
    {
        if (text == "auto")
            return std::nullopt;
        if (text == "cpu")
            return DEVICE_CPU;
        const int count = static_cast<int>(candidates().size()) - 1;
        int index = -1;
        const char* end = text.data() + text.size();
        if (std::from_chars(text.data(), end, index).ptr == end && index >= 0 && index < count)
            return index;
        rejectArgument("DeviceChooser::create", argument, "'" + text + "'",
                       count == 0 ? "auto or cpu: there is no OpenCL device"
                                  : format("auto, cpu, or an OpenCL device from 0 to %d", count - 1));
    }

    int workload_;
    fs::path profilePath_;
    std::optional<int> forced_;
    std::mutex mutex_;
    std::vector<Candidate> candidates_;
};

} // namespace

DeviceChooser::~DeviceChooser() = default;

Ptr<DeviceChooser> DeviceChooser::create(const String& device, const String& profile)
{
    return createFor(METHOD_NICK, device, profile);
}

Ptr<DeviceChooser> DeviceChooser::createFor(int workload, const String& device, const String& profile)
{
    if (workloadName(workload).empty())
        rejectArgument("DeviceChooser::createFor", "workload", std::to_string(workload),
                       "a ThresholdMethod, WORKLOAD_BINARIZE or WORKLOAD_OCR");
    return makePtr<Chooser>(workload, device, profile);
}

} // namespace cv::nick
