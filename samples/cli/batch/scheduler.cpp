// SPDX-License-Identifier: Apache-2.0
// Each thread drives one worker and writes what that returns, so one page's decoding or writing overlaps the others'
// work. Pages of inputs that are open go before new inputs, which keeps as few open as there are workers.
#include "batch/scheduler.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <thread>

#include <fcntl.h>
#include <unistd.h>

#include "batch/outputs.hpp"
#include "errors.hpp"
#include "pages/worker.hpp"
#include "system/signals.hpp"

namespace cli {
namespace {

using Clock = std::chrono::steady_clock;
using Lock = std::unique_lock<std::mutex>;

// How far, in pages for each worker, a document may run ahead of its slowest page. The results wait in memory.
constexpr size_t LEAD = 2;

struct OpenInput
{
    Outcome outcome;
    Clock::time_point start = Clock::now();
    std::string path;
    std::optional<TemporaryFile> copy; ///< of a pipe, since readers seek
    std::unique_ptr<Outputs> outputs;
    std::vector<int> pages; ///< to be done
    size_t handedOut = 0, written = 0;
    int busy = 0;
    std::map<int, PageResult> waiting;
    std::map<int, std::string> failures; ///< by page; -1 for the whole file
    double confidenceSum = 0, letters = 0;

    /// A document that lacks a page is of no use, but the other numbered files are.
    bool hasPagesLeft() const { return handedOut < pages.size() && (failures.empty() || outputs->areNumbered()); }
};

class Scheduler
{
public:
    Scheduler(const Options& options, const Plan& plan, const BatchEvents& events)
        : options_(options), plan_(plan), events_(events)
    {}

    void run()
    {
        // Alone, a file has no batch to protect, and its first page need not wait for a process to start.
        const bool inProcess = plan_.jobs.size() == 1 && options_.timeLimit == 0;
        std::vector<std::thread> threads;
        for (int i = 1; i < options_.jobs; i++)
        {
            try
            {
                threads.emplace_back([this] { work(false); });
            }
            catch (const std::system_error&)
            {
                break; // under a tight limit on memory or processes, fewer will do
            }
        }
        work(inProcess);
        for (std::thread& thread : threads)
            thread.join();
        if (fatal_)
            std::rethrow_exception(fatal_);
    }

private:
    void work(bool inProcess)
    {
        const bool opensInputs = inProcess || plan_.jobs.size() > 1 || options_.timeLimit != 0;
        try
        {
            const auto processor =
                inProcess ? makeProcessor(options_.page) : makeWorker(options_.page, options_.timeLimit);
            for (Lock lock(mutex_); !stopped_ && !isInterrupted() && (nextJob_ < plan_.jobs.size() || !open_.empty());)
            {
                auto input =
                    std::find_if(open_.begin(), open_.end(), [&](const OpenInput& one) { return isReady(one); });
                if (input != open_.end())
                    doPage(*input, *processor, lock);
                else if (opensInputs && nextJob_ < plan_.jobs.size())
                {
                    input = open_.emplace(open_.end());
                    openNext(*input, *processor, lock);
                }
                else
                {
                    changed_.wait(lock);
                    continue;
                }
                if (input->busy == 0 && !input->hasPagesLeft())
                    close(input, lock);
                changed_.notify_all();
            }
            stop(nullptr);
        }
        catch (const Interrupted&)
        {
            stop(nullptr);
        }
        catch (...)
        {
            stop(std::current_exception());
        }
    }

    void stop(const std::exception_ptr& cause)
    {
        const Lock lock(mutex_);
        stopped_ = true;
        fatal_ = fatal_ ? fatal_ : cause;
        changed_.notify_all();
    }

    bool isReady(const OpenInput& input) const
    {
        return input.hasPagesLeft() &&
               (input.outputs->areNumbered() || input.handedOut < input.written + LEAD * options_.jobs);
    }

    /// Runs `step` without the lock, and notes its failure as that of `page`.
    static bool attempt(OpenInput& input, int page, Lock& lock, const std::function<void()>& step)
    {
        std::optional<std::string> failure;
        input.busy++;
        lock.unlock();
        try
        {
            step();
        }
        catch (const SetupError&)
        {
            throw;
        }
        catch (const std::exception& error)
        {
            if (isInterrupted())
                throw Interrupted(); // the same Ctrl-C may have ended one of Poppler's programs
            failure = describe(error, input.path);
        }
        lock.lock();
        input.busy--;
        if (failure)
            input.failures.emplace(page, *failure);
        return !failure;
    }

