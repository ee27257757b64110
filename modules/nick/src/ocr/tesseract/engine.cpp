// SPDX-License-Identifier: Apache-2.0
#include "ocr/tesseract/engine.hpp"

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <sstream>

#include <allheaders.h>
#include <tesseract/ocrclass.h>
#include <tesseract/resultiterator.h>

#include "base/checks.hpp"
#include "base/pix.hpp"

#ifdef __ELF__
// Null unless Tesseract brings OpenMP with it.
extern "C" __attribute__((weak)) int omp_get_max_active_levels();
extern "C" __attribute__((weak)) void omp_set_max_active_levels(int);
#endif

namespace cv::nick {
namespace {

// With this on, each line that reads badly is read again as a negative.
constexpr const char* INVERSION = "tessedit_do_invert";
constexpr const char* FUNCTION = "OCR::create";

/// Holds Tesseract's OpenMP to the calling thread. Its four fixed threads spin, and cost far more than they gain.
class OneThread
{
public:
#ifdef __ELF__
    OneThread() : levels_(omp_get_max_active_levels != nullptr ? omp_get_max_active_levels() : 0)
    {
        setLevels(0);
    }
    ~OneThread()
    {
        setLevels(levels_);
    }
    OneThread(const OneThread&) = delete;
    OneThread& operator=(const OneThread&) = delete;

private:
    static void setLevels(int levels)
    {
        if (omp_set_max_active_levels != nullptr)
            omp_set_max_active_levels(levels);
    }

