// SPDX-License-Identifier: Apache-2.0
// OCR on a pool of Tesseract engines.
#include <array>
#include <chrono>
#include <mutex>

#include <tesseract/baseapi.h>

#include "base/checks.hpp"
#include "document/depth.hpp"
#include "ocr/layout/lines_of_text.hpp"
#include "ocr/plate/plate.hpp"
#include "ocr/prepare.hpp"
#include "ocr/tesseract/engine.hpp"

namespace cv::nick {
namespace {

constexpr const char* RECOGNIZE = "OCR::recognize";

/// Keeps a call to its time limit and its caller informed. Tesseract cannot be left by an exception, so one waits here.
class Watch
{
public:
    Watch(double limit, const OCR::Progress& progress) : limit_(limit), progress_(progress) {}

    bool goOn(double done)
    {
        try
        {
            done_ = std::clamp(done, done_, 1.0);
            if (limit_ > 0 && std::chrono::duration<double>(Clock::now() - start_).count() > limit_)
                CV_Error(Error::StsError, "reading took longer than the time limit of " + numberText(limit_) + " s");
            if (progress_ && !progress_(done_))
                CV_Error(Error::StsError, "reading was cancelled");
        }
        catch (...)
        {
            stop_ = std::current_exception();
        }
        return !stop_;
    }

    void check(double done)
    {
        if (stop_ || !goOn(done))
            std::rethrow_exception(stop_);
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
    double limit_;
    const OCR::Progress& progress_;
    double done_ = 0;
    std::exception_ptr stop_;
};

void checkParams(const OCRParams& params)
{
    if (params.mode < OCR_MODE_PAGE || params.mode > OCR_MODE_PLATE)
        rejectArgument("OCR::create", "mode", std::to_string(params.mode), "an OCRMode, from 0 to 5");
    if ((params.prepare & ~PREPARE_ALL) != 0)
        rejectArgument("OCR::create", "prepare", std::to_string(params.prepare), "PrepareFlags, from 0 to 65535");
    if (!(params.timeLimit >= 0))
        rejectArgument("OCR::create", "timeLimit", numberText(params.timeLimit), "seconds, or 0 for no limit");
}

class TesseractOCR final : public OCR
{
public:
    TesseractOCR(const String& languages, const OCRParams& params) : languages_(languages), params_(params)
    {
        checkParams(params);
        idle_.push_back(takeEngine());
    }

    using OCR::recognize;

    OCRResult recognize(InputArray image, Size2f dpi, const Progress& progress) override
    {
        checkPage(RECOGNIZE, "image", image);
        if (std::max(image.cols(), image.rows()) > MAX_OCR_SIDE)
            rejectArgument(RECOGNIZE, "image", format("%dx%d", image.cols(), image.rows()),
                           "at most 32766 pixels a side, or it is too large for Tesseract");
        checkDpi(RECOGNIZE, dpi);
        Watch watch(params_.timeLimit, progress);
        watch.check(0);

        std::unique_ptr<Engine> engine = takeEngine();
        OCRResult result = read(*engine, image, dpi, watch);
        {
            // An engine that has thrown is not trusted again.
            const std::lock_guard lock(mutex_);
            idle_.push_back(std::move(engine));
        }
        watch.check(1);
        return result;
    }

private:
    std::unique_ptr<Engine> takeEngine()
    {
        std::unique_lock lock(mutex_);
        if (idle_.empty())
        {
            lock.unlock();
            return std::make_unique<Engine>(languages_, params_);
        }
        std::unique_ptr<Engine> engine = std::move(idle_.back());
        idle_.pop_back();
        return engine;
    }

    OCRResult read(Engine& engine, InputArray image, Size2f dpi, Watch& watch) const
    {
        constexpr int SMALLEST_SIDE = 5;
        // Tesseract sizes its noise filters by the resolution. A prepared page has about the letters of this one.
        constexpr int PREPARED_DPI = 300;
        static constexpr std::array MODES{tesseract::PSM_AUTO,        tesseract::PSM_SINGLE_BLOCK,
                                          tesseract::PSM_SINGLE_LINE, tesseract::PSM_SINGLE_WORD,
                                          tesseract::PSM_SPARSE_TEXT, tesseract::PSM_SINGLE_LINE};
        if (std::min(image.cols(), image.rows()) < SMALLEST_SIDE)
            return assemble({}, {}, image.size());
        if (params_.mode == OCR_MODE_PLATE && params_.prepare != PREPARE_NONE)
        {
            if (OCRResult plate = readPlate(toEightBitPicture(image), params_.whitelist); !plate.words.empty())
                return plate;
        }

        const Page page = preparePage(image, dpi, params_, [&](const Page& line) {
            watch.check(0);
            const std::vector<ReadLine> lines = engine.read(line, tesseract::PSM_SINGLE_LINE, PREPARED_DPI);
            return lines.empty() ? 0 : legibilityOf(lines.front());
        });
        if (page.picture.empty())
            return assemble({}, page, image.size());
        watch.check(0);
        const int resolution = (params_.prepare & PREPARE_SCALE) != 0 ? PREPARED_DPI : cvRound(dpi.height);
        const bool ownLayout = params_.mode == OCR_MODE_PAGE && (params_.prepare & PREPARE_LAYOUT) != 0;
        // Page mode drops the lines that it takes for pictures or tables, so it is kept for pages that need it.
        const auto mode = ownLayout && !hasColumns(page.binary, page.letterHeight) ? tesseract::PSM_SINGLE_BLOCK
                                                                                   : MODES.at(params_.mode);
        std::vector<ReadLine> lines =
            engine.read(page, mode, resolution, [&](double done) { return watch.goOn(done); });
        watch.check(0);
        if (ownLayout)
            dropJunkLines(lines);
        return assemble(lines, page, image.size());
    }

    std::string languages_;
    OCRParams params_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Engine>> idle_;
};

} // namespace

String OCR::tesseractVersion()
{
    return tesseract::TessBaseAPI::Version();
}

Ptr<OCR> OCR::create(const String& languages, const OCRParams& params)
{
    return makePtr<TesseractOCR>(languages, params);
}

} // namespace cv::nick
