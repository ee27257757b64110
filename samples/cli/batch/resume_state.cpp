// SPDX-License-Identifier: Apache-2.0
#include "batch/resume_state.hpp"

#include "batch/names.hpp"
#include "support/system/atomic_file.hpp"

namespace cv::nick::batch {
namespace {

std::string tailOf(const fs::path& path, uint64_t count)
{
    const File file(path, File::Mode::READ);
    std::string tail(std::min(count, file.size()), '\0');
    file.readAt(file.size() - tail.size(), tail.data(), tail.size());
    return tail;
}

bool hasEndOfText(const fs::path& path, const Format& format)
{
    // The last record of a ZIP file, which a workbook is.
    if (constexpr uint64_t ZIP_END = 22; format.code == FORMAT_XLSX)
        return tailOf(path, ZIP_END).rfind("PK\5\6", 0) == 0;
    const std::string end = format.code == FORMAT_JSON   ? "]}\n"
                            : format.code == FORMAT_HOCR ? "</html>\n"
                            : format.code == FORMAT_ALTO ? "</alto>\n"
                                                         : "\n";
    return tailOf(path, end.size()) == end;
}

/// Content that is no picture at all is the user's, or in a format that OpenCV writes and we do not read.
bool isWholePicture(const fs::path& path)
{
    constexpr uint64_t ROOM_FOR_END = 64;
    const std::string tail = tailOf(path, ROOM_FOR_END);
    for (const std::string_view signature : {"\x89PNG\r\n\x1a\n", "II*", "MM", "%PDF-1.", "P4\n", "\xff\xd8\xff"})
    {
        if (signature.rfind(tail, 0) == 0)
            return false;
    }
    try
    {
        const std::string kind = PageReader::detectFormat(path.u8string());
        // Another program may have saved a PDF with a password of its own, so only its end is looked at.
        if (kind.empty() || kind == "PAM" || kind == "PDF")
            return kind != "PDF" || tail.find("%%EOF") != std::string::npos;
        const Ptr<PageReader> reader = PageReader::create(path.u8string());
        Mat page;
        reader->read(page, reader->pageCount() - 1);
        return reader->readingWarnings().empty();
    }
    catch (const Exception&)
    {
        return false;
    }
}

} // namespace

bool ResumeState::isDone(const fs::path& output, const Format& format)
{
    std::error_code missing;
    if (!settings_.resume || origin_.stamp().empty() || !fs::is_regular_file(output, missing))
        return false;
    const uintmax_t size = fs::file_size(output);
    const bool isEmpty = size == 0;
    const std::optional<Record> record = records_.find(output);
    if (!record && (isEmpty || fs::last_write_time(output) < origin_.lastWritten()))
        return false;
    if (record)
    {
        // What the user has corrected in an output stays.
        if (record->state != Record::State::DONE || record->source != origin_.names() ||
            (isEmpty && record->size != 0) || record->options != describeOptions(settings_, format) ||
            (record->stamp != origin_.stamp() && record->content != origin_.content()))
            return false;
        // A page that was salvaged gets another try, since a lack of time or memory may have been the cause.
        if (!record->error.empty())
            return false;
    }
    if ((!record || size != record->size) && !format.isText() && !isWholePicture(output))
        return false;
    // Only the text itself can tell whether it was cut short or corrected, so it is made again.
    if (format.isText() && (record ? size < record->size : !hasEndOfText(output, format)))
    {
        shortened_.insert(output);
        return false;
    }
    AtomicFile::removeStaleTemporary(output);
    return true;
}

bool ResumeState::keepsCorrection(const fs::path& output, const Format& format, const std::string& text) const
{
    std::string present;
    File(output, File::Mode::READ).readInParts([&](std::string_view part) { present += part; });
    if (text.rfind(present, 0) == 0)
        return false;
    // Its time is left out of the record, so it still counts as edited.
    Record record = record_;
    record.state = Record::State::DONE;
    record.options = describeOptions(settings_, format);
    record.size = present.size();
    records_.add(output, record);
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
    record.options = describeOptions(settings_, format);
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
        if (record && record->source == origin_.names() && !record->wasEdited(page) && !agenda_.isInput(page))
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
