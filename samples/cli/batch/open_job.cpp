// SPDX-License-Identifier: Apache-2.0
#include "batch/open_job.hpp"

#include "batch/errors.hpp"
#include "system/services.hpp"
#include "system/signals.hpp"

namespace cv::nick::batch {
namespace {

void copyPipe(const Input& input, const SharedTemporaryFile& copy)
{
    const File pipe = input.isStandardInput() ? File::standardInput() : File(input.path, File::Mode::READ);
    pipe.readInParts([&](std::string_view part) {
        if (isInterrupted())
            throw Interrupted();
        copy.file().write(part);
    });
}

} // namespace

OpenJob::OpenJob(const Settings& settings, const Agenda& agenda, size_t index, std::condition_variable& changed)
    : settings_(settings), agenda_(agenda), index_(index), changed_(changed)
{
    for (const Input& given : agenda.jobs[index].inputs)
    {
        OpenInput& input = inputs_.emplace_back();
        input.outcome.job = index;
        input.outcome.input = input.path = given.path.u8string();
    }
}

/// Runs `step` without the lock, and notes its failure as that of `page`.
bool OpenJob::attempt(OpenInput& input, int page, Lock& lock, const std::function<void()>& step)
{
    std::optional<std::string> failure;
    busy_++;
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
            throw Interrupted(); // the same Ctrl-C may have ended Poppler's program
        failure = describe(error, input.path);
    }
    lock.lock();
    busy_--;
    if (failure)
        input.failures.insert_or_assign(page, *failure);
    return !failure;
}

/// A document that lacks a page is of no use, but the other numbered files are.
bool OpenJob::attemptToWrite(OpenInput& input, int page, Lock& lock,
                             const std::function<std::vector<std::string>()>& step)
{
    std::vector<std::string> warnings;
    const bool succeeded = attempt(input, page, lock, [&] { warnings = step(); });
    for (const std::string& warning : warnings)
        input.warnings[INT_MAX].push_back(warning);
    isAbandoned_ = isAbandoned_ || (!succeeded && page == WHOLE_FILE);
    return succeeded;
}

void OpenJob::open(Records& records, Processor& processor, Lock& lock)
{
    isAbandoned_ = !attempt(inputs_.front(), WHOLE_FILE, lock, [&] {
        outputs_ = std::make_unique<Outputs>(settings_, agenda_, agenda_.jobs[index_], records);
    });
    if (isAbandoned_ || outputs_->areAllThere())
        return;
    if (const size_t later = index_ + settings_.jobs; later < agenda_.jobs.size())
        readAhead(agenda_.jobs[later].inputs.front().path);
    for (size_t i = 0; i < inputs_.size(); i++)
        openInput(i, processor, lock);
    std::vector<int> pages;
    isAbandoned_ = isAbandoned_ || !attempt(inputs_.front(), WHOLE_FILE, lock,
                                            [&] { pages = outputs_->open(places_, inputs_.front().outcome.pages); });
    pages_ = pages;
}

void OpenJob::openInput(size_t index, Processor& processor, Lock& lock)
{
    const Input& given = agenda_.jobs[index_].inputs[index];
    OpenInput& input = inputs_[index];
    FileFacts facts;
    // In a salvaged join, a blank page stands for a file that cannot be opened.
    std::vector<int> pages{0};
    const bool isOpen = attempt(input, WHOLE_FILE, lock, [&] {
        if (!given.problem.empty())
            throw std::runtime_error(given.problem);
        if (std::error_code missing; given.isStandardInput() || fs::is_fifo(given.path, missing))
        {
            copyPipe(given, input.copy.emplace());
            input.path = input.copy->path().u8string();
        }
        const FileFacts found = processor.inspect(input.path);
        pages = settings_.pages.among(found.pages);
        facts = found;
    });
    input.outcome.pages = facts.pages;
    input.warnings[WHOLE_FILE] = facts.warnings;
    if (!facts.damage.empty())
        input.failures.emplace(WHOLE_FILE, facts.damage);
    isAbandoned_ = isAbandoned_ || (!isOpen && (!settings_.page.salvage || inputs_.size() == 1));
    for (const int page : pages)
    {
        // The files' numbers depend on which pictures give several pages. A page that fails here fails again in its
        // turn.
        int parts = 1;
        if (countsParts() && isOpen && !isAbandoned_ && !attempt(input, page, lock, [&] {
                parts = processor.countParts({input.path, page});
            }))
            input.failures.erase(page);
        for (int part = 0; part < parts; part++)
            places_.push_back({index, input.path, page, part});
    }
}

/// A document takes all parts of a page in one turn, so they need not be counted first.
bool OpenJob::countsParts() const
{
    return settings_.page.straightens && !agenda_.formats.front().holdsPages();
}

bool OpenJob::isReady() const
{
    // How far, in pages for each worker, a document may run ahead of its slowest page. The results wait in memory.
    constexpr size_t LEAD = 2;
    return pagesLeft() > 0 && (outputs_->areNumbered() || handedOut_ < written_ + LEAD * settings_.jobs);
}

