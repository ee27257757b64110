// SPDX-License-Identifier: Apache-2.0
#include "batch/worker.hpp"

#include <cmath>

#include "base/system/process.hpp"
#include "base/system/signals.hpp"
#include "batch/errors.hpp"
#include "batch/protocol.hpp"

namespace cv::nick::batch {
namespace {

enum class Call
{
    SET_UP,
    ALWAYS_USES_CPU,
    SURVEY,
    COUNT_PARTS,
    PROCESS
};

/// After DONE comes the call's result; after the others, a message.
enum class Answer
{
    DONE,
    FAILED,
    USAGE_ERROR
};

template <class... Values>
void sendValues(const Channel& channel, Values... values)
{
    transferAll([&](void* bytes, size_t count) { channel.send(static_cast<char*>(bytes), count); }, values...);
}

template <class Value>
Value receive(const Channel& channel)
{
    Value value{};
    transfer([&](void* bytes, size_t count) { channel.receive(static_cast<char*>(bytes), count); }, value);
    return value;
}

class Worker final : public Processor
{
public:
    Worker(PageSettings settings, double timeLimit) : settings_(std::move(settings)), timeLimit_(timeLimit) {}

    bool alwaysUsesCpu(int workload) override
    {
        start();
        return call<bool>(Call::ALWAYS_USES_CPU, 0, workload);
    }

    FileSurvey survey(const std::string& path) override
    {
        start();
        return call<FileSurvey>(Call::SURVEY, timeLimit_, path);
    }

    int countParts(const PageTask& task) override
    {
        start();
        return call<int>(Call::COUNT_PARTS, timeLimit_, task);
    }

    PageResult process(const PageTask& task) override
    {
        start();
        return call<PageResult>(Call::PROCESS, timeLimit_, task);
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
        call<bool>(Call::SET_UP, 0, settings_);
    }

    template <class Result, class... Arguments>
    Result call(Call kind, double timeLimit, const Arguments&... arguments)
    {
        Answer answer{};
        std::string message;
        try
        {
            sendValues(channel_, kind, arguments...);
            awaitAnswer(timeLimit);
            answer = receive<Answer>(channel_);
            if (answer == Answer::DONE)
                return receive<Result>(channel_);
            message = receive<std::string>(channel_);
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
        if (answer == Answer::USAGE_ERROR)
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

void serve(const Channel& parent, Call call, std::unique_ptr<Processor>& processor)
{
    try
    {
        if (call == Call::SET_UP)
        {
            processor = makeProcessor(receive<PageSettings>(parent));
            sendValues(parent, Answer::DONE, true);
        }
        else if (call == Call::ALWAYS_USES_CPU)
            sendValues(parent, Answer::DONE, processor->alwaysUsesCpu(receive<int>(parent)));
        else if (call == Call::SURVEY)
            sendValues(parent, Answer::DONE, processor->survey(receive<std::string>(parent)));
        else if (call == Call::COUNT_PARTS)
            sendValues(parent, Answer::DONE, processor->countParts(receive<PageTask>(parent)));
        else
            sendValues(parent, Answer::DONE, processor->process(receive<PageTask>(parent)));
    }
    catch (const std::exception& error)
    {
        sendValues(parent, dynamic_cast<const UsageError*>(&error) != nullptr ? Answer::USAGE_ERROR : Answer::FAILED,
                   describe(error));
    }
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
            serve(parent, receive<Call>(parent), processor);
    }
    catch (const Channel::Closed&)
    {
        return EXIT_SUCCESS;
    }
}

} // namespace cv::nick::batch
