// SPDX-License-Identifier: Apache-2.0
// Reading and writing pages.
#include <mutex>

#include "arrays.hpp"
#include "record.hpp"

namespace cv::nick::python {
namespace {

using Path = std::filesystem::path;

struct Pages
{
    Ptr<PageReader> reader;
};

/// Without the GIL, two Python threads could be in one writer at once, which it does not allow.
class Writer
{
public:
    explicit Writer(const Ptr<PageWriter>& file) : file_(file) {}

    template <class Step>
    auto alone(const Step& step)
    {
        const nb::gil_scoped_release released;
        const std::lock_guard lock(*mutex_);
        if (!file_)
            CV_Error(Error::StsBadArg, "the writer was discarded, after an exception in its 'with' block");
        return step(*file_);
    }

    void close()
    {
        alone([&](PageWriter& file) {
            if (!isClosed_)
                file.close();
            isClosed_ = true;
        });
    }

    /// Removes what has been written, unless the file is complete.
    void discard()
    {
        alone([&](PageWriter& /*file*/) { file_.reset(); });
    }

private:
    Ptr<PageWriter> file_;
    bool isClosed_ = false;
    std::shared_ptr<std::mutex> mutex_ = std::make_shared<std::mutex>();
};

std::tuple<Size2f, Array> read(const PageReader& reader, int index, bool keepColor)
{
    Mat page;
    const Size2f dpi = withoutGil([&] { return reader.read(page, index, keepColor); });
    return {dpi, arrayOf(page)};
}

void addReader(nb::module_& module)
{
    const auto maxPixels = "maxPixels"_a = 1e9;
    const auto password = "password"_a = "";
    nb::class_<Pages>(module, "PageReader", "Reads the pages of an image file or a PDF. Many threads can share it.")
        .def_static(
            "detectFormat", [](const Path& filename) { return PageReader::detectFormat(filename.u8string()); },
            "filename"_a, ReleasesGil(), "The format that the file's first bytes announce, such as 'PNG'; or ''.")
        .def_static(
            "create",
            [](const Path& filename, double most, const std::string& key) {
                return Pages{PageReader::create(filename.u8string(), most, key)};
            },
            "filename"_a, maxPixels, password, ReleasesGil(),
            "Opens a file. A page with more than maxPixels is refused, and the password opens an encrypted PDF.")
        .def_static(
            "createInMemory",
            [](const nb::bytes& bytes, double most, const std::string& key) {
                const std::vector<uchar> content(bytes.c_str(), bytes.c_str() + bytes.size());
                return withoutGil([&] { return Pages{PageReader::createInMemory(content, most, key)}; });
            },
            "bytes"_a, maxPixels, password, "As create(), for the content of a file.")
        .def(
            "pageCount", [](const Pages& self) { return self.reader->pageCount(); }, ReleasesGil(), "At least 1.")
        .def(
            "read", [](const Pages& self, int index, bool keepColor) { return read(*self.reader, index, keepColor); },
            "index"_a = 0, "keepColor"_a = false, "Returns the resolution and the page, as readPage() does.")
        .def(
            "pageHasText", [](const Pages& self, int index) { return self.reader->pageHasText(index); }, "index"_a,
            ReleasesGil(), "Whether this page of a PDF has text, and nothing beside it that OCR could add to.")
        .def(
            "withTypedText",
            [](const Pages& self, int index, const OCRResult& read) { return self.reader->withTypedText(index, read); },
            "index"_a, "recognized"_a, ReleasesGil(),
            "Returns the result with the words that a PDF's page holds as text in the place of what OCR made of them.")
        .def(
            "readingWarnings", [](const Pages& self) { return self.reader->readingWarnings(); }, ReleasesGil(),
            "What is wrong in the pages so far, though they could be read.");
    module.def(
        "readPage",
        [](const Path& filename, int index, bool keepColor) {
            return read(*withoutGil([&] { return PageReader::create(filename.u8string()); }), index, keepColor);
        },
        "filename"_a, "index"_a = 0, "keepColor"_a = false,
        R"(Returns the resolution and one page of an image file or a PDF: `dpi, page = readPage("scan.png")`.

The resolution is (0, 0) if the file does not state it. The page is grey, or with keepColor BGR if it has colour.)");
}

void addFormats(nb::module_& module)
{
    addConstants(module,
                 {NICK_NAMED(FORMAT_AUTO), NICK_NAMED(FORMAT_TEXT), NICK_NAMED(FORMAT_TSV), NICK_NAMED(FORMAT_HOCR),
                  NICK_NAMED(FORMAT_ALTO), NICK_NAMED(FORMAT_JSON), NICK_NAMED(FORMAT_PDF), NICK_NAMED(FORMAT_TIFF),
                  NICK_NAMED(FORMAT_PNG), NICK_NAMED(FORMAT_PBM), NICK_NAMED(FORMAT_MARKDOWN), NICK_NAMED(FORMAT_CSV),
                  NICK_NAMED(FORMAT_XLSX), NICK_NAMED(PDF_PICTURE_ORIGINAL), NICK_NAMED(PDF_PICTURE_BW),
                  NICK_NAMED(PDF_PICTURE_MIXED), NICK_NAMED(PDF_TEXT_KEEP), NICK_NAMED(PDF_TEXT_REPLACE),
                  NICK_NAMED(PDF_TEXT_ADD)});
    Record<WriterParams>(module, "WriterParams", "The options of PageWriter.create(), as in WriterParams(pdfa=True).")
        .field("picture", &WriterParams::picture, "What a PDF shows of a scan: one of the PDF_PICTURE constants.")
        .field("text", &WriterParams::text, "For a PDF's page that has text already: one of the PDF_TEXT constants.")
        .field("upright", &WriterParams::upright, "Turns each page of a PDF so that its text is upright.")
        .field("pdfa", &WriterParams::pdfa, "Writes PDF/A-2b.")
        .field("overwrite", &WriterParams::overwrite, "If not, close() raises FileExistsError when the file exists.")
        .field("dropSignatures", &WriterParams::dropSignatures,
               "Removes digital signatures that the new PDF cannot keep. Without it, such a PDF is refused.");
    module.def("formatPages", formatPages, "pages"_a, "format"_a, "source"_a = "", ReleasesGil(),
               "Returns the results as one document in one of the formats that are text. source is the input's name.");
}

void addWriter(nb::module_& module)
{
    const auto params = "params"_a.sig("...") = WriterParams();
    const auto result = "result"_a.sig("...") = OCRResult();
    const auto source = "source"_a = "";
    nb::class_<Writer>(
        module, "PageWriter",
        "Writes a file page by page. It appears whole at close(), or at the end of a `with` block, or not at all.")
        .def_static(
            "create",
            [](const Path& filename, int format, const std::string& title, const WriterParams& given) {
                return Writer{PageWriter::create(filename.u8string(), format, title, given)};
            },
            "filename"_a, "format"_a.sig("FORMAT_AUTO") = int{FORMAT_AUTO}, source, params, ReleasesGil(),
            "By default the format follows from the extension. source is the input's name, and a new PDF's title.")
        .def_static(
            "createInMemory",
            [](int format, const std::string& title, const WriterParams& given) {
                return Writer{PageWriter::createInMemory(format, title, given)};
            },
            "format"_a, source, params, "As create(), for a file that encodedBytes() gives after close().")
        .def(
            "addPage",
            [](Writer& self, const ArrayLike& given, Size2f dpi, const OCRResult& text) {
                const auto image = given.is_none() ? std::nullopt : std::make_optional<Image>(given, "image");
                self.alone([&](PageWriter& file) { file.addPage(image ? image->pixels : Mat(), dpi, text); });
            },
            "image"_a.none(), "dpi"_a = Size2f(), result,
            "Adds an image and what was read from it. Text formats need no image. Without dpi, a PDF page gets a usual "
            "size.")
        .def(
            "copyPage",
            [](Writer& self, const Pages& reader, int index, const OCRResult& text) {
                self.alone([&](PageWriter& file) { file.copyPage(reader.reader, index, text); });
            },
            "reader"_a, "index"_a, result,
            "Adds a page of another file, and keeps as much of the original as the format can hold.")
        .def("close", &Writer::close, "Completes the file, which needs at least one page.")
        .def(
            "writingWarnings",
            [](Writer& self) { return self.alone([](PageWriter& file) { return file.writingWarnings(); }); },
            "What the pages so far have cost the original, such as its digital signature.")
        .def(
            "encodedBytes",
            [](Writer& self) {
                const std::vector<uchar> bytes = self.alone([](PageWriter& file) { return file.encodedBytes(); });
                return nb::bytes(bytes.data(), bytes.size());
            },
            "The file that a writer in memory has made.")
        .def(
            "__enter__", [](Writer& self) -> Writer& { return self; }, nb::rv_policy::none)
        .def("__exit__",
             [](Writer& self, const nb::args& failure) { failure[0].is_none() ? self.close() : self.discard(); });
}

} // namespace

void addFiles(nb::module_& module)
{
    addReader(module);
    addFormats(module);
    addWriter(module);
}

} // namespace cv::nick::python
