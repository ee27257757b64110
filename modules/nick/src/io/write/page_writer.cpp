// SPDX-License-Identifier: Apache-2.0
// PageWriter: finds a format's encoder, and publishes its draft.
#include <functional>
#include <map>
#include <utility>

#include "base/checks.hpp"
#include "document/depth.hpp"
#include "io/failure.hpp"
#include "io/imgcodecs.hpp"
#include "io/results/formats.hpp"
#include "io/write/bits.hpp"
#include "io/write/encoders.hpp"
#include "opencv2/nick/output.hpp"

namespace cv::nick {
namespace {

constexpr const char *CREATE = "PageWriter::create", *ADD_PAGE = "PageWriter::addPage";

using EncoderMaker = std::function<std::unique_ptr<Encoder>(Draft&)>;

class TextEncoder final : public Encoder
{
public:
    TextEncoder(Draft& draft, int format, const std::string& source) : draft_(draft), document_(format, source)
    {
        draft_.write(document_.head());
    }

    void addPage(const Mat& /*image*/, Size2f /*dpi*/, const OCRResult& text) override
    {
        draft_.write(document_.nextPage(text));
    }
    void finish() override { draft_.write(document_.foot()); }

private:
    Draft& draft_;
    TextDocument document_;
};

class OnePageEncoder final : public Encoder
{
public:
    using Encode = std::function<void(Draft&, const Mat&, Size2f)>;

    OnePageEncoder(Draft& draft, Encode encode) : draft_(draft), encode_(std::move(encode)) {}

    void addPage(const Mat& image, Size2f dpi, const OCRResult& /*text*/) override
    {
        if (!encode_)
            refuse("this format holds one page; TIFF and PDF hold more");
        std::exchange(encode_, nullptr)(draft_, image, dpi);
    }

private:
    Draft& draft_;
    Encode encode_;
};

EncoderMaker onePage(const OnePageEncoder::Encode& encode)
{
    return [=](Draft& draft) { return std::make_unique<OnePageEncoder>(draft, encode); };
}

void encodePbm(Draft& draft, const Mat& image, Size2f /*dpi*/)
{
    const Mat1b bits = packBits(image, 0);
    if (bits.empty())
        refuse("PBM needs a grey image that holds only 0 and 255");
    draft.write(format("P4\n%d %d\n", image.cols, image.rows));
    draft.write({bits.ptr<char>(), bits.total()});
}

EncoderMaker withOpenCV(const std::string& extension)
{
    if (extension.size() < 2 || !imgcodecs().canWrite(extension))
        rejectArgument(CREATE, "the extension", "'" + extension + "'",
                       "that of a known format, such as .png, .tif, .pbm or .pdf");
    return onePage([=](Draft& draft, const Mat& image, Size2f /*dpi*/) {
        const std::vector<uchar> bytes = imgcodecs().encode(extension, image);
        if (bytes.empty())
            refuse("OpenCV cannot encode this image as " + extension);
        draft.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    });
}

int formatOfExtension(const std::string& extension)
{
    static const std::map<std::string, int> FORMATS{
        {".txt", FORMAT_TEXT},  {".tsv", FORMAT_TSV}, {".hocr", FORMAT_HOCR}, {".xml", FORMAT_ALTO},
        {".json", FORMAT_JSON}, {".pdf", FORMAT_PDF}, {".tif", FORMAT_TIFF},  {".tiff", FORMAT_TIFF},
        {".png", FORMAT_PNG},   {".pbm", FORMAT_PBM}};
    const auto found = FORMATS.find(toLowerCase(extension));
    return found != FORMATS.end() ? found->second : FORMAT_AUTO;
}

bool isText(int format)
{
    return format >= FORMAT_TEXT && format <= FORMAT_JSON;
}

EncoderMaker makerFor(int format, const std::string& extension, const std::string& source)
{
    if (isText(format))
        return [=](Draft& draft) { return std::make_unique<TextEncoder>(draft, format, source); };
    switch (format)
    {
    case FORMAT_AUTO:
        return withOpenCV(extension);
    case FORMAT_PBM:
        return onePage(encodePbm);
#ifdef NICK_HAVE_PNG
    case FORMAT_PNG:
        return onePage(encodePng);
#endif
#ifdef NICK_HAVE_TIFF
    case FORMAT_TIFF:
        return makeTiffEncoder;
#endif
#ifdef NICK_HAVE_TESSERACT
    case FORMAT_PDF:
        return [=](Draft& draft) { return makePdfEncoder(draft, std::filesystem::path(source).filename().string()); };
#endif
    default:
        CV_Error(Error::StsNotImplemented, format == FORMAT_PDF
                                               ? "cv::nick was built without Tesseract, whose Leptonica a PDF needs"
                                               : "cv::nick was built without the library for this format");
    }
}

class FileWriter final : public PageWriter
{
public:
    FileWriter(const String& filename, int format, const String& source) : filename_(filename)
    {
        const std::string extension = std::filesystem::path(filename).extension().string();
        format_ = format == FORMAT_AUTO ? formatOfExtension(extension) : format;
        makeEncoder_ = makerFor(format_, extension, source);
    }

    void addPage(InputArray image, Size2f dpi, const OCRResult& text) override
    {
        if (!isText(format_))
            checkPage(ADD_PAGE, "image", image);
        checkDpi(ADD_PAGE, dpi);
        const Size size = image.size();
        if (format_ == FORMAT_PDF && !text.words.empty() && size != text.imageSize)
            rejectArgument(ADD_PAGE, "image", format("%dx%d", size.width, size.height),
                           format("the size that was read, %dx%d", text.imageSize.width, text.imageSize.height));
        attempt(ADD_PAGE, [&] {
            if (!encoder_)
            {
                draft_ = std::make_unique<Draft>(filename_);
                encoder_ = makeEncoder_(*draft_);
            }
            encoder_->addPage(isText(format_) ? Mat() : toEightBitPicture(image), dpi, text);
        });
    }

    void close() override
    {
        attempt("PageWriter::close", [&] {
            if (!encoder_)
                refuse("a file needs at least one page");
            encoder_->finish();
            encoder_.reset();
            draft_->publish();
        });
        end();
    }

private:
    /// A file that lacks a page must not be published, so a failure ends the writer.
    void attempt(const char* function, const std::function<void()>& step)
    {
        try
        {
            aboutFile(function, filename_,
                      [&] { makeEncoder_ ? step() : refuse("the writer is closed or has failed"); });
        }
        catch (...)
        {
            end();
            throw;
        }
    }

    void end()
    {
        makeEncoder_ = nullptr;
        encoder_.reset();
        draft_.reset();
    }

    std::string filename_;
    int format_;
    EncoderMaker makeEncoder_;
    std::unique_ptr<Draft> draft_;
    std::unique_ptr<Encoder> encoder_;
};

} // namespace

PageWriter::~PageWriter() = default;

Ptr<PageWriter> PageWriter::create(const String& filename, int format, const String& source)
{
    if (format < FORMAT_AUTO || format > FORMAT_PBM)
        rejectArgument(CREATE, "format", std::to_string(format), "a FileFormat, from 0 to 9");
    return aboutFile(CREATE, filename, [&] { return makePtr<FileWriter>(filename, format, source); });
}

} // namespace cv::nick
