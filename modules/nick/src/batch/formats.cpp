// SPDX-License-Identifier: Apache-2.0
#include "batch/formats.hpp"

#include <algorithm>
#include <set>

#include "batch/errors.hpp"

namespace cv::nick::batch {
namespace {

void refuseTextName(const std::string& extension)
{
    for (const Format& format : formatsFor(true))
    {
        if (format.extension == extension)
            throw UsageError("only ocr writes " + extension + "; try .png, .tif, .pbm or .pdf");
    }
}

void refuseMisleadingName(const Format& chosen, const std::string& extension)
{
    static const std::set<std::string> NO_TEXT{".png", ".tif",  ".tiff", ".pbm", ".pdf",
                                               ".jpg", ".jpeg", ".doc",  ".docx"};
    if (NO_TEXT.count(extension) != 0 && (chosen.code != FORMAT_TIFF || extension.rfind(".tif", 0) != 0))
        throw UsageError("the output would be " + chosen.name + ", but is named " + extension + "; see --format");
}

} // namespace

std::vector<Format> formatsFor(bool ocr)
{
    if (ocr)
        return {{"txt", ".txt", FORMAT_TEXT},  {"tsv", ".tsv", FORMAT_TSV},    {"hocr", ".hocr", FORMAT_HOCR},
                {"alto", ".xml", FORMAT_ALTO}, {"json", ".json", FORMAT_JSON}, {"pdf", ".pdf", FORMAT_PDF}};
    return {{"png", ".png", FORMAT_PNG}, {"tif", ".tif", FORMAT_TIFF}, {"tiff", ".tiff", FORMAT_TIFF},
            {"pbm", ".pbm", FORMAT_PBM}, {"jpg", ".jpg", FORMAT_AUTO}, {"pdf", ".pdf", FORMAT_PDF}};
}

std::vector<Format> chooseFormats(const Settings& settings, const fs::path& file)
{
    const bool ocr = settings.page.command == Command::OCR;
    std::string extension = toLowerCase(file.extension().u8string());
    extension = extension == ".html" && ocr ? ".hocr" : extension;
    std::vector<Format> formats;
    for (const Format& format : formatsFor(ocr))
    {
        if (settings.formats.empty() ? format.extension == extension && format.code != FORMAT_AUTO
                                     : std::count(settings.formats.begin(), settings.formats.end(), format.name) > 0)
            formats.push_back(format);
    }
    if (formats.empty() && !ocr)
        refuseTextName(extension);
    if (formats.empty())
        formats = {ocr || file.empty() ? formatsFor(ocr).front() : Format{"", extension, FORMAT_AUTO}};
    if (settings.output.empty() && formats.front().code == FORMAT_AUTO)
        throw UsageError(formats.front().name + " cannot go to standard output; give -o a file or a folder");
    if (!ocr && formats.size() > 1)
        throw UsageError("only ocr takes several formats at once");
    if (formats.size() == 1 && formats.front().extension != extension)
        refuseMisleadingName(formats.front(), extension);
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
