// SPDX-License-Identifier: Apache-2.0
// Tesseract as an engine.
#include <algorithm>
#include <array>
#include <mutex>
#include <sstream>

#include <allheaders.h>
#include <tesseract/baseapi.h>
#include <tesseract/ocrclass.h>
#include <tesseract/resultiterator.h>

#include "engines/engine.hpp"
#include "engines/neural/alphabet.hpp"
#include "engines/tesseract/language_data.hpp"
#include "engines/tesseract/pix.hpp"
#include "support/images/checks.hpp"
#include "support/system/file.hpp"

#ifdef __ELF__
// Null unless Tesseract brings OpenMP with it.
extern "C" __attribute__((weak)) int omp_get_max_active_levels();
extern "C" __attribute__((weak)) void omp_set_max_active_levels(int);
#endif

namespace cv::nick {
namespace {

// With this on, each line that reads badly is read again as a negative.
constexpr const char* INVERSION = "tessedit_do_invert";
constexpr const char* PAGE_MODE = "tessedit_pageseg_mode";
constexpr const char* SPACES = "preserve_interword_spaces";
constexpr const char* WHITELIST = "tessedit_char_whitelist";
constexpr const char* FUNCTION = "OCR::create";
// Most of Tesseract's fast networks take lines of this height, and so need not resample them.
constexpr int LINE_ROWS = 36;

using namespace std::string_literals;

std::mutex starting; // Init writes to Tesseract's global variables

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

/** The confidence in a word's own characters. Tesseract charges a word for each character beside it that it was not
allowed to read, and so gives 0 to the digits of any sentence. */
float ownConfidence(tesseract::ResultIterator at)
{
    // A word's confidence falls this many times as fast as that of its worst character.
    constexpr float WORD_SCALE = 7;
    std::vector<float> symbols{at.Confidence(tesseract::RIL_SYMBOL)};
    while (!at.IsAtFinalElement(tesseract::RIL_WORD, tesseract::RIL_SYMBOL) && at.Next(tesseract::RIL_SYMBOL))
        symbols.push_back(at.Confidence(tesseract::RIL_SYMBOL));
    if (symbols.size() > 1 && symbols.back() == 0)
        symbols.pop_back();
    if (symbols.size() > 1 && symbols.front() == 0)
        symbols.erase(symbols.begin());
    return std::max(100 - WORD_SCALE * (100 - *std::min_element(symbols.begin(), symbols.end())), 0.F);
}

template <class Number>
bool parsesAs(const std::string& text)
{
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    Number number{};
    return stream >> number && stream.eof();
}

class Tesseract final : public PageEngine
{
public:
    /// Throws for a missing language or a bad variable.
    Tesseract(const std::string& languages, const OCRParams& params);

    Requirements requirements() const override { return requirements_; }
    ReadLine readLine(const Mat1b& grey) override;
    bool knows(const std::string& word) const override { return api_.IsValidWord(word.c_str()) != 0; }
    std::vector<ReadLine> readPage(const WholePage& page, const std::function<bool(double)>& keepGoing) override;
    std::string scriptOf(const Mat1b& binary) override;

private:
    void checkLanguages(const std::string& languages, const OCRParams& params);
    void checkVariable(const std::string& name, const std::string& value) const;
    std::vector<ReadLine> read(const WholePage& page, tesseract::PageSegMode mode,
                               const std::function<bool(double)>& keepGoing);
    std::vector<ReadLine> collectLines();

    tesseract::TessBaseAPI api_;
    bool started_ = false;
    bool callerSetsInversion_ = false;
    bool linesMayBeLight_;
    Requirements requirements_;
    tesseract::PageSegMode callersMode_ = tesseract::PSM_AUTO;
};

Tesseract::Tesseract(const std::string& languages, const OCRParams& params)
    : linesMayBeLight_((params.prepare & PREPARE_POLARITY) == 0)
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
        // Without the space, words run together.
        values.push_back(name == WHITELIST && !value.empty() ? value + " " : value);
    };
    if (!params.whitelist.empty())
        set(WHITELIST, params.whitelist);
    for (const std::string& variable : params.variables)
    {
        const size_t equals = variable.find('=');
        if (equals == std::string::npos)
            rejectArgument(FUNCTION, "a variable", "'" + variable + "'", "written as name=value");
        set(variable.substr(0, equals), variable.substr(equals + 1));
    }
    const std::string folder = params.dataFolder.empty() ? findLanguageFolder(languages) : params.dataFolder;
    {
        const std::lock_guard lock(starting);
        started_ = api_.Init(folder.c_str(), 0, languages.c_str(), tesseract::OEM_DEFAULT, nullptr, 0, &names, &values,
                             false, languageReader()) == 0;
    }
    checkLanguages(languages, params);
    for (size_t i = 0; i < names.size(); i++)
        checkVariable(names[i], values[i]);
    const auto isSet = [&](const char* name) { return std::find(names.begin(), names.end(), name) != names.end(); };
    callerSetsInversion_ = isSet(INVERSION);
    callersMode_ = api_.GetPageSegMode();
    requirements_.lineRows = LINE_ROWS;
    requirements_.ownLayout = isSet(PAGE_MODE);
    requirements_.ownOrientation = requirements_.ownLayout && (callersMode_ == tesseract::PSM_SINGLE_BLOCK_VERT_TEXT ||
                                                               callersMode_ == tesseract::PSM_AUTO_OSD ||
                                                               callersMode_ == tesseract::PSM_SPARSE_TEXT_OSD);
    requirements_.limitsAlphabet =
        *api_.GetStringVariable(WHITELIST) != 0 || *api_.GetStringVariable("tessedit_char_blacklist") != 0;
    if (isSet(SPACES))
        api_.GetBoolVariable(SPACES, &requirements_.keepsSpaces);
    if (requirements_.ownLayout && (callersMode_ <= tesseract::PSM_OSD_ONLY ||
                                    callersMode_ == tesseract::PSM_AUTO_ONLY || callersMode_ >= tesseract::PSM_COUNT))
        rejectArgument(FUNCTION, "the variable "s + PAGE_MODE, std::to_string(static_cast<int>(callersMode_)),
                       "a mode that reads text: 1, or from 3 to 13");
}

