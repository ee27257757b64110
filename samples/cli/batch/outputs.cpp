// SPDX-License-Identifier: Apache-2.0
#include "batch/outputs.hpp"

#include "batch/names.hpp"
#include "batch/paths.hpp"
#include "support/system/atomic_file.hpp"

namespace cv::nick::batch {
namespace {

/// The page's own size, if its file still tells that. Otherwise A4.
PageEdit blankPage(const Ptr<PageReader>& reader, int index)
{
    PageEdit page;
    page.reader = reader;
    page.index = index;
    page.dpiIsChosen = page.isLost = true;
    try
    {
        PageNotes notes;
        page.dpi = reader ? reader->readPart(page.image, index, PART_BLANK, false, notes) : Size2f();
    }
    catch (const Exception&)
    {
        page.image.release();
    }
    if (page.image.empty())
        std::tie(page.image, page.dpi) = std::pair(Mat1b(1169, 827, 255), Size2f(100, 100));
    page.text.text.imageSize = page.image.size();
    return page;
}

Ptr<PageReader> openIfPossible(const std::string& path, const PageSettings& settings)
{
    try
    {
        return openInput(path, settings);
    }
    catch (const Exception&)
    {
        return nullptr;
    }
}

} // namespace

Outputs::Outputs(const Settings& settings, const Agenda& agenda, const Job& job, Records& records)
    : settings_(settings), agenda_(agenda), job_(job), resumeState_(settings, agenda, job, records), paths_(job.outputs)
{
    for (size_t i = 0; i < paths_.size(); i++)
    {
        // Under --no-clobber, a file without a number stands in the way only if the input has one page.
        const Format& format = agenda.formats[i];
        if (!(format.holdsPages() ? resumeState_.stays(paths_[i], format) : resumeState_.isDone(paths_[i], format)))
            files_.push_back({nullptr, paths_[i], &format});
    }
}

std::vector<int> Outputs::open(const std::vector<PagePlace>& places, int pagesOfInput)
{
    const int pageCount = static_cast<int>(places.size());
    const Format& first = agenda_.formats.front();
    // In a folder, a page has the same name whichever others are chosen with it.
    numbered_ =
        !first.holdsPages() && (pageCount > 1 || (pagesOfInput > 1 && !agenda_.toFile && !job_.outputs.empty()));
    if (numbered_ && job_.outputs.empty())
        throw std::runtime_error(format("its %d pages need --format tif or pdf to share standard output", pageCount));
    std::vector<int> pages = indices(pageCount);
    if (numbered_)
    {
        files_.clear();
        const bool hasParts = countIf(places, [](const PagePlace& place) { return place.part > 0; }) > 0;
        paths_ = mapped(pages, [&](int page) {
            return numberedPath(job_.outputs.front(), settings_.page.splits || hasParts ? page : places[page].index);
        });
        for (const fs::path& path : paths_)
            agenda_.refuseToOverwrite<std::runtime_error>(path);
        pages = filtered(pages, [&](int page) { return !resumeState_.stays(paths_[page], first); });
        unwritten_.resize(pageCount);
        for (const int page : pages)
            unwritten_[page] = 1;
    }
    else if (!first.holdsPages() && !paths_.empty() && resumeState_.stays(paths_.front(), first))
    {
        files_.clear();
        return {};
    }
    // Only now are the numbered names known, and does a link to the report lead somewhere.
    const auto report = settings_.report.empty() ? std::nullopt : identify(fs::u8path(settings_.report));
    for (const fs::path& path : report ? paths_ : std::vector<fs::path>())
    {
        if (identify(path) == report)
            throw std::runtime_error("the output " + path.u8string() + " would overwrite the report");
    }
    if (!job_.outputs.empty() && !pages.empty())
        resumeState_.begin(pageCount, !first.holdsPages());
    for (Open& file : files_)
        file = openFile(file.path, *file.format);
    if (job_.outputs.empty())
        files_.push_back(openFile({}, first));
    return pages;
}

Outputs::Open Outputs::openFile(const fs::path& path, const Format& format) const
{
    // A joined document is named after itself.
    const fs::path source = job_.inputs.size() == 1 ? job_.inputs.front().path : path.filename();
    const WriterParams& params = settings_.page.writing;
    const auto writer = path.empty() || resumeState_.isShortened(path)
                            ? PageWriter::createInMemory(format.code, source.u8string(), params)
                            : PageWriter::create(path.u8string(), format.code, source.u8string(), params);
    for (const fs::path& input : job_.inputPaths())
        writer->restrictTo(input.u8string());
    return {writer, path, &format};
}

PageEdit Outputs::sourceOf(const PagePlace& place, const std::optional<PageResult>& result)
{
    const PageSettings& settings = settings_.page;
    const bool isOcr = settings.command == Command::OCR;
    const bool copies = settings.wantsPdf && (!result || result->staysInPdf || (isOcr && !result->isNew));
    if (copies && (!reader_ || readerInput_ != place.input))
    {
        reader_ = result ? openInput(place.path, settings) : openIfPossible(place.path, settings);
        readerInput_ = place.input;
    }
    PageEdit page =
        result ? PageEdit() : blankPage(copies ? reader_ : openIfPossible(place.path, settings), place.index);
    page.reader = copies ? reader_ : nullptr;
    page.index = place.index;
    page.paper = settings.paper;
    page.sharesPaper = settings_.join && settings.straightens;
    if (!result)
        return page;
    const Size size = result->image.empty() ? result->text.text.imageSize : result->image.size();
    if (settings.paperTurns && size.width > size.height)
        std::swap(page.paper.width, page.paper.height);
    page.image = result->image;
    page.dpi = result->dpi;
    page.profile = result->profile;
    page.dpiIsChosen = result->dpiIsSure;
    page.replacesPicture = result->staysInPdf && result->isNew;
    page.warp = result->warp;
    page.text = result->text;
    return page;
}

std::vector<std::string> Outputs::addPage(int number, const PagePlace& place, const std::optional<PageResult>& result)
{
    if (!paths_.empty())
        makeFolderFor(paths_.front());
    const PageEdit page = sourceOf(place, result);
    if (numbered_)
    {
        const Open file = openFile(paths_[number], agenda_.formats.front());
        file.writer->editPage(page);
        resumeState_.replace(file.path, *file.format, result ? "" : "the page is lost", [&] { file.writer->close(); });
        unwritten_[number] = 0;
        return {};
    }
    for (const Open& file : files_)
        file.writer->editPage(page);
    return newWarnings();
}

std::vector<std::string> Outputs::newWarnings()
{
    std::vector<std::string> fresh;
    for (Open& file : files_)
    {
        for (const std::vector<String> all = file.writer->writingWarnings(); file.warningsSeen < all.size();
             file.warningsSeen++)
            fresh.push_back(all[file.warningsSeen]);
    }
    return fresh;
}

std::vector<std::string> Outputs::finish(const std::string& error)
{
    for (const Open& file : files_)
    {
        if (!file.path.empty() && !resumeState_.isShortened(file.path))
        {
            resumeState_.replace(file.path, *file.format, error, [&] { file.writer->close(); });
            continue;
        }
        file.writer->close();
        const std::vector<uchar> bytes = file.writer->encodedBytes();
        const std::string content(bytes.begin(), bytes.end());
        if (file.path.empty())
            printed_ = content;
        else if (!resumeState_.keepsCorrection(file.path, *file.format, content))
            resumeState_.replace(file.path, *file.format, error, [&] {
                AtomicFile whole(file.path, job_.inputPaths());
                whole.file().append(content);
                whole.commit();
            });
    }
    if (!paths_.empty() && !agenda_.formats.front().holdsPages() && error.empty() && settings_.pages.areAll())
        resumeState_.removeStalePages(paths_);
    return newWarnings();
}

void Outputs::noteFailure(const std::string& error) const
{
    for (const Open& file : files_)
        resumeState_.noteFailure(file.path, error);
    for (size_t page = 0; page < unwritten_.size(); page++)
    {
        if (unwritten_[page] != 0)
            resumeState_.noteFailure(paths_[page], error);
    }
}

} // namespace cv::nick::batch