    int levels_;
#endif
};

std::string takeText(const char* text)
{
    const std::unique_ptr<const char[]> owner(text);
    const std::string whole = text == nullptr ? "" : text;
    const size_t first = whole.find_first_not_of(" \n");
    return first == std::string::npos ? "" : whole.substr(first, whole.find_last_not_of(" \n") + 1 - first);
}

Rect boxOf(const tesseract::PageIterator& at, tesseract::PageIteratorLevel level)
{
    Point from, to;
    return at.BoundingBox(level, &from.x, &from.y, &to.x, &to.y) ? Rect(from, to) : Rect();
}

template <class Number>
bool parsesAs(const std::string& text)
{
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    Number number{};
    return stream >> number && stream.eof();
}

} // namespace

Engine::Engine(const std::string& languages, const OCRParams& params)
{
    // Both switches are global in their libraries, and cannot be set while another thread prints.
    static std::once_flag silenced;
    std::call_once(silenced, [this] {
        api_.SetVariable("debug_file", "/dev/null");
        setMsgSeverity(L_SEVERITY_NONE);
    });

    std::vector<std::string> names, values;
    const auto set = [&](const std::string& name, const std::string& value) {
        names.push_back(name);
        values.push_back(value);
    };
    if (!params.whitelist.empty())
        set("tessedit_char_whitelist", params.whitelist + " "); // without the space, words run together
    for (const std::string& variable : params.variables)
    {
        const size_t equals = variable.find('=');
        if (equals == std::string::npos)
            rejectArgument(FUNCTION, "a variable", "'" + variable + "'", "written as name=value");
        set(variable.substr(0, equals), variable.substr(equals + 1));
    }
    {
        static std::mutex mutex; // Init writes to Tesseract's global variables
        const std::lock_guard lock(mutex);
        started_ = api_.Init(params.dataFolder.empty() ? nullptr : params.dataFolder.c_str(), languages.c_str(),
                             tesseract::OEM_DEFAULT, nullptr, 0, &names, &values, false) == 0;
    }
    checkLanguages(languages, params);
    for (size_t i = 0; i < names.size(); i++)
        checkVariable(names[i], values[i]);
    callerSetsInversion_ = std::find(names.begin(), names.end(), INVERSION) != names.end();
}

void Engine::checkLanguages(const std::string& languages, const OCRParams& params)
{
    std::vector<std::string> loaded;
    api_.GetLoadedLanguagesAsVector(&loaded);
    std::istringstream list(languages + "+");
    for (std::string name; std::getline(list, name, '+');)
    {
        if (name.empty())
            rejectArgument(FUNCTION, "languages", "'" + languages + "'", "names joined by +, as eng+fra");
        const std::string folder = params.dataFolder.empty() ? api_.GetDatapath() : params.dataFolder;
        const std::filesystem::path file = std::filesystem::path(folder) / (name + ".traineddata");
        std::error_code unreadable;
        const bool exists = std::filesystem::exists(file, unreadable);
        // After a failed Init, Tesseract lists the language that it tried as loaded.
        if (exists && started_ && std::find(loaded.begin(), loaded.end(), name) != loaded.end())
            continue;
        std::string package = name;
        std::replace(package.begin(), package.end(), '_', '-');
        error(Error::StsObjectNotFound,
              format("the language '%s' is %s: looked for %s. On Debian, run 'apt install tesseract-ocr-%s'; or put "
                     "that file from github.com/tesseract-ocr/tessdata_fast there",
                     name.c_str(),
                     !exists                    ? "not installed"
                     : params.variables.empty() ? "damaged"
                                                : "damaged, or does not suit the variables",
                     file.string().c_str(), package.c_str()),
              FUNCTION, __FILE__, __LINE__);
    }
}

void Engine::checkVariable(const std::string& name, const std::string& value) const
{
    int whole = 0;
    double real = 0;
    bool flag = false;
    if (api_.GetIntVariable(name.c_str(), &whole) && !parsesAs<int>(value))
        rejectArgument(FUNCTION, "the variable " + name, "'" + value + "'", "a whole number");
    if (api_.GetDoubleVariable(name.c_str(), &real) && !parsesAs<double>(value))
        rejectArgument(FUNCTION, "the variable " + name, "'" + value + "'", "a number, with a point");
    if (api_.GetBoolVariable(name.c_str(), &flag) && value.find_first_of("01TtFfYyNn") != 0)
        rejectArgument(FUNCTION, "the variable " + name, "'" + value + "'", "0 or 1");
    if (std::string known; !api_.GetVariableAsString(name.c_str(), &known))
        rejectArgument(FUNCTION, "the variable " + name, "unknown", "one that 'tesseract --print-parameters' lists");
}

void Engine::setPage(const Page& page, tesseract::PageSegMode mode, int dpi)
{
    api_.SetPageSegMode(mode);
    if (!callerSetsInversion_)
        api_.SetVariable(INVERSION, page.mayHaveLightText ? "1" : "0");
    OwnedPix picture = picturePix(page.picture);
    if (page.binary.empty())
        api_.SetImage(picture.get());
    else
    {
        api_.SetImage(binaryPix(page.binary).get());
        api_.SetInputImage(picture.release());
    }
    if (dpi > 0)
        api_.SetSourceResolution(dpi);
}

std::vector<ReadLine> Engine::read(const Page& page, tesseract::PageSegMode mode, int dpi,
                                   const std::function<bool(double)>& goOn)
{
    [[maybe_unused]] const OneThread oneThread;
    setPage(page, mode, dpi);
    tesseract::ETEXT_DESC monitor;
    bool stopped = false;
    std::function<bool()> cancel = [&] { return stopped = stopped || (goOn && !goOn(monitor.progress / 100.0)); };
    monitor.cancel_this = &cancel;
    monitor.cancel = [](void* function, int /*words*/) { return (*static_cast<std::function<bool()>*>(function))(); };
    if (api_.Recognize(&monitor) != 0 && !stopped)
        CV_Error(Error::StsError, "Tesseract could not read the image");
    std::vector<ReadLine> lines = stopped ? std::vector<ReadLine>() : collectLines();
    api_.Clear();
    return lines;
}

std::vector<ReadLine> Engine::collectLines()
{
    std::vector<ReadLine> lines;
    const std::unique_ptr<tesseract::ResultIterator> at(api_.GetIterator());
    for (bool more = at != nullptr; more; more = at->Next(tesseract::RIL_WORD))
    {
        if (at->Empty(tesseract::RIL_WORD))
            continue;
        if (lines.empty() || at->IsAtBeginningOf(tesseract::RIL_TEXTLINE))
            lines.push_back(
                {takeText(at->GetUTF8Text(tesseract::RIL_TEXTLINE)), {}, at->IsAtBeginningOf(tesseract::RIL_PARA)});
        if (const std::string text = takeText(at->GetUTF8Text(tesseract::RIL_WORD)); !text.empty())
            lines.back().words.push_back({text, boxOf(*at, tesseract::RIL_WORD), at->Confidence(tesseract::RIL_WORD)});
    }
    lines.erase(std::remove_if(lines.begin(), lines.end(), [](const ReadLine& line) { return line.words.empty(); }),
                lines.end());
    return lines;
}

} // namespace cv::nick
