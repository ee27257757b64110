// SPDX-License-Identifier: Apache-2.0
#include "batch/formats.hpp"

#include <algorithm>
#include <map>

#include "batch/errors.hpp"
#include "support/lists.hpp"

namespace cv::nick::batch {
namespace {

/// The extension that the table has for this one.
std::string usualExtension(const std::string& extension)
{
    static const std::map<std::string, std::string> OTHERS{
        {".html", ".hocr"}, {".tiff", ".tif"}, {".jpeg", ".jpg"}, {".jpe", ".jpg"}};
    const auto found = OTHERS.find(extension);
    return found != OTHERS.end() ? found->second : extension;
}

const Format* formatNamed(const std::vector<Format>& formats, const std::string& extension)
{
    const auto found = std::find_if(formats.begin(), formats.end(), [&](const Format& format) {
        return usualExtension(format.extension) == usualExtension(extension);
    });
    return found != formats.end() ? &*found : nullptr;
}

/// The image commands leave other extensions to OpenCV.
Format formatOfName(const std::string& extension, bool ocr)
{
    const std::vector<Format> own = formatsFor(ocr);
    if (const Format* format = formatNamed(own, extension); format != nullptr && format->code != FORMAT_AUTO)
        return usualExtension(extension) == ".tif" ? Format{extension.substr(1), extension, FORMAT_TIFF} : *format;
    if (ocr)
        throw UsageError("the output would be txt, but is named " + extension +
                         "; ocr writes .txt, .md, .csv, .xlsx, .tsv, .hocr, .xml, .json and .pdf, or into a folder "
                         "whose name ends in /");
    if (formatNamed(formatsFor(true), extension) != nullptr)
        throw UsageError("only ocr writes " + extension + "; try .png, .tif, .pbm or .pdf");
    return {"", extension, FORMAT_AUTO};
}

} // namespace

std::vector<Format> formatsFor(bool ocr)
{
    if (ocr)
        return {{"txt", ".txt", FORMAT_TEXT},   {"md", ".md", FORMAT_MARKDOWN}, {"csv", ".csv", FORMAT_CSV},
                {"xlsx", ".xlsx", FORMAT_XLSX}, {"tsv", ".tsv", FORMAT_TSV},    {"hocr", ".hocr", FORMAT_HOCR},
                {"alto", ".xml", FORMAT_ALTO},  {"json", ".json", FORMAT_JSON}, {"pdf", ".pdf", FORMAT_PDF}};
    return {{"png", ".png", FORMAT_PNG}, {"tif", ".tif", FORMAT_TIFF}, {"tiff", ".tiff", FORMAT_TIFF},
            {"pbm", ".pbm", FORMAT_PBM}, {"jpg", ".jpg", FORMAT_AUTO}, {"pdf", ".pdf", FORMAT_PDF}};
}

std::vector<Format> chooseFormats(const Settings& settings, const fs::path& file)
{
    const bool ocr = settings.page.command == Command::OCR;
    const std::string extension = toLowerCase(file.extension().u8string());
    std::vector<Format> formats = filtered(formatsFor(ocr), [&](const Format& format) {
        return std::count(settings.formats.begin(), settings.formats.end(), format.name) > 0;
    });
    if (formats.size() == 1 && !file.empty() && formatNamed(formats, extension) == nullptr)
        throw UsageError("the output would be " + formats.front().name + ", but is named " + extension +
                         "; see --format");
    const Format named = file.empty() ? formatsFor(ocr).front() : formatOfName(extension, ocr);
    if (formats.empty())
        formats = {named};
    if (settings.output.empty() && formats.front().code == FORMAT_AUTO)
        throw UsageError(formats.front().name + " cannot go to standard output; give -o a file or a folder");
    if (!ocr && formats.size() > 1)
        throw UsageError("only ocr takes several formats at once");
    try
    {
        for (const Format& format : formats)
            PageWriter::create(file.empty() ? "--format " + format.extension : file.u8string(), format.code);
    }
    catch (const Exception& error)
    {
        throw UsageError(error.err);
    }
    return formats;
}

} // namespace cv::nick::batch
