// SPDX-License-Identifier: Apache-2.0
#include "batch/outputs.hpp"

#include <cstdlib>

#include "batch/names.hpp"
#include "errors.hpp"

namespace cli {
namespace {

constexpr const char* SPOOL = "standard output";

} // namespace

bool isPresent(const fs::path& output)
{
    std::error_code missing;
    if (!fs::is_regular_file(output, missing))
        return false;
    fs::remove(draftOf(output), missing);
    return true;
}

Outputs::Outputs(const Plan& plan, const Job& job, int pageCount, bool resume)
    : plan_(plan), job_(job), numbered_(pageCount > 1 && !plan.formats.front().holdsPages()), paths_(job.outputs)
{
    if (numbered_ && job.outputs.empty())
        throw std::runtime_error(
            cv::format("its %d pages need --format tif or pdf to share standard output", pageCount));
    if (numbered_)
        paths_.clear();
    for (int page = 0; page < pageCount; page++)
    {
        if (numbered_)
        {
            paths_.push_back(numberedPath(job.outputs.front(), page));
            plan.refuseToOverwrite<std::runtime_error>(paths_.back());
        }
        if (!numbered_ || !resume || !isPresent(paths_.back()))
            missingPages_.push_back(page);
    }
    for (size_t i = 0; i < job.outputs.size() && !numbered_; i++)
    {
        if (!resume || !isPresent(paths_[i]))
            writers_.push_back(open(paths_[i], plan.formats[i]));
    }
    if (job.outputs.empty() && plan.formats.front().code != cv::nick::FORMAT_TEXT)
    {
        std::string name = temporaryPattern();
        if (mkdtemp(name.data()) == nullptr)
            throwSystemError("cannot make the folder " + name);
        spoolFolder_ = name;
        writers_.push_back(open(spoolFolder_ / SPOOL, plan.formats.front()));
    }
}

Outputs::~Outputs()
{
    if (std::error_code ignored; !spoolFolder_.empty())
        fs::remove_all(spoolFolder_, ignored);
}

cv::Ptr<cv::nick::PageWriter> Outputs::open(const fs::path& path, const Format& format) const
{
    return cv::nick::PageWriter::create(path.string(), format.code, job_.input.path.string());
}

void Outputs::addPage(int index, const PageResult& page)
{
    if (!paths_.empty())
        makeFolderFor(paths_.front());
    if (numbered_)
    {
        const auto writer = open(paths_[index], plan_.formats.front());
        writer->addPage(page.image, page.dpi);
        writer->close();
    }
    else if (paths_.empty() && spoolFolder_.empty())
        text_ += (index > 0 ? "\f" : "") + page.text.text;
    for (const auto& writer : writers_)
        writer->addPage(page.image, page.dpi, page.text);
}

std::string Outputs::finish()
{
    for (const auto& writer : writers_)
        writer->close();
    if (!spoolFolder_.empty())
    {
        text_ = readFile(spoolFolder_ / SPOOL);
        fs::remove_all(spoolFolder_); // printing may end the process, by SIGPIPE
    }
    return std::move(text_);
}

} // namespace cli
