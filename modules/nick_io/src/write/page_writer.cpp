// SPDX-License-Identifier: Apache-2.0
// PageWriter: finds a format's encoder, and gives the file its name when it is whole.
#include <functional>
#include <map>
#include <utility>

#include "codecs/failure.hpp"
#include "codecs/imgcodecs.hpp"
#include "results/formats.hpp"
#include "results/structure.hpp"
#include "support/images/checks.hpp"
#include "support/images/depth.hpp"
#include "write/bits.hpp"
#include "write/file_writer.hpp"

namespace cv::nick {
namespace {

constexpr const char *CREATE = "PageWriter::create", *ADD_PAGE = "PageWriter::addPage",
                     *COPY_PAGE = "PageWriter::copyPage";

class TextEncoder final : public Encoder
{
public:
    TextEncoder(Storage& file, int format, const std::string& source) : file_(file), document_(format, source)
    {
        file_.append(document_.head());
    }

    void addPage(const Picture& /*picture*/, const PageText& text) override
    {
        file_.append(document_.nextPage(text.text));
    }
    void finish() override
    {
        file_.append(document_.foot());
        if (document_.lacksTables())
            warnings.emplace_back(NO_TABLE);
    }

private:
    Storage& file_;
    TextDocument document_;
};

class OnePageEncoder final : public Encoder
{
public:
    using Encode = std::function<void(Storage&, const Picture&)>;

    OnePageEncoder(Storage& file, Encode encode) : file_(file), encode_(std::move(encode)) {}

