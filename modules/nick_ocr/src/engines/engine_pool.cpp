// SPDX-License-Identifier: Apache-2.0
// OCR on a pool of engines.
#include <mutex>

#include "reading/pipeline.hpp"
#include "reading/whole_page.hpp"

namespace cv::nick {
namespace {

constexpr const char* RECOGNIZE = "OCR::recognize";

void checkParams(const OCRParams& params)
{
    if (params.mode < OCR_MODE_PAGE || params.mode > OCR_MODE_PLATE)
        rejectArgument("OCR::create", "mode", std::to_string(params.mode), "an OCRMode, from 0 to 5");
    if ((params.prepare & ~PREPARE_ALL) != 0)
        rejectArgument("OCR::create", "prepare", std::to_string(params.prepare), "PrepareFlags, from 0 to 65535");
    if (!(params.timeLimit >= 0))
        rejectArgument("OCR::create", "timeLimit", numberText(params.timeLimit), "seconds, or 0 for no limit");
}

class EnginePool final : public OCR
{
public:
    EnginePool(std::function<Engines()> start, OCRParams params) : start_(std::move(start)), params_(std::move(params))
    {
        checkParams(params_);
        idle_.push_back(start_());
    }

    using OCR::recognize;

    OCRResult recognize(InputArray image, Size2f dpi, const Progress& progress) override
    {
        checkPage(RECOGNIZE, "image", image);
        if (std::max(image.cols(), image.rows()) > MAX_OCR_SIDE)
            rejectArgument(RECOGNIZE, "image", format("%dx%d", image.cols(), image.rows()),
                           "at most 32766 pixels a side, or it is too large for Tesseract");
        checkDpi(RECOGNIZE, dpi);
        ProgressMonitor monitor(params_.timeLimit, progress);
        monitor.check(0);

        Engines engines = takeEngines();
        OCRResult result = readImage(image, dpi, params_, engines, monitor);
        result.engine = engines.name();
        {
            // An engine that has thrown is not trusted again.
            const std::lock_guard lock(mutex_);
            idle_.push_back(std::move(engines));
        }
        monitor.check(1);
        return result;
    }

private:
    Engines takeEngines()
    {
        std::unique_lock lock(mutex_);
        if (idle_.empty())
        {
            lock.unlock();
            return start_();
        }
        Engines engines = std::move(idle_.back());
        idle_.pop_back();
        return engines;
    }

    std::function<Engines()> start_;
    OCRParams params_;
    std::mutex mutex_;
    std::vector<Engines> idle_;
};

} // namespace

Ptr<OCR> createOCR(const std::function<Engines()>& startEngines, const OCRParams& params)
{
    return makePtr<EnginePool>(startEngines, params);
}

} // namespace cv::nick
