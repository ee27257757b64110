// SPDX-License-Identifier: Apache-2.0
// PageReader: finds a file's decoder.
#include <climits>
#include <cstring>
#include <map>

#include <opencv2/imgproc.hpp>

#include "base/checks.hpp"
#include "io/failure.hpp"
#include "io/imgcodecs.hpp"
#include "io/read/decoders.hpp"
#include "io/read/headers.hpp"
#include "opencv2/nick/input.hpp"

namespace cv::nick {
namespace {

std::string formatOf(const Bytes& file)
{
    constexpr uint64_t ROOM_FOR_COMMENTS = 4096;
    return nick::formatOf(file.atMost(0, ROOM_FOR_COMMENTS));
}

std::string patched(const Bytes& file, const Header& header)
{
    if (file.size() > INT_MAX)
        refuse("the file is larger than OpenCV can decode");
    std::string bytes = file.text(0, file.size());
    for (const auto& [offset, value] : header.patches)
        std::memcpy(&bytes.at(offset), &value, sizeof(value));
    return bytes;
}

template <Header (*PARSE)(const Bytes&, const ReadRequest&)>
StoredPage decodeWithOpenCV(const std::string& filename, const ReadRequest& request)
{
    const Bytes file = Bytes::ofFile(filename);
    const Header header = PARSE(file, request);
    Mat pixels = header.patches.empty() ? imgcodecs().read(filename) : imgcodecs().decode(patched(file, header));
    if (pixels.cols < header.size.width || pixels.rows != header.size.height)
        refuseAsDamaged("OpenCV cannot decode it");
    pixels = pixels.colRange(0, header.size.width);
    if (pixels.channels() == 4 && !header.hasAlpha)
        cvtColor(pixels, pixels, COLOR_BGRA2BGR);
    if (header.gain != 1)
        pixels.convertTo(pixels, -1, header.gain);
    return {pixels, header.placement};
}

template <StoredPage (*DECODE)(const std::string&, const ReadRequest&)>
Document onePage(const std::string& filename)
{
    return {1, [=](int /*index*/, const ReadRequest& request) { return DECODE(filename, request); }};
}

Document openDocument(const std::string& filename)
{
    static const std::map<std::string, Document (*)(const std::string&)> OPENERS{
#ifdef NICK_HAVE_GIF
        {"GIF", onePage<decodeGif>},
#endif
#ifdef NICK_HAVE_JPEG
        {"JPEG", onePage<decodeJpeg>},
#endif
#ifdef NICK_HAVE_PNG
        {"PNG", onePage<decodePng>},
#endif
#ifdef NICK_HAVE_TIFF
        {"TIFF", openTiff},
#endif
        {"BMP", onePage<decodeWithOpenCV<parseBmp>>},
        {"PNM", onePage<decodeWithOpenCV<parsePnm>>},
        {"WebP", onePage<decodeWithOpenCV<parseWebp>>},
#ifdef NICK_HAVE_OPENJPEG
        {"JPEG 2000", onePage<decodeJpeg2000>},
#else
        {"JPEG 2000", onePage<decodeWithOpenCV<parseJpeg2000>>},
#endif
    };

    const Bytes file = Bytes::ofFile(filename);
    const std::string name = formatOf(file);
    if (const auto opener = OPENERS.find(name); opener != OPENERS.end())
        return opener->second(filename);
    if (file.size() == 0)
        refuse("the file is empty");
    if (name.empty())
        refuse("it is not a PNG, JPEG, TIFF, WebP, JPEG 2000, BMP, PNM, GIF or PDF file");
    if (name == "PDF")
        refuse("it is a PDF, which the nick program reads but the library does not");
    if (name == "GIF" || name == "JPEG" || name == "PNG" || name == "TIFF")
        refuse("cv::nick was built without the library for " + name);
    refuse("it is in the " + name + " format, which is not supported; convert it to JPEG, PNG or TIFF");
}

class FileReader final : public PageReader
{
public:
    FileReader(const String& filename, double maxPixels)
        : filename_(filename), maxPixels_(maxPixels), document_(openDocument(filename))
    {}

    int pageCount() const override { return document_.pageCount; }

    Size2f read(OutputArray page, int index, bool keepColor) const override
    {
        constexpr const char* READ = "PageReader::read";
        return aboutFile(READ, filename_, [&] {
            if (index < 0 || index >= pageCount())
                rejectArgument(READ, "index", std::to_string(index), format("from 0 to %d", pageCount() - 1));
            StoredPage stored = document_.decode(index, {maxPixels_, keepColor});
            const Size2f dpi = present(stored, keepColor);
            checkOutput(READ, "page", page, stored.pixels.size(), stored.pixels.type());
            page.move(stored.pixels);
            return dpi;
        });
    }

private:
    std::string filename_;
    double maxPixels_;
    Document document_;
};

} // namespace

PageReader::~PageReader() = default;

String PageReader::detectFormat(const String& filename)
{
    return aboutFile("PageReader::detectFormat", filename, [&] { return formatOf(Bytes::ofFile(filename)); });
}

Ptr<PageReader> PageReader::create(const String& filename, double maxPixels)
{
    constexpr const char* CREATE = "PageReader::create";
    if (!(maxPixels >= 1))
        rejectArgument(CREATE, "maxPixels", numberText(maxPixels), "at least 1");
    return aboutFile(CREATE, filename, [&] { return makePtr<FileReader>(filename, maxPixels); });
}

Size2f readPage(const String& filename, OutputArray page, int index, bool keepColor)
{
    return PageReader::create(filename)->read(page, index, keepColor);
}

} // namespace cv::nick