void OpenJob::doNextPage(Processor& processor, DeviceChoice& devices, Lock& lock,
                         const std::function<void(size_t, double)>& pageDone)
{
    const int number = pages_[handedOut_++];
    const PagePlace& place = places_[number];
    OpenInput& input = inputs_[place.input];
    // With fewer pages than cores, each page gets several.
    const size_t atOnce = std::min<size_t>(agenda_.jobs.size() - 1 + pages_.size(), settings_.jobs);
    PageTask task{place.path, place.index, static_cast<int>(settings_.jobs / atOnce), place.part, devices.device()};
    std::vector<PageResult> results;
    const auto process = [&] {
        results.push_back(processor.process(task));
        while (!countsParts() && ++task.part < results.front().parts)
            results.push_back(processor.process(task));
    };
    const bool isDone = input.outcome.pages > 0 && attempt(input, place.index, lock, process);
    results.resize(isDone ? results.size() : 0);
    for (const PageResult& result : results)
    {
        tally(place, result);
        devices.notePage(result);
    }
    if (isDone)
        pageDone(index_, 1.0 / static_cast<double>(pages_.size()));
    else
        lost_.push_back(number);

    if (outputs_->areNumbered() && isDone)
        attemptToWrite(input, place.index, lock, [&] { return outputs_->addPage(number, place, results.front()); });
    else if (!outputs_->areNumbered() && (isDone || settings_.page.salvage))
        writeInOrder(number, std::move(results), lock);
    else
        isAbandoned_ = isAbandoned_ || !outputs_->areNumbered();
}

void OpenJob::tally(const PagePlace& place, const PageResult& result)
{
    OpenInput& input = inputs_[place.input];
    std::vector<std::string>& warnings = input.warnings[place.index];
    for (const std::string& warning : result.warnings)
    {
        if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end())
            warnings.push_back(warning);
    }
    input.outcome.devices.insert(result.device);
    input.wasRead = input.wasRead || !result.text.text.imageSize.empty();
    for (const TextBox& word : result.text.text.words)
    {
        input.confidenceSum += word.confidence * static_cast<double>(word.text.size());
        input.letters += static_cast<double>(word.text.size());
    }
    for (const PageRegion& region : result.text.text.regions)
    {
        if (region.type == REGION_UNREAD)
            input.outcome.unread.emplace(place.index, region.box);
    }
}

/// Only the thread that takes the next page out of `waiting_` writes, so one does at a time.
void OpenJob::writeInOrder(int number, std::vector<PageResult> results, Lock& lock)
{
    waiting_.emplace(number, std::move(results));
    while (const auto next = waiting_.extract(static_cast<int>(written_)))
    {
        const PagePlace& place = places_[next.key()];
        const auto add = [&](const std::optional<PageResult>& part) {
            return outputs_->addPage(next.key(), place, part);
        };
        if (!attemptToWrite(inputs_[place.input], WHOLE_FILE, lock, [&] {
                return next.mapped().empty() ? add(std::nullopt) : joined(mapped(next.mapped(), add));
            }))
            return;
        written_++;
        changed_.notify_all();
    }
}

std::string OpenJob::errorOf(const OpenInput& input) const
{
    const bool goesOn = settings_.page.salvage || (outputs_ && outputs_->areNumbered());
    std::string error, others;
    for (const auto& [page, cause] : input.failures)
    {
        if (error.empty())
            error = (page >= 0 && input.outcome.pages > 1 ? format("page %d: ", page + 1) : "") + cause;
        else if (goesOn)
            others += format("%spage %d", others.empty() ? "" : ", ", page + 1);
    }
    return error + (others.empty() ? "" : " (also failed: " + others + ")");
}

/// Returns whether the outputs are whole, but for the blank pages of a salvage.
bool OpenJob::finish(Lock& lock)
{
    if (isAbandoned_ || lost_.size() == places_.size() || (!lost_.empty() && !settings_.page.salvage))
        return false;
    for (const int number : outputs_->areNumbered() ? lost_ : std::vector<int>())
        attemptToWrite(inputs_.front(), WHOLE_FILE, lock,
                       [&] { return outputs_->addPage(number, places_[number], std::nullopt); });
    std::string error;
    for (const OpenInput& input : inputs_)
        error = error.empty() ? errorOf(input) : error;
    return attemptToWrite(inputs_.front(), WHOLE_FILE, lock, [&] { return outputs_->finish(error); }) &&
           !isAbandoned_ && (error.empty() || settings_.page.salvage);
}

std::vector<Outcome> OpenJob::close(Lock& lock)
{
    const bool isWhole = pages_.empty() ? !isAbandoned_ : finish(lock);
    const auto culprit =
        std::find_if(inputs_.begin(), inputs_.end(), [](const OpenInput& one) { return !one.failures.empty(); });
    if (!isWhole && outputs_)
        attempt(*culprit, INT_MAX, lock, [&, error = errorOf(*culprit)] { outputs_->noteFailure(error); });

    std::vector<Outcome> outcomes;
    for (OpenInput& input : inputs_)
    {
        Outcome& outcome = outcomes.emplace_back(input.outcome);
        outcome.error = errorOf(input);
        outcome.isConsequence = outcome.error.empty() && !isWhole;
        if (outcome.error.empty())
            outcome.error = isWhole ? outputs_->resumeState().earlierError()
                                    : "it was not joined, since " + culprit->outcome.input + " failed";
        outcome.status = !outcome.error.empty() ? Status::FAILED : pages_.empty() ? Status::PRESENT : Status::DONE;
        outcome.outputs = isWhole ? outputs_->paths() : std::vector<fs::path>();
        for (const auto& [page, warnings] : input.warnings)
            outcome.warnings.insert(outcome.warnings.end(), warnings.begin(), warnings.end());
        if (isWhole && input.wasRead)
            outcome.confidence = input.confidenceSum / std::max(input.letters, 1.0);
        outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }
    for (const fs::path& spared : outputs_ ? outputs_->resumeState().spared() : std::vector<fs::path>())
        outcomes.front().warnings.push_back(spared.u8string() + " exists, and stays as it is");
    if (isWhole && !pages_.empty())
        outcomes.back().printed = outputs_->takePrinted();
    return outcomes;
}

} // namespace cv::nick::batch