    void addPage(const Picture& picture, const PageText& /*text*/) override
    {
        if (!encode_)
            refuse("this format holds one page; TIFF and PDF hold more");
        std::exchange(encode_, nullptr)(file_, picture);
    }

private:
    Storage& file_;
    Encode encode_;
};

std::function<std::unique_ptr<Encoder>(Storage&)> onePage(const OnePageEncoder::Encode& encode)
{
    return [=](Storage& file) { return std::make_unique<OnePageEncoder>(file, encode); };
}

void encodePbm(Storage& file, const Picture& picture)
{
    const Mat& image = picture.pixels;
    const Mat1b bits = packBits(image, 0);
    if (bits.empty())
        refuse("PBM needs a grey image that holds only 0 and 255");
    file.append(format("P4\n%d %d\n", image.cols, image.rows));
    file.append({bits.ptr<char>(), bits.total()});
}

void stateResolutionOfBmp(Storage& file, Size2f dpi)
{
    constexpr uint64_t OFFSET = 38;
    constexpr double INCHES_PER_METRE = 1 / 0.0254;
    std::string fields;
    for (const float dots : {dpi.width, dpi.height})
    {
        for (int shift = 0; shift < 32; shift += 8)
            fields += static_cast<char>(cvRound(dots * INCHES_PER_METRE) >> shift);
    }
    file.writeAt(OFFSET, fields);
}

OnePageEncoder::Encode encoderFor(const std::string& extension)
{
#ifdef NICK_HAVE_JPEG
    constexpr int JPEG_QUALITY = 95; // that of imwrite()
    if (const std::string lower = toLowerCase(extension); lower == ".jpg" || lower == ".jpeg" || lower == ".jpe")
        return [](Storage& file, const Picture& picture) { file.append(encodeJpeg(picture, JPEG_QUALITY)); };
#endif
    if (extension.size() < 2 || !imgcodecs().canWrite(extension))
        rejectArgument(CREATE, "the extension", "'" + extension + "'",
                       "that of a known format, such as .png, .tif, .pbm or .pdf");
    return [=](Storage& file, const Picture& picture) {
        const std::vector<uchar> bytes = imgcodecs().encode(extension, picture.pixels);
        if (bytes.empty())
            refuse("OpenCV cannot encode this image as " + extension);
        file.append({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        if (bytes.front() == 'B' && bytes.at(1) == 'M')
            stateResolutionOfBmp(file, picture.dpi);
    };
}

int formatOfExtension(const std::string& extension)
{
    static const std::map<std::string, int> FORMATS{
        {".txt", FORMAT_TEXT},  {".tsv", FORMAT_TSV}, {".hocr", FORMAT_HOCR},   {".xml", FORMAT_ALTO},
        {".json", FORMAT_JSON}, {".pdf", FORMAT_PDF}, {".tif", FORMAT_TIFF},    {".tiff", FORMAT_TIFF},
        {".png", FORMAT_PNG},   {".pbm", FORMAT_PBM}, {".md", FORMAT_MARKDOWN}, {".csv", FORMAT_CSV},
        {".xlsx", FORMAT_XLSX}};
    const auto found = FORMATS.find(toLowerCase(extension));
    return found != FORMATS.end() ? found->second : FORMAT_AUTO;
}

/// Whether it holds what was read, and no picture.
bool isText(int format)
{
    return (format >= FORMAT_TEXT && format <= FORMAT_JSON) || format >= FORMAT_MARKDOWN;
}

void checkRange(const char* name, int value, int first, int last, const char* kind)
{
    if (value < first || value > last)
        rejectArgument(CREATE, name, std::to_string(value), format("a %s, from %d to %d", kind, first, last));
}

Ptr<FileReader> ownReader(const Ptr<PageReader>& reader)
{
    Ptr<FileReader> file = reader.dynamicCast<FileReader>();
    if (!file)
        rejectArgument(COPY_PAGE, "reader", reader ? "of another class" : "empty", "one that PageReader has made");
    return file;
}

/// A page that was stored as CMYK, or that has lost its colours, no longer fits its profile.
bool describes(const std::string& profile, const Mat& picture)
{
    constexpr size_t HEADER = 128, COLOUR_SPACE = 16;
    return profile.size() > HEADER && profile.compare(COLOUR_SPACE, 4, picture.channels() == 1 ? "GRAY" : "RGB ") == 0;
}

void checkSize(const char* function, Size size, const OCRResult& text)
{
    if (!text.words.empty() && size != text.imageSize)
        rejectArgument(function, "image", format("%dx%d", size.width, size.height),
                       format("the size that was read, %dx%d", text.imageSize.width, text.imageSize.height));
}

} // namespace

Ptr<FileWriter> FileWriter::open(const std::optional<std::string>& filename, int format, const String& source,
                                 const WriterParams& params)
{
    checkRange("format", format, filename ? FORMAT_AUTO : FORMAT_TEXT, FORMAT_XLSX, "FileFormat");
    checkRange("picture", params.picture, PDF_PICTURE_ORIGINAL, PDF_PICTURE_MIXED, "PdfPicture");
    checkRange("text", params.text, PDF_TEXT_KEEP, PDF_TEXT_ADD, "PdfText");
    return aboutFile(CREATE, filename.value_or(IN_MEMORY),
                     [&] { return makePtr<FileWriter>(filename, format, source, params); });
}

FileWriter::FileWriter(const std::optional<std::string>& filename, int format, const String& source,
                       const WriterParams& params)
    : name_(filename.value_or(IN_MEMORY)), isInMemory_(!filename),
      format_(format == FORMAT_AUTO ? formatOfExtension(fs::u8path(name_).extension().u8string()) : format),
      params_(params), makeEncoder_(makerFor(source))
{}

void FileWriter::restrictTo(const String& filename)
{
    const fs::path input = fs::u8path(filename);
    file_ ? file_->restrictTo(input) : inputs_.push_back(input);
}

FileWriter::EncoderMaker FileWriter::makerFor(const String& source) const
{
    if (isText(format_) && format_ != FORMAT_XLSX)
        return [=](Storage& file) { return std::make_unique<TextEncoder>(file, format_, source); };
    switch (format_)
    {
    case FORMAT_AUTO:
        return onePage(encoderFor(fs::u8path(name_).extension().u8string()));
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
#ifdef NICK_HAVE_XLSX
    case FORMAT_XLSX:
        return makeXlsxEncoder;
#endif
#ifdef NICK_HAVE_PDF
    case FORMAT_PDF:
        return [=](Storage& file) {
            // The folder that has room for the file is the likeliest to have room for its parts.
            const auto spool =
                isInMemory_ ? std::shared_ptr<Storage>(std::make_shared<MemoryStorage>())
                            : std::make_shared<File>(File::temporary(fs::absolute(fs::u8path(name_)).parent_path()));
            return makePdfEncoder(file, spool, fs::u8path(source).filename().u8string(), params_);
        };
#endif
    default:
        CV_Error(Error::StsNotImplemented, "cv::nick was built without the library for this format");
    }
}

Encoder& FileWriter::encoder()
{
    if (!encoder_ && !isInMemory_)
        file_ = std::make_unique<AtomicFile>(fs::u8path(name_), inputs_);
    if (!encoder_)
        encoder_ = makeEncoder_(file_ ? static_cast<Storage&>(file_->file()) : memory_);
    return *encoder_;
}

void FileWriter::addPage(InputArray image, Size2f dpi, const OCRResult& text)
{
    if (!isText(format_))
        checkPage(ADD_PAGE, "image", image);
    checkDpi(ADD_PAGE, dpi);
    if (format_ == FORMAT_PDF)
        checkSize(ADD_PAGE, image.size(), text);
    dpi = format_ == FORMAT_PDF ? dpiOnPaper(image.size(), dpi) : dpi;
    attempt(ADD_PAGE, [&] {
        const Mat picture = isText(format_) ? Mat() : toEightBitPicture(image);
        const auto shown = [&] { return Mat(picture); };
        encoder().addPage({picture, dpi}, format_ == FORMAT_PDF ? sortText(text, shown, {}) : PageText{text, {}});
    });
}

void FileWriter::copyPage(const Ptr<PageReader>& reader, int index, const OCRResult& text)
{
    const Ptr<FileReader> file = ownReader(reader);
    PageEdit page;
    page.reader = reader;
    page.index = index;
    page.text.text = text;
    const bool needsNoPixels = isText(format_) || (format_ == FORMAT_PDF && file->formatName() == "PDF");
    PageNotes notes;
    page.dpi = file->readAndRemember(page.image, index, needsNoPixels ? PART_NOTHING : PART_ALL, true, notes);
    page.profile = notes.profile;
    if (format_ == FORMAT_PDF && !text.words.empty())
    {
        checkSize(COPY_PAGE,
                  page.image.empty() ? Size(std::max(text.imageSize.width, 1), std::max(text.imageSize.height, 1))
                                     : page.image.size(),
                  text);
        TextRequest request;
        request.wantsLayer = true;
        request.pdfText = params_.text;
        page.text = file->sortText(index, text, request, page.image);
    }
    editPage(page);
}

void FileWriter::editPage(const PageEdit& given)
{
    const Ptr<FileReader> file = given.reader ? ownReader(given.reader) : nullptr;
    checkDpi(COPY_PAGE, given.dpi);
    const PageEdit page = papers_.fitted(given);
    if (!isText(format_) && (!file || page.replacesPicture || !page.image.empty()))
        checkPage(COPY_PAGE, "image", page.image);
    attempt(COPY_PAGE, [&] {
        checkNumbers(page.text.layer);
        if (file)
            restrictTo(file->filename());
        if (file && encoder().copyPage(file, page))
            return;
        if (isText(format_))
            return encoder().addPage({}, page.text);
        Mat image = page.image;
        PageNotes notes{{}, page.profile};
        if (image.empty())
            file->readAndRemember(image, page.index, PART_ALL, true, notes);
        image = toEightBitPicture(image);
        const bool isStated = format_ == FORMAT_PDF && (!page.dpiIsChosen || page.dpi.empty());
        encoder().addPage({format_ == FORMAT_PDF ? image : withMargins(image, page.dpi, page.paper),
                           isStated ? dpiOnPaper(image.size(), page.dpi) : page.dpi,
                           describes(notes.profile, image) ? notes.profile : "", page.paper},
                          page.text);
    });
}

void FileWriter::close()
{
    attempt("PageWriter::close", [&] {
        if (!encoder_)
            refuse("a file needs at least one page");
        encoder_->finish();
        warnings_ = std::exchange(encoder_, nullptr)->warnings;
        if (file_)
            file_->commit(params_.overwrite);
    });
    isComplete_ = true;
    end();
}

std::vector<String> FileWriter::writingWarnings() const
{
    return encoder_ ? encoder_->warnings : warnings_;
}

std::vector<uchar> FileWriter::encodedBytes() const
{
    if (!isInMemory_ || !isComplete_)
        CV_Error(Error::StsError,
                 "PageWriter::encodedBytes: it needs a writer from createInMemory() that has been closed");
    return {memory_.content.begin(), memory_.content.end()};
}

/// A file that lacks a page must not get its name, so a failure ends the writer.
void FileWriter::attempt(const char* function, const std::function<void()>& step)
{
    try
    {
        aboutFile(function, name_, [&] { makeEncoder_ ? step() : refuse("the writer is closed or has failed"); });
    }
    catch (...)
    {
        end();
        throw;
    }
}

void FileWriter::end()
{
    makeEncoder_ = nullptr;
    encoder_.reset();
    file_.reset();
}

PageWriter::~PageWriter() = default;

Ptr<PageWriter> PageWriter::create(const String& filename, int format, const String& source, const WriterParams& params)
{
    const auto writer = FileWriter::open(filename, format, source, params);
    writer->restrictTo(source);
    return writer;
}

Ptr<PageWriter> PageWriter::createInMemory(int format, const String& source, const WriterParams& params)
{
    return FileWriter::open(std::nullopt, format, source, params);
}

} // namespace cv::nick
