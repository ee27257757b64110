// SPDX-License-Identifier: Apache-2.0
#include "batch/worker.hpp"

#include <cmath>

#include "batch/errors.hpp"
#include "batch/protocol.hpp"
#include "support/system/process.hpp"
#include "system/signals.hpp"

namespace cv::nick::batch {
namespace {

enum class Call
{
    SET_UP,
    DEVICE_TIMES,
    INSPECT,
    COUNT_PARTS,
    COMPARE,
    PROCESS
};

class Worker final : public Processor
{
public:
    Worker(PageSettings settings, double timeLimit) : settings_(std::move(settings)), timeLimit_(timeLimit) {}

    std::vector<DeviceTime> deviceTimes(bool measures) override
    {
        start();
        return call(Call::DEVICE_TIMES, 0, measures).fields.at("result");
    }

    FileFacts inspect(const std::string& path) override
    {
        start();
        return call(Call::INSPECT, timeLimit_, path).fields.at("result");
    }

    int countParts(const PageTask& task) override
    {
        start();
        return call(Call::COUNT_PARTS, timeLimit_, task).fields.at("result");
    }

    PageResult process(const PageTask& task) override
    {
        start();
        const Message answer = call(Call::PROCESS, timeLimit_, task);
        auto result = answer.fields.at("result").get<PageResult>();
        result.image = answer.image;
        return result;
    }

    Comparison compare(const PageTask& page, const PageTask& reference) override
    {
        start();
        return call(Call::COMPARE, 2 * timeLimit_, {page, reference}).fields.at("result");
    }

private:
    void start()
    {
        if (process_)
            return;
        {
            File theirs;
            std::tie(channel_, theirs) = Channel::open();
            process_ = std::make_unique<Process>(ownProgram(), std::vector<std::string>{"nick", WORKER_ARGUMENT},
                                                 Process::Streams{&theirs}, true);
        }
        call(Call::SET_UP, 0, settings_);
    }

    Message call(Call kind, double timeLimit, const nlohmann::json& argument)
    {
        Message answer;
        try
        {
            sendMessage(channel_, {{{"call", kind}, {"argument", argument}}, {}});
            awaitAnswer(timeLimit);
            answer = receiveMessage(channel_);
        }
        catch (const Channel::Closed&)
        {
            throw std::runtime_error("its worker crashed: " + std::exchange(process_, nullptr)->wait());
        }
        catch (...)
        {
            process_.reset(); // its answer is unread
            throw;
        }
        if (!answer.fields.contains("error"))
            return answer;
        const auto message = answer.fields.at("error").get<std::string>();
        if (answer.fields.at("isUsageError").get<bool>())
            throw UsageError(message);
        if (kind == Call::SET_UP)
            throw SetupError(message);
        throw std::runtime_error(message);
    }

    void awaitAnswer(double timeLimit) const
    {
        // Counting the waits, and not the clock, leaves out the time for which the program was suspended.
        constexpr double LOOK_FOR_SIGNALS = 0.05; // seconds
        double left = timeLimit == 0 ? HUGE_VAL : timeLimit;
        while (!channel_.awaitBytes(std::min(left, LOOK_FOR_SIGNALS)))
        {
            if (isInterrupted())
                throw Interrupted();
            left -= LOOK_FOR_SIGNALS;
            if (left <= 0)
                throw std::runtime_error(format("it took longer than the time limit of %g s", timeLimit));
        }
    }

    PageSettings settings_;
    double timeLimit_;
    Channel channel_;
    std::unique_ptr<Process> process_;
};

Message answerTo(const Message& request, std::unique_ptr<Processor>& processor)
{
    const nlohmann::json& argument = request.fields.at("argument");
    Message answer;
    try
    {
        switch (request.fields.at("call").get<Call>())
        {
        case Call::SET_UP:
            processor = makeProcessor(argument);
            break;
        case Call::DEVICE_TIMES:
            answer.fields["result"] = processor->deviceTimes(argument);
            break;
        case Call::INSPECT:
            answer.fields["result"] = processor->inspect(argument);
            break;
        case Call::COUNT_PARTS:
            answer.fields["result"] = processor->countParts(argument);
            break;
        case Call::COMPARE:
            answer.fields["result"] = processor->compare(argument.at(0), argument.at(1));
            break;
        case Call::PROCESS:
            const PageResult result = processor->process(argument);
            answer.fields["result"] = result;
            answer.image = result.image;
        }
    }
    catch (const std::exception& error)
    {
        answer.fields = {{"error", describe(error)},
                         {"isUsageError", dynamic_cast<const UsageError*>(&error) != nullptr}};
    }
    return answer;
}

} // namespace

std::unique_ptr<Processor> makeWorker(const PageSettings& settings, double timeLimit)
{
    return std::make_unique<Worker>(settings, timeLimit);
}

int serveAsWorker()
{
    dependOnParent("nick");
    const Channel parent(File::standardInput());
    try
    {
        for (std::unique_ptr<Processor> processor;;)
            sendMessage(parent, answerTo(receiveMessage(parent), processor));
    }
    catch (const Channel::Closed&)
    {
        return EXIT_SUCCESS;
    }
}

} // namespace cv::nick::batch