    void openNext(OpenInput& input, Processor& processor, Lock& lock)
    {
        const size_t index = nextJob_++;
        const Job& job = plan_.jobs[index];
        Outcome& outcome = input.outcome;
        outcome.job = index;
        outcome.input = input.path = job.input.path.string();
        outcome.outputs = job.outputs;
        const bool opened = attempt(input, -1, lock, [&] {
            if (!job.input.problem.empty())
                throw std::runtime_error(job.input.problem);
            if (options_.resume && identify(job.input.path) &&
                std::all_of(job.outputs.begin(), job.outputs.end(), isPresent))
                return;
            if (const size_t later = index + options_.jobs; later < plan_.jobs.size())
                readAhead(plan_.jobs[later].input.path);
            copyIfPipe(input);
            outcome.pages = processor.countPages(input.path);
            input.outputs = std::make_unique<Outputs>(plan_, job, outcome.pages, options_.resume);
            outcome.outputs = input.outputs->paths();
        });
        if (opened && input.outputs)
            input.pages = input.outputs->missingPages();
    }

    static void copyIfPipe(OpenInput& input)
    {
        std::error_code missing;
        const bool isStandardInput = input.path == "-" || input.path == "/dev/stdin";
        if (!isStandardInput && !fs::is_fifo(input.path, missing))
            return;
        const Descriptor pipe = isStandardInput ? Descriptor() : Descriptor(input.path, O_RDONLY);
        const TemporaryFile& copy = input.copy.emplace();
        readInParts(isStandardInput ? STDIN_FILENO : pipe.get(), [&](std::string_view part) {
            if (isInterrupted())
                throw Interrupted();
            writeAll(copy.descriptor(), part, "a temporary file");
        });
        input.path = copy.path();
    }

    void doPage(OpenInput& input, Processor& processor, Lock& lock)
    {
        const int page = input.pages[input.handedOut++];
        // With fewer pages than cores, each page gets several.
        const size_t atOnce = std::min<size_t>(plan_.jobs.size() - 1 + input.pages.size(), options_.jobs);
        PageResult result;
        if (!attempt(input, page, lock, [&] {
                result = processor.process({input.path, page, static_cast<int>(options_.jobs / atOnce)});
                if (input.outputs->areNumbered())
                    input.outputs->addPage(page, result);
            }))
            return;
        input.outcome.devices.insert(result.device);
        for (const cv::nick::TextBox& word : result.text.words)
        {
            input.confidenceSum += word.confidence * static_cast<double>(word.text.size());
            input.letters += static_cast<double>(word.text.size());
        }
        for (const cv::nick::PageRegion& region : result.text.regions)
        {
            if (region.type == cv::nick::REGION_UNREAD)
                input.outcome.unread.emplace(page, region.box);
        }
        events_.pageDone(input.outcome.job, 1.0 / static_cast<double>(input.pages.size()));
        if (!input.outputs->areNumbered())
            writeInOrder(input, page, std::move(result), lock);
    }

    /// Only the thread that takes the next page out of `waiting` writes, so one does at a time.
    void writeInOrder(OpenInput& input, int page, PageResult result, Lock& lock)
    {
        input.waiting.emplace(page, std::move(result));
        while (const auto next = input.waiting.extract(static_cast<int>(input.written)))
        {
            if (!attempt(input, -1, lock, [&] { input.outputs->addPage(next.key(), next.mapped()); }))
                return;
            input.written++;
            changed_.notify_all();
        }
    }

    void close(std::list<OpenInput>::iterator input, Lock& lock)
    {
        Outcome& outcome = input->outcome;
        if (input->failures.empty() && !input->pages.empty())
            attempt(*input, -1, lock, [&] { outcome.printed = input->outputs->finish(); });
        outcome.status = !input->failures.empty() ? Status::FAILED
                         : input->pages.empty()   ? Status::PRESENT
                                                  : Status::DONE;
        if (outcome.status == Status::FAILED)
        {
            const auto& [page, cause] = *input->failures.begin();
            const size_t more = input->outputs && input->outputs->areNumbered() ? input->failures.size() - 1 : 0;
            outcome.error = (page >= 0 && outcome.pages > 1 ? cv::format("page %d: ", page + 1) : "") + cause +
                            (more > 0 ? cv::format(" (and %zu more pages failed)", more) : "");
        }
        if (outcome.status == Status::DONE && options_.page.command == Command::OCR)
            outcome.confidence = input->confidenceSum / std::max(input->letters, 1.0);
        outcome.seconds = std::chrono::duration<double>(Clock::now() - input->start).count();
        events_.inputDone(outcome);
        open_.erase(input);
    }

    const Options& options_;
    const Plan& plan_;
    const BatchEvents& events_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::list<OpenInput> open_;
    size_t nextJob_ = 0;
    bool stopped_ = false;
    std::exception_ptr fatal_;
};

} // namespace

void runBatch(const Options& options, const Plan& plan, const BatchEvents& events)
{
    Scheduler(options, plan, events).run();
}

} // namespace cli