void Tesseract::checkLanguages(const std::string& languages, const OCRParams& params)
{
    std::vector<std::string> loaded;
    api_.GetLoadedLanguagesAsVector(&loaded);
    for (const std::string& name : splitLanguages(languages))
    {
        const std::string folder = params.dataFolder.empty() ? api_.GetDatapath() : params.dataFolder;
        const fs::path file = fs::u8path(folder) / fs::u8path(name + ".traineddata");
        std::error_code unreadable;
        const bool exists = fs::exists(file, unreadable);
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
                     file.u8string().c_str(), package.c_str()),
              FUNCTION, __FILE__, __LINE__);
    }
}

void Tesseract::checkVariable(const std::string& name, const std::string& value) const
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

ReadLine Tesseract::readLine(const Mat1b& grey)
{
    constexpr int LINE_DPI = 300;
    // Given no blobs, Tesseract leaves each word where its network saw it. With blobs, some words get the whole line.
    const Mat1b blank(grey.size(), uchar{255});
    const std::vector<ReadLine> lines =
        read({grey, blank, OCR_MODE_LINE, LINE_DPI, linesMayBeLight_}, tesseract::PSM_RAW_LINE, {});
    return lines.empty() ? ReadLine() : lines.front();
}

std::vector<ReadLine> Tesseract::readPage(const WholePage& page, const std::function<bool(double)>& keepGoing)
{
    static constexpr std::array MODES{tesseract::PSM_AUTO,        tesseract::PSM_SINGLE_BLOCK,
                                      tesseract::PSM_SINGLE_LINE, tesseract::PSM_SINGLE_WORD,
                                      tesseract::PSM_SPARSE_TEXT, tesseract::PSM_SINGLE_LINE};
    return read(page, requirements_.ownLayout ? callersMode_ : MODES.at(page.mode), keepGoing);
}

std::string Tesseract::scriptOf(const Mat1b& binary)
{
    // At 1, Tesseract's best script leads the next by as much as it asks for itself.
    constexpr float CLEAR = 1;
    tesseract::TessBaseAPI detector;
    {
        const std::lock_guard lock(starting);
        if (detector.Init(api_.GetDatapath(), 0, "osd", tesseract::OEM_DEFAULT, nullptr, 0, nullptr, nullptr, false,
                          languageReader()) != 0)
            return {};
    }
    detector.SetImage(binaryPix(binary).get());
    detector.SetSourceResolution(300);
    const char* script = nullptr;
    float confidence = 0;
    return detector.DetectOrientationScript(nullptr, nullptr, &script, &confidence) && confidence > CLEAR ? script : "";
}

std::vector<ReadLine> Tesseract::read(const WholePage& page, tesseract::PageSegMode mode,
                                      const std::function<bool(double)>& keepGoing)
{
    [[maybe_unused]] const OneThread oneThread;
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
    if (page.dpi > 0)
        api_.SetSourceResolution(page.dpi);

    tesseract::ETEXT_DESC monitor;
    bool stopped = false;
    std::function<bool()> cancel = [&] {
        return stopped = stopped || (keepGoing && !keepGoing(monitor.progress / 100.0));
    };
    monitor.cancel_this = &cancel;
    monitor.cancel = [](void* function, int /*words*/) { return (*static_cast<std::function<bool()>*>(function))(); };
    if (api_.Recognize(&monitor) != 0 && !stopped)
        CV_Error(Error::StsError, "Tesseract could not read the image");
    std::vector<ReadLine> lines = stopped ? std::vector<ReadLine>() : collectLines();
    api_.Clear();
    return lines;
}

std::vector<ReadLine> Tesseract::collectLines()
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
        const char* named = at->WordRecognitionLanguage();
        const std::string language = named != nullptr ? named : "",
                          text = takeText(at->GetUTF8Text(tesseract::RIL_WORD));
        if (lines.back().words.empty())
            lines.back().vertical = language.find("_vert") != std::string::npos;
        if (text.empty())
            continue;
        const float confidence =
            requirements_.limitsAlphabet ? ownConfidence(*at) : at->Confidence(tesseract::RIL_WORD);
        lines.back().words.emplace_back(text, boxOf(*at, tesseract::RIL_WORD), confidence).language = language;
    }
    lines.erase(std::remove_if(lines.begin(), lines.end(), [](const ReadLine& line) { return line.words.empty(); }),
                lines.end());
    return lines;
}

} // namespace

String OCR::tesseractVersion()
{
    return tesseract::TessBaseAPI::Version();
}

std::unique_ptr<PageEngine> startTesseract(const std::string& languages, const OCRParams& params)
{
    return std::make_unique<Tesseract>(languages, params);
}

} // namespace cv::nick
