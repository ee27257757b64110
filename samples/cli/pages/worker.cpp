// SPDX-License-Identifier: Apache-2.0
#include "pages/worker.hpp"

#include <array>
#include <cmath>
#include <csignal>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "errors.hpp"
#include "pages/protocol.hpp"
#include "system/files.hpp"
#include "system/process.hpp"
#include "system/signals.hpp"

namespace cli {
namespace {

enum class Call
{
    SET_UP,
    ALWAYS_USES_CPU,
    COUNT_PAGES,
    PROCESS
};

/// After DONE comes the call's result; after the others, a message.
enum class Answer
{
    DONE,
    FAILED,
    USAGE_ERROR
};

struct Disconnected
{
};

template <class Step>
Mover moverOf(Step step)
{
    return [=](void* bytes, size_t count) {
        for (size_t done = 0; done < count;)
        {
            const ssize_t moved = step(static_cast<char*>(bytes) + done, count - done);
            if (moved == 0 || (moved < 0 && errno != EINTR))
                throw Disconnected();
            done += std::max<ssize_t>(moved, 0);
        }
    };
}

template <class... Values>
void sendValues(int socket, Values... values)
{
    transferAll(moverOf([=](char* bytes, size_t count) { return send(socket, bytes, count, MSG_NOSIGNAL); }),
                values...);
}

template <class Value>
Value receive(int socket)
{
    Value value{};
    transfer(moverOf([=](char* bytes, size_t count) { return recv(socket, bytes, count, MSG_WAITALL); }), value);
    return value;
}

class Worker final : public Processor
{
public:
    Worker(PageSettings settings, double timeLimit) : settings_(std::move(settings)), timeLimit_(timeLimit) {}

    bool alwaysUsesCpu() override
    {
        start();
        return call<bool>(Call::ALWAYS_USES_CPU, 0);
    }

    int countPages(const std::string& path) override
    {
        start();
        return call<int>(Call::COUNT_PAGES, timeLimit_, path);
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
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            throwSystemError("cannot start a worker");
        socket_ = Descriptor(ends[0]);
        {
            const Descriptor theirs(ends[1]);
            // By this name it is the same executable, even if the installed one has been replaced since.
            const char* self = fs::exists("/proc/self/exe") ? "/proc/self/exe" : program_invocation_name;
            process_ = std::make_unique<Process>(self, std::vector<std::string>{"nick", WORKER_ARGUMENT},
                                                 std::map<int, int>{{STDIN_FILENO, theirs.get()}}, true);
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
            sendValues(socket_.get(), kind, arguments...);
            awaitAnswer(timeLimit);
            answer = receive<Answer>(socket_.get());
            if (answer == Answer::DONE)
                return receive<Result>(socket_.get());
            message = receive<std::string>(socket_.get());
        }
        catch (const Disconnected&)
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
        pollfd waiting{socket_.get(), POLLIN, 0};
        double left = timeLimit == 0 ? HUGE_VAL : timeLimit;
        while (poll(&waiting, 1, static_cast<int>(1000 * std::min(left, LOOK_FOR_SIGNALS))) <= 0)
        {
            if (isInterrupted())
                throw Interrupted();
            left -= LOOK_FOR_SIGNALS;
            if (left <= 0)
                throw std::runtime_error(cv::format("it took longer than the time limit of %g s", timeLimit));
        }
    }

    PageSettings settings_;
    double timeLimit_;
    Descriptor socket_;
    std::unique_ptr<Process> process_;
};

void serve(Call call, std::unique_ptr<Processor>& processor)
{
    constexpr int SOCKET = STDIN_FILENO;
    try
    {
        if (call == Call::SET_UP)
        {
            processor = makeProcessor(receive<PageSettings>(SOCKET));
            sendValues(SOCKET, Answer::DONE, true);
        }
        else if (call == Call::ALWAYS_USES_CPU)
            sendValues(SOCKET, Answer::DONE, processor->alwaysUsesCpu());
        else if (call == Call::COUNT_PAGES)
            sendValues(SOCKET, Answer::DONE, processor->countPages(receive<std::string>(SOCKET)));
        else
            sendValues(SOCKET, Answer::DONE, processor->process(receive<PageTask>(SOCKET)));
    }
    catch (const std::exception& error)
    {
        sendValues(SOCKET, dynamic_cast<const UsageError*>(&error) != nullptr ? Answer::USAGE_ERROR : Answer::FAILED,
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
    // A scheduler signals every process of a job. The parent alone decides what that means, and the worker ends with
    // it.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "nick");
    try
    {
        for (std::unique_ptr<Processor> processor;;)
            serve(receive<Call>(STDIN_FILENO), processor);
    }
    catch (const Disconnected&)
    {
        return ALL_DONE;
    }
}

} // namespace cli
