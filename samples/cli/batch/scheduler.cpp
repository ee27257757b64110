// SPDX-License-Identifier: Apache-2.0
// Each thread drives one worker and writes what that returns, so one page's decoding or writing overlaps the others'
// work. Pages of inputs that are open go before new inputs, which keeps as few open as there are workers.
#include "batch/scheduler.hpp"

#include <list>
#include <thread>

#include "batch/open_job.hpp"
#include "batch/worker.hpp"
#include "system/signals.hpp"

namespace cv::nick::batch {
namespace {

using Lock = OpenJob::Lock;

class Scheduler
{
public:
    Scheduler(const Settings& settings, const Agenda& agenda, const BatchEvents& events)
        : settings_(settings), agenda_(agenda), events_(events),
          records_(agenda.toFile ? fs::u8path(settings.output).parent_path() : fs::u8path(settings.output),
                   agenda.toFile, agenda.inputPaths()),
          devices_(settings.page, settings.jobs)
    {}

    void run()
    {
        // Alone, a file has no batch to protect, and its first page need not wait for a process to start.
        const bool inProcess = agenda_.inputCount() == 1 && settings_.timeLimit == 0;
        std::vector<std::thread> threads;
        for (int i = 1; i < settings_.jobs; i++)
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
        records_.tidy();
        if (fatal_)
            std::rethrow_exception(fatal_);
    }

private:
    void work(bool inProcess)
    {
        const bool opensInputs = inProcess || agenda_.inputCount() > 1 || settings_.timeLimit != 0;
        try
        {
            const auto processor =
                inProcess ? makeProcessor(settings_.page) : makeWorker(settings_.page, settings_.timeLimit);
            for (Lock lock(mutex_);
                 !stopped_ && !isInterrupted() && (nextJob_ < agenda_.jobs.size() || !open_.empty());)
            {
                auto job = std::find_if(open_.begin(), open_.end(), [](const OpenJob& one) { return one.isReady(); });
                if (const double pages = pagesLeft(); devices_.isDue(pages))
                {
                    // The last thread to get here chooses, while the others wait.
                    if (std::any_of(open_.begin(), open_.end(), [](const OpenJob& one) { return one.isBusy(); }))
                        changed_.wait(lock);
                    else
                    {
                        devices_.choose(pages, events_.say);
                        changed_.notify_all();
                    }
                    continue;
                }
                if (job != open_.end())
                    job->doNextPage(*processor, devices_, lock, events_.pageDone);
                else if (opensInputs && nextJob_ < agenda_.jobs.size())
                {
                    job = open_.emplace(open_.end(), settings_, agenda_, nextJob_++, changed_);
                    job->open(records_, *processor, lock);
                    pagesOpened_ += job->pagesLeft();
                }
                else
                {
                    changed_.wait(lock);
                    continue;
                }
                if (job->isOver())
                {
                    for (const Outcome& outcome : job->close(lock))
                        events_.inputDone(outcome);
                    open_.erase(job);
                }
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

    /// Those that are not open yet are taken to be like those that were.
    double pagesLeft() const
    {
        size_t known = 0;
        for (const OpenJob& job : open_)
            known += job.pagesLeft();
        return static_cast<double>(known) + static_cast<double>((agenda_.jobs.size() - nextJob_) * pagesOpened_) /
                                                static_cast<double>(std::max<size_t>(nextJob_, 1));
    }

    void stop(const std::exception_ptr& cause)
    {
        const Lock lock(mutex_);
        stopped_ = true;
        fatal_ = fatal_ ? fatal_ : cause;
        changed_.notify_all();
    }

    const Settings& settings_;
    const Agenda& agenda_;
    const BatchEvents& events_;
    Records records_;
    DeviceChoice devices_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::list<OpenJob> open_;
    size_t nextJob_ = 0;
    size_t pagesOpened_ = 0;
    bool stopped_ = false;
    std::exception_ptr fatal_;
};

} // namespace

void runBatch(const Settings& settings, const Agenda& agenda, const BatchEvents& events)
{
    Scheduler(settings, agenda, events).run();
}

} // namespace cv::nick::batch
