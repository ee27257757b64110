// SPDX-License-Identifier: Apache-2.0
// PageReader: finds a file's decoder.
#include <opencv2/imgproc.hpp>

#include "base/checks.hpp"
#include "device/host.hpp"
#include "io/failure.hpp"
#include "io/read/file_reader.hpp"
#include "io/read/headers.hpp"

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

FileReader::Options optionsOf(double maxPixels, const String& password)
{
    if (!(maxPixels >= 1))
        rejectArgument(CREATE, "maxPixels", numberText(maxPixels), "at least 1");
    return {{maxPixels}, password};
}

} // namespace

Ptr<FileReader> FileReader::open(const std::string& filename, const Options& options)
{
    const auto reader =
        aboutFile(CREATE, filename, [&] { return makePtr<FileReader>(filename, Bytes::ofFile(filename), options); });
    reader->filename_ = filename;
    return reader;
}

FileReader::FileReader(std::string name, const Bytes& bytes, Options options)
    : name_(std::move(name)), format_(formatOf(bytes)), bytes_(bytes), options_(std::move(options)),
      document_(openDocument(bytes, format_, options_.password))
{
    if (!damage().empty() && !options_.salvage)
        refuse(damage());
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

void FileReader::note(int index, const StoredPage& page, std::vector<String>& warnings) const
{
    if (!page.warning.empty())
        warnings.push_back((pageCount() > 1 ? cv::format("page %d: ", index + 1) : "") + page.warning);
}

Size2f FileReader::read(OutputArray page, int index, bool keepColor, std::vector<String>& warnings, Part part) const
{
    return aboutPage(READ, index, [&] {
        ReadRequest request = options_.limits;
        request.keepColor = keepColor;
        request.part = part;
        StoredPage stored = document_->decode(index, request);
        note(index, stored, warnings);
        if (stored.pixels.empty())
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

Size2f FileReader::read(OutputArray page, int index, bool keepColor) const
{
    std::vector<String> warnings;
    const Size2f dpi = read(page, index, keepColor, warnings);
    remember(index, warnings);
    return dpi;
}

void FileReader::remember(int index, const std::vector<String>& warnings) const
{
    const std::lock_guard lock(mutex_);
    if (!warnings.empty())
        pageWarnings_[index] = warnings;
}

void FileReader::check(int index, std::vector<String>& warnings) const
{
    aboutPage(READ, index, [&] { note(index, document_->check(index, options_.limits), warnings); });
}

Size2f FileReader::readBlank(Mat& page, int index) const
{
    return aboutPage(READ, index, [&] {
        StoredPage stored = document_->blank(index, options_.limits);
        const Size2f dpi = stored.pixels.empty() ? Size2f() : normalizePage(stored, false);
        page = stored.pixels;
        return dpi;
    });
}

bool FileReader::pageHasText(int index) const
{
    return aboutPage("PageReader::pageHasText", index, [&] { return document_->hasText(index, options_.limits); });
}

bool FileReader::pageIsScan(int index) const
{
    return aboutPage(READ, index, [&] { return document_->isScan(index); });
}

PageEvidence FileReader::examine(int index, const TextRequest& request) const
{
    return aboutPage(READ, index, [&] { return document_->examine(index, request); });
}

PageText FileReader::sortText(int index, const OCRResult& recognized, TextRequest request, const Mat& picture) const
{
    if (recognized.imageSize.empty())
        return {recognized, recognized};
    request.pixels = aboutPage(READ, index, [&] {
        return options_.limits.checkedSize(recognized.imageSize.width, recognized.imageSize.height);
    });
    const auto shown = [&] {
        Mat page = picture;
        if (page.empty())
            read(page, index, true);
        if (page.size() != request.pixels)
            resize(page, page, request.pixels, 0, 0, INTER_AREA);
        return page;
    };
    return nick::sortText(recognized, shown, examine(index, request));
}

OCRResult FileReader::withTypedText(int index, const OCRResult& recognized) const
{
    return sortText(index, recognized, {{}, true}).text;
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

bool PageReader::pageHasText(int /*index*/) const
{
    return false;
}

OCRResult PageReader::withTypedText(int /*index*/, const OCRResult& recognized) const
{
    return recognized;
}

std::vector<String> PageReader::readingWarnings() const
{
    return {};
}

String PageReader::detectFormat(const String& filename)
{
    return aboutFile("PageReader::detectFormat", filename, [&] { return formatOf(Bytes::ofFile(filename)); });
}

Ptr<PageReader> PageReader::create(const String& filename, double maxPixels, const String& password)
{
    return FileReader::open(filename, optionsOf(maxPixels, password));
}

Ptr<PageReader> PageReader::createInMemory(const std::vector<uchar>& bytes, double maxPixels, const String& password)
{
    const FileReader::Options options = optionsOf(maxPixels, password);
    return aboutFile("PageReader::createInMemory", IN_MEMORY, [&] {
        return makePtr<FileReader>(IN_MEMORY, Bytes::ofString({bytes.begin(), bytes.end()}), options);
    });
}

Size2f readPage(const String& filename, OutputArray page, int index, bool keepColor)
{
    return PageReader::create(filename)->read(page, index, keepColor);
}

} // namespace cv::nick
