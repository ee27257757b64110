// SPDX-License-Identifier: Apache-2.0
// OCR, its parameters and its results.
#include <chrono>

#include "arrays.hpp"
#include "record.hpp"

namespace cv::nick::python {
namespace {

using Callback = std::optional<nb::typed<nb::callable, nb::object(double)>>;

/// Calls `read(progress)` without the GIL. Ctrl-C, or an exception in the callback, cancels it and is raised.
template <class Read>
auto interruptibly(const Callback& callback, const Read& read)
{
    // Taking the GIL may mean waiting for another thread, so signals are looked for only now and then.
    constexpr std::chrono::milliseconds BETWEEN_LOOKS(200);
    auto lastLook = std::chrono::steady_clock::now();
    std::exception_ptr failure;
    const OCR::Progress progress = [&](double done) {
        if (failure || (!callback && std::chrono::steady_clock::now() - lastLook < BETWEEN_LOOKS))
            return !failure;
        lastLook = std::chrono::steady_clock::now();
        const nb::gil_scoped_acquire held;
        try
        {
            if (PyErr_CheckSignals() != 0)
                nb::raise_python_error();
            const nb::object answer = callback ? (*callback)(done) : nb::none();
            return answer.is_none() || static_cast<bool>(nb::bool_(answer));
        }
        catch (const nb::python_error&)
        {
            failure = std::current_exception();
            return false;
        }
    };
    try
    {
        auto result = withoutGil([&] { return read(progress); });
        if (!failure)
            return result;
    }
    catch (const Exception&)
    {
        if (!failure)
            throw;
    }
    std::rethrow_exception(failure);
}

void addParameters(nb::module_& module)
{
    addConstants(module, {NICK_NAMED(OCR_MODE_PAGE), NICK_NAMED(OCR_MODE_BLOCK), NICK_NAMED(OCR_MODE_LINE),
                          NICK_NAMED(OCR_MODE_WORD), NICK_NAMED(OCR_MODE_SPARSE), NICK_NAMED(OCR_MODE_PLATE),
                          NICK_NAMED(PREPARE_NONE), NICK_NAMED(PREPARE_POLARITY), NICK_NAMED(PREPARE_FLATTEN),
                          NICK_NAMED(PREPARE_DESKEW), NICK_NAMED(PREPARE_ORIENTATION), NICK_NAMED(PREPARE_SCALE),
                          NICK_NAMED(PREPARE_LAYOUT), NICK_NAMED(PREPARE_STRAIGHTEN), NICK_NAMED(PREPARE_ALL)});
    Record<OCRParams>(module, "OCRParams", "The options of OCR.create(), as in OCRParams(mode=OCR_MODE_LINE).")
        .field("mode", &OCRParams::mode, "What the image holds: one of the OCR_MODE constants.")
        .field("prepare", &OCRParams::prepare, "The preprocessing steps: PREPARE constants, joined by |.")
        .field("dataFolder", &OCRParams::dataFolder, "The folder of the .traineddata files; empty for the usual one.")
        .field("whitelist", &OCRParams::whitelist, "The only characters to read, besides the space; empty for all.")
        .field("timeLimit", &OCRParams::timeLimit, "Seconds for each image; 0 for no limit.")
        .field("variables", &OCRParams::variables, "Tesseract's variables, each as name=value. Assign a whole list.");
}

void addResults(nb::module_& module)
{
    constexpr const char* BOX = "Its x, y, width and height in the caller's image.";
    addConstants(module, {NICK_NAMED(REGION_TEXT), NICK_NAMED(REGION_TABLE), NICK_NAMED(REGION_PICTURE),
                          NICK_NAMED(REGION_RULE), NICK_NAMED(REGION_UNREAD), NICK_NAMED(ROLE_PARAGRAPH),
                          NICK_NAMED(ROLE_TITLE), NICK_NAMED(ROLE_HEADING), NICK_NAMED(ROLE_LIST_ITEM),
                          NICK_NAMED(ROLE_CAPTION), NICK_NAMED(ROLE_FOOTNOTE), NICK_NAMED(ROLE_PAGE_HEADER),
                          NICK_NAMED(ROLE_PAGE_FOOTER)});
    Record<TextBox>(module, "TextBox", "A word or a line.")
        .field("text", &TextBox::text, "What it says.")
        .field("box", &TextBox::box, BOX)
        .field("confidence", &TextBox::confidence, "From 0 to 100.")
        .field("line", &TextBox::line, "The index in OCRResult.lines.")
        .field("paragraph", &TextBox::paragraph, "Counted from 0.")
        .field("language", &TextBox::language, "As OCR.create() names it. It may be empty.");
    Record<PageRegion>(module, "PageRegion", "A part of a page. The fields after its box are for text and tables.")
        .field("type", &PageRegion::type, "One of the REGION constants.")
        .field("box", &PageRegion::box, BOX)
        .field("firstLine", &PageRegion::firstLine, "The index in OCRResult.lines.")
        .field("lineCount", &PageRegion::lineCount, "How many lines it has from there.")
        .field("angle", &PageRegion::angle, "Degrees by which its lines are turned clockwise.")
        .field("letterHeight", &PageRegion::letterHeight, "About that of a capital, in pixels.")
        .field("lightOnDark", &PageRegion::lightOnDark, "Whether most of its text is lighter than the background.")
        .field("vertical", &PageRegion::vertical, "Whether upright characters stand one under another.")
        .field("rows", &PageRegion::rows, "Of a table.")
        .field("columns", &PageRegion::columns, "Of a table.")
        .field("role", &PageRegion::role, "One of the ROLE constants.")
        .field("level", &PageRegion::level, "Of a heading, from 1 for the highest.");
    Record<TableCell>(module, "TableCell", "A cell of a table, with or without text.")
        .field("text", &TableCell::text, "With a line feed between its lines.")
        .field("box", &TableCell::box, BOX)
        .field("region", &TableCell::region, "The index of its table in OCRResult.regions.")
        .field("row", &TableCell::row, "Counted from 0.")
        .field("column", &TableCell::column, "Counted from 0, in reading order.")
        .field("rowSpan", &TableCell::rowSpan, "How many rows it covers.")
        .field("columnSpan", &TableCell::columnSpan, "How many columns it covers.")
        .field("firstWord", &TableCell::firstWord, "The index in OCRResult.words.")
        .field("wordCount", &TableCell::wordCount, "How many words it has from there.");
    Record<OCRResult>(module, "OCRResult", "What was read in one image. Other lists can be given only to a new one.")
        .field("text", &OCRResult::text, "With a line feed after each line, and an empty line between paragraphs.")
        .field("confidence", &OCRResult::confidence, "The words' mean, from 0 to 100.")
        .list("lines", &OCRResult::lines, "In reading order.")
        .list("words", &OCRResult::words, "In reading order.")
        .field("imageSize", &OCRResult::imageSize, "The width and height of the caller's image.")
        .field("angle", &OCRResult::angle, "Degrees by which the text is turned clockwise, from -180 to 180.")
        .list("regions", &OCRResult::regions, "Text and tables in reading order, and then the rest.")
        .list("cells", &OCRResult::cells, "Table by table, and row by row.")
        .field("engine", &OCRResult::engine, "'tesseract', 'neural' or 'best'.")
        .field("otherLanguage", &OCRResult::otherLanguage,
               "The language that the text seems to be in, if it was read in another.");
}

/// nanobind holds this by value, and so needs to know nothing of cv::Ptr.
struct Reader
{
    Ptr<OCR> ocr;
};

void loadRuntime()
{
    nb::module_::import_("_opencv_nick_launcher").attr("load_runtime")();
}

Reader createUsual(const std::string& languages, const OCRParams& params)
{
    if (!findModels().detector.path.empty())
        loadRuntime();
    return withoutGil([&] { return Reader{OCR::create(languages, params)}; });
}

template <Ptr<OCR> (*create)(const String&, const String&, const OCRParams&)>
Reader createWithModels(const std::optional<std::filesystem::path>& folder, const std::string& languages,
                        const OCRParams& params)
{
    loadRuntime();
    return withoutGil([&] { return Reader{create(folder ? folder->u8string() : "", languages, params)}; });
}

void addFactories(nb::class_<Reader>& type)
{
    const auto params = "params"_a.sig("...") = OCRParams();
    type.def_static("isAvailable", OCR::isAvailable, "Whether the package was built with Tesseract.")
        .def_static("tesseractVersion", OCR::tesseractVersion, "Such as '5.3.0'; empty without Tesseract.")
        .def_static(
            "create", createUsual, "languages"_a = "eng", params,
            "Reads as createBest() if its models are installed, and otherwise with Tesseract. The languages have "
            "Tesseract's names, as in 'eng+fra'.")
        .def_static(
            "createTesseract",
            [](const std::string& languages, const OCRParams& given) {
                return Reader{OCR::createTesseract(languages, given)};
            },
            "languages"_a = "eng", params, ReleasesGil(), "Reads with Tesseract alone.")
        .def_static("createNeural", createWithModels<OCR::createNeural>, "modelFolder"_a = nb::none(),
                    "languages"_a = "eng", params,
                    R"(Reads with the PP-OCRv6 models, which make fewer errors on bad pictures and take more time.

It needs the package onnxruntime. Without modelFolder, the models are looked for in OPENCV_NICK_MODELS, or else in the
cache of `hf download`. The command `nick models` says how to get them.)")
        .def_static("createBest", createWithModels<OCR::createBest>, "modelFolder"_a = nb::none(),
                    "languages"_a = "eng", params,
                    "Reads with Tesseract first, and with the models of createNeural() where that is doubtful.");
}

void addRecognition(nb::class_<Reader>& type)
{
    const auto dpi = "dpi"_a = Size2f();
    const auto progress = "progress"_a = nb::none();
    type.def(
            "recognize",
            [](const Reader& self, const ArrayLike& given, Size2f resolution, const Callback& callback) {
                const Image image(given, "image");
                return interruptibly(callback, [&](const OCR::Progress& report) {
                    return self.ocr->recognize(image.pixels, resolution, report);
                });
            },
            "image"_a.none(), dpi, progress,
            R"(Reads one image, which is uint8 or uint16, in grey, BGR or BGRA.

dpi is its resolution across and down, or (0, 0) if that is not known. progress is called with the share of the work
that is done, from 0 to 1. If it returns False, the call is cancelled and raises RuntimeError.)")
        .def(
            "recognizeRegions",
            [](const Reader& self, const ArrayLike& given, const std::vector<Rect>& regions, Size2f resolution,
               const Callback& callback) {
                const Image image(given, "image");
                return interruptibly(callback, [&](const OCR::Progress& report) {
                    return self.ocr->recognizeRegions(image.pixels, regions, resolution, report);
                });
            },
            "image"_a.none(), "regions"_a, dpi, progress, "Reads each (x, y, width, height) on its own, in parallel.")
        .def(
            "recognizeBatch",
            [](const Reader& self, const std::vector<ArrayLike>& given, Size2f resolution, const Callback& callback) {
                const Images images(given, "images");
                return interruptibly(callback, [&](const OCR::Progress& report) {
                    return self.ocr->recognizeBatch(images.pixels, resolution, report);
                });
            },
            "images"_a, dpi, progress, "Reads images in parallel, and returns their results in order.");
}

} // namespace

void addOcr(nb::module_& module)
{
    addParameters(module);
    addResults(module);
    nb::class_<Reader> type(
        module, "OCR",
        "Reads text. Make one with create(), or with the function for one engine. Many threads can share it.");
    addFactories(type);
    addRecognition(type);
}

} // namespace cv::nick::python
