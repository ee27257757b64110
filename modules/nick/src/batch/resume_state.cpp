// SPDX-License-Identifier: Apache-2.0
#include "batch/resume_state.hpp"

#include "base/atomic_file.hpp"
#include "batch/names.hpp"

namespace cv::nick::batch {

bool ResumeState::isDone(const fs::path& output, const Format& format)
{
    std::error_code missing;
    if (!settings_.resume || origin_.stamp().empty() || !fs::is_regular_file(output, missing))
        return false;
    const bool isEmpty = fs::file_size(output) == 0;
    const std::optional<Record> record = records_.find(output);
    if (!record && (isEmpty || fs::last_write_time(output) < origin_.lastWritten()))
        return false;
    if (record)
    {
        // What the user has corrected in an output stays.
        if (record->state != Record::State::DONE || record->source != origin_.names() ||
            (isEmpty && record->size != 0) || record->options != describeOptions(settings_.page, format) ||
            (record->stamp != origin_.stamp() && record->content != origin_.content()))
            return false;
        // A page that was salvaged gets another try, since a lack of time or memory may have been the cause.
        if (!record->error.empty())
            return false;
    }
    AtomicFile::removeStaleTemporary(output);
    return true;
}

bool ResumeState::stays(const fs::path& output, const Format& format)
{
    if (isDone(output, format))
        return true;
    if (std::error_code missing; settings_.page.writing.overwrite || !fs::exists(fs::symlink_status(output, missing)))
        return false;
    spared_.push_back(output);
    if (const auto record = settings_.resume ? records_.find(output) : std::nullopt;
        record && record->source == origin_.names() && !record->error.empty())
        earlierError_ = record->error;
    return true;
}

void ResumeState::begin(int pageCount, bool mayBeNumbered)
{
    if (const fs::path first = numberedPath(job_.outputs.front(), 0); mayBeNumbered && identify(first))
        earlierPages_ = records_.find(first).value_or(Record()).pages;
    record_.source = origin_.names();
    record_.stamp = origin_.stamp();
    record_.content = origin_.content();
    record_.pages = pageCount;
}

void ResumeState::replace(const fs::path& output, const Format& format, const std::string& error,
                          const std::function<void()>& commit) const
{
    Record record = record_;
    record.options = describeOptions(settings_.page, format);
    record.error = error;
    records_.add(output, record);
    commit();
    record.state = Record::State::DONE;
    record.measure(output);
    records_.add(output, record);
}

void ResumeState::noteFailure(const fs::path& output, const std::string& error) const
{
    if (std::error_code missing; !fs::is_regular_file(output, missing))
        return;
    // The rest of an older record stays, since it tells whether that page may be removed one day.
    Record record = records_.find(output).value_or(Record());
    if (record.source != origin_.names())
        record = {Record::State::OPEN, origin_.names()};
    record.error = error;
    try
    {
        records_.add(output, record);
    }
    catch (const std::runtime_error&)
    {
        // Harmless: the input's own failure is the one to report.
    }
}

void ResumeState::removeStalePages(const std::vector<fs::path>& outputs) const
{
    if (!settings_.page.writing.overwrite)
        return;
    const std::set<fs::path> current(outputs.begin(), outputs.end());
    int pages = std::max(record_.pages, earlierPages_);
    const auto removeIfStale = [&](const fs::path& page) {
        std::error_code missing;
        if (!fs::is_regular_file(page, missing))
            return false;
        const std::optional<Record> record = current.count(page) == 0 ? records_.find(page) : std::nullopt;
        if (record && record->source == origin_.names() && !record->wasEdited(page) && !plan_.isInput(page))
        {
            pages = std::max(pages, record->pages);
            fs::remove(page);
        }
        return true;
    };
    removeIfStale(job_.outputs.front());
    for (int page = 0; removeIfStale(numberedPath(job_.outputs.front(), page)) || page < pages;)
        page++;
}

} // namespace cv::nick::batch
