// SPDX-License-Identifier: Apache-2.0
// A job from the opening of its inputs to its outcomes. The scheduler says when each step runs, and on which thread.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "batch/device_choice.hpp"
#include "batch/outcome.hpp"
#include "batch/outputs.hpp"

namespace cv::nick::batch {

/// Every function is called under the scheduler's lock. Those that take it let go of it while they work.
class OpenJob
{
public:
    using Lock = std::unique_lock<std::mutex>;

    /// It notifies `changed` when it has become ready in the middle of a step.
    OpenJob(const Settings& settings, const Agenda& agenda, size_t index, std::condition_variable& changed);

    void open(Records& records, Processor& processor, Lock& lock);

    /// Whether doNextPage() may be called now.
    bool isReady() const;
    /// `pageDone` gets the share of the job that the page is.
    void doNextPage(Processor& processor, DeviceChoice& devices, Lock& lock,
                    const std::function<void(size_t job, double share)>& pageDone);

    size_t pagesLeft() const { return isAbandoned_ ? 0 : pages_.size() - handedOut_; }
    bool isBusy() const { return busy_ > 0; }
    bool isOver() const { return busy_ == 0 && pagesLeft() == 0; }
    /// One for each of its inputs.
    std::vector<Outcome> close(Lock& lock);

private:
    /// In the place of a page's index.
    static constexpr int WHOLE_FILE = -1;

    struct OpenInput
    {
        Outcome outcome;
        std::string path;
        std::optional<SharedTemporaryFile> copy; ///< of a pipe, since readers seek
        std::map<int, std::string> failures;     ///< by page
        std::map<int, std::vector<std::string>> warnings;
        double confidenceSum = 0, letters = 0;
        bool wasRead = false; ///< by OCR
    };

    bool attempt(OpenInput& input, int page, Lock& lock, const std::function<void()>& step);
    bool attemptToWrite(OpenInput& input, int page, Lock& lock, const std::function<std::vector<std::string>()>& step);
    void openInput(size_t index, Processor& processor, Lock& lock);
    bool countsParts() const;

    void tally(const PagePlace& place, const PageResult& result);
    void writeInOrder(int number, std::vector<PageResult> results, Lock& lock);
    std::string errorOf(const OpenInput& input) const;
    bool finish(Lock& lock);

    const Settings& settings_;
    const Agenda& agenda_;
    size_t index_;
    std::condition_variable& changed_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::deque<OpenInput> inputs_;
    std::unique_ptr<Outputs> outputs_;
    std::vector<PagePlace> places_; ///< of all its pages
    std::vector<int> pages_, lost_; ///< the numbers of those that are to be done, and of those that have failed
    size_t handedOut_ = 0, written_ = 0;
    int busy_ = 0;
    bool isAbandoned_ = false;
    std::map<int, std::vector<PageResult>> waiting_; ///< the parts of each page; none if it is lost
};

} // namespace cv::nick::batch
