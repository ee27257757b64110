// SPDX-License-Identifier: Apache-2.0
// PageReader: finds a file's decoder.
#include <opencv2/imgproc.hpp>

#include "codecs/failure.hpp"
#include "read/file_reader.hpp"
#include "read/headers.hpp"
#include "support/images/checks.hpp"
#include "support/images/host.hpp"

namespace cv::nick {
namespace {

constexpr const char *CREATE = "PageReader::create", *READ = "PageReader::read";

class OnePage final : public Document
{
public:
    using Decode = StoredPage (*)(const Bytes&, const ReadRequest&);

    OnePage(Bytes file, Decode decoder) : file_(std::move(file)), decoder_(decoder) {}

    int pageCount() const override { return 1; }
    StoredPage decode(int /*index*/, const ReadRequest& request) const override { return decoder_(file_, request); }

private:
    Bytes file_;
    Decode decoder_;
};

std::unique_ptr<Document> openDocument(const Bytes& file, const std::string& format,
                                       [[maybe_unused]] const std::string& password)
{
    static const std::map<std::string, OnePage::Decode> DECODERS{
#ifdef NICK_HAVE_GIF
        {"GIF", decodeGif},
#endif
#ifdef NICK_HAVE_JPEG
        {"JPEG", decodeJpeg},
#endif
#ifdef NICK_HAVE_PNG
        {"PNG", decodePng},
#endif
        {"BMP", decodeBmp},   {"PNM", decodePnm}, {"WebP", decodeWebp}, {"JPEG 2000", decodeJpeg2000}};
    if (const auto decoder = DECODERS.find(format); decoder != DECODERS.end())
        return std::make_unique<OnePage>(file, decoder->second);
#ifdef NICK_HAVE_TIFF
    if (format == "TIFF")
        return openTiff(file);
#endif
#ifdef NICK_HAVE_HEIF
    if (format == "HEIF")
        return openHeif(file);
#endif
#ifdef NICK_HAVE_PDF
    if (format == "PDF")
        return openPdf(file, password);
#endif
    if (file.size() == 0)
        refuse("the file is empty");
    if (format.empty())
        refuse("it is not a PNG, JPEG, TIFF, HEIC, WebP, JPEG 2000, BMP, PNM, GIF or PDF file");
    if (format == "AVIF" || format == "JPEG XL" || format == "PAM")
        refuse("it is in the " + format + " format, which is not supported; convert it to JPEG, PNG or TIFF");
    refuse("cv::nick was built without the library for " + format);
}

ReaderParams paramsOf(double maxPixels, const String& password)
{
    ReaderParams params;
    params.maxPixels = maxPixels;
    params.password = password;
    return params;
}

void checkParams(const ReaderParams& params)
{
    if (!(params.maxPixels >= 1))
        rejectArgument(CREATE, "maxPixels", numberText(params.maxPixels), "at least 1");
}

} // namespace

FileReader::FileReader(std::string name, std::string filename, const Bytes& bytes, const ReaderParams& params)
    : name_(std::move(name)), filename_(std::move(filename)), format_(formatOf(bytes)), bytes_(bytes),
      password_(params.password), limits_{params.maxPixels, false, params.maxSide},
      document_(openDocument(bytes, format_, password_))
{
    if (!document_->damage.empty() && !params.salvage)
        refuse(document_->damage);
}

template <class Work>
auto FileReader::aboutPage(const char* function, int index, const Work& work) const
{
    return aboutFile(function, name_, [&] {
        if (index < 0 || index >= pageCount())
            rejectArgument(function, "index", std::to_string(index), cv::format("from 0 to %d", pageCount() - 1));
        return work();
    });
}

Size2f FileReader::readPart(OutputArray page, int index, int part, bool keepColor, PageNotes& notes) const
{
    return aboutPage(READ, index, [&] {
        if (part < PART_ALL || part > PART_BLANK)
            rejectArgument(READ, "part", std::to_string(part), "a PagePart, from 0 to 5");
        const ReadRequest request{limits_.maxPixels, keepColor, limits_.maxSide, part < PART_NOTHING ? part : PART_ALL};
        StoredPage stored = part == PART_NOTHING ? document_->check(index, request)
                            : part == PART_BLANK ? document_->blank(index, request)
                                                 : document_->decode(index, request);
        notes = {{}, stored.profile};
        if (!stored.warning.empty())
            notes.warnings.push_back((pageCount() > 1 ? format("page %d: ", index + 1) : "") + stored.warning);
        if (stored.pixels.empty() || part == PART_NOTHING)
        {
            page.release();
            return Size2f();
        }
        const Size2f dpi = normalizePage(stored, keepColor);
        checkOutput(READ, "page", page, stored.pixels.size(), stored.pixels.type());
        if (page.isUMat())
            deliver(stored.pixels, page);
        else
            page.move(stored.pixels);
        return dpi;
    });
}

Size2f FileReader::readAndRemember(OutputArray page, int index, int part, bool keepColor, PageNotes& notes) const
{
    const Size2f dpi = readPart(page, index, part, keepColor, notes);
    const std::lock_guard lock(mutex_);
    if (!notes.warnings.empty())
        pageWarnings_[index] = notes.warnings;
    return dpi;
}

Size2f FileReader::read(OutputArray page, int index, bool keepColor) const
{
    PageNotes notes;
    return readAndRemember(page, index, PART_ALL, keepColor, notes);
}

bool FileReader::pageHasText(int index) const
{
    return aboutPage("PageReader::pageHasText", index, [&] { return document_->hasText(index, limits_); });
}

bool FileReader::pageIsScan(int index) const
{
    return aboutPage(READ, index, [&] { return document_->isScan(index); });
}

PageText FileReader::sortText(int index, const OCRResult& recognized, const TextRequest& request,
                              const Mat& picture) const
{
    if (recognized.imageSize.empty())
        return {recognized, recognized};
    if (!request.untyped.imageSize.empty() && request.untyped.imageSize != recognized.imageSize)
        rejectArgument("PageReader::sortText", "untyped", "of another size", "read from a picture of the same size");
    TextRequest sized = request;
    const PageEvidence evidence = aboutPage(READ, index, [&] {
        const Size size = request.warp.empty() ? recognized.imageSize : request.pixels;
        sized.pixels = ReadRequest{limits_.maxPixels}.checkedSize(size.width, size.height);
        PageEvidence found = document_->examine(index, sized);
        found.straighten(request.warp, sized.pixels);
        return found;
    });
    const auto shown = [&] {
        Mat page = picture;
        if (page.empty())
        {
            read(page, index, true);
            page = request.warp.apply(page);
        }
        if (page.size() != recognized.imageSize)
            resize(page, page, recognized.imageSize, 0, 0, INTER_AREA);
        return page;
    };
    return nick::sortText(recognized, shown, evidence, request.untyped);
}

OCRResult FileReader::withTypedText(int index, const OCRResult& recognized) const
{
    TextRequest request;
    request.wantsTyped = true;
    return sortText(index, recognized, request, {}).text;
}

std::vector<String> FileReader::readingWarnings() const
{
    std::vector<String> all(document_->warning.empty() ? 0 : 1, document_->warning);
    const std::lock_guard lock(mutex_);
    for (const auto& [index, warnings] : pageWarnings_)
        all.insert(all.end(), warnings.begin(), warnings.end());
    return all;
}

PageReader::~PageReader() = default;

String PageReader::detectFormat(const String& filename)
{
    return aboutFile("PageReader::detectFormat", filename, [&] { return formatOf(Bytes::ofFile(filename)); });
}

Ptr<PageReader> PageReader::create(const String& filename, double maxPixels, const String& password)
{
    return create(filename, paramsOf(maxPixels, password));
}

Ptr<PageReader> PageReader::create(const String& filename, const ReaderParams& params)
{
    checkParams(params);
    return aboutFile(CREATE, filename,
                     [&] { return makePtr<FileReader>(filename, filename, Bytes::ofFile(filename), params); });
}

Ptr<PageReader> PageReader::createInMemory(const std::vector<uchar>& bytes, double maxPixels, const String& password)
{
    const ReaderParams params = paramsOf(maxPixels, password);
    checkParams(params);
    return aboutFile("PageReader::createInMemory", IN_MEMORY, [&] {
        return makePtr<FileReader>(IN_MEMORY, "", Bytes::ofString({bytes.begin(), bytes.end()}), params);
    });
}

Size2f readPage(const String& filename, OutputArray page, int index, bool keepColor)
{
    return PageReader::create(filename)->read(page, index, keepColor);
}

} // namespace cv::nick
