// SPDX-License-Identifier: Apache-2.0
// What OCR does without Tesseract: regions and batches, on top of recognize().
#include "opencv2/nick/ocr.hpp"

#include <atomic>
#include <mutex>
#include <numeric>
#include <optional>

#include "engines/engine.hpp"
#include "support/images/checks.hpp"
#include "support/images/device_scope.hpp"
#include "support/images/host.hpp"

namespace cv::nick {
namespace {

template <class Image>
std::vector<OCRResult> readAll(OCR& ocr, const std::vector<Image>& images, Size2f dpi, const OCR::Progress& progress)
{
    std::vector<OCRResult> results(images.size());
    std::vector<double> done(images.size());
    std::exception_ptr failure;
    std::mutex mutex;
    const auto fail = [&](const std::exception_ptr& error) {
        const std::lock_guard lock(mutex);
        failure = failure ? failure : error;
    };
    const auto read = [&](size_t i) {
        try
        {
            results[i] = ocr.recognize(images[i], dpi, [&](double share) {
                const std::lock_guard lock(mutex);
                done[i] = share;
                return !failure && (!progress ||
                                    progress(std::reduce(done.begin(), done.end()) / static_cast<double>(done.size())));
            });
        }
        catch (const Exception& error)
        {
            fail(std::make_exception_ptr(
                Exception(error.code, format("image %zu: ", i) + error.err, error.func, error.file, error.line)));
        }
        catch (...)
        {
            fail(std::current_exception());
        }
    };

    // A UMat belongs to the caller's context, which need not be the workers' default.
    const bool onDevice = std::is_same_v<Image, UMat> && ocl::useOpenCL();
    const ocl::OpenCLExecutionContext context =
        onDevice ? ocl::OpenCLExecutionContext::getCurrent() : ocl::OpenCLExecutionContext();
    std::atomic<size_t> next = 0;
    parallel_for_(Range(0, std::min(static_cast<int>(images.size()), std::max(getNumThreads(), 1))), [&](const Range&) {
        std::optional<DeviceScope> scope;
        if (onDevice)
            scope.emplace(context);
        for (size_t i = next++; i < images.size(); i = next++)
            read(i);
    });
    if (failure)
        std::rethrow_exception(failure);
    return results;
}

/// Copies, since threads cannot share a buffer while one of them has it mapped.
template <class Image>
std::vector<Image> crop(const Image& image, const std::vector<Rect>& regions)
{
    std::vector<Image> crops;
    for (const Rect& region : regions)
    {
        if (region.empty() || (region & Rect(Point(), image.size())) != region)
            rejectArgument("OCR::recognizeRegions", format("regions[%zu]", crops.size()),
                           format("%dx%d at (%d, %d)", region.width, region.height, region.x, region.y),
                           format("inside the image of %dx%d, and not empty", image.cols, image.rows));
        crops.push_back(image(region).clone());
    }
    return crops;
}

/// Gives none for a Mat, or if the device cannot make the copies.
std::vector<UMat> cropOnDevice(InputArray image, const std::vector<Rect>& regions)
{
    try
    {
        return image.isUMat() ? crop(image.getUMat(), regions) : std::vector<UMat>();
    }
    catch (const Exception& failure)
    {
        if (!isDeviceFailure(failure))
            throw;
        return {};
    }
}

} // namespace

OCR::~OCR() = default;

OCRResult OCR::recognize(InputArray image, Size2f dpi)
{
    return recognize(image, dpi, {});
}

std::vector<OCRResult> OCR::recognizeRegions(InputArray image, const std::vector<Rect>& regions, Size2f dpi)
{
    return recognizeRegions(image, regions, dpi, {});
}

std::vector<OCRResult> OCR::recognizeRegions(InputArray image, const std::vector<Rect>& regions, Size2f dpi,
                                             const Progress& progress)
{
    checkPage("OCR::recognizeRegions", "image", image);
    const std::vector<UMat> onDevice = cropOnDevice(image, regions);
    std::vector<OCRResult> results = onDevice.empty() ? readAll(*this, crop(onHost(image), regions), dpi, progress)
                                                      : readAll(*this, onDevice, dpi, progress);
    for (size_t i = 0; i < results.size(); i++)
    {
        results[i].imageSize = image.size();
        const auto move = [&](auto& pieces) {
            for (auto& piece : pieces)
                piece.box += regions[i].tl();
        };
        move(results[i].lines);
        move(results[i].words);
        move(results[i].regions);
        move(results[i].cells);
    }
    return results;
}

std::vector<OCRResult> OCR::recognizeBatch(InputArrayOfArrays images, Size2f dpi)
{
    return recognizeBatch(images, dpi, {});
}

std::vector<OCRResult> OCR::recognizeBatch(InputArrayOfArrays images, Size2f dpi, const Progress& progress)
{
    if (images.isUMatVector())
    {
        std::vector<UMat> pages;
        images.getUMatVector(pages);
        return readAll(*this, pages, dpi, progress);
    }
    if (!images.isMatVector())
        rejectArgument("OCR::recognizeBatch", "images", "not a list", "a vector of Mat or of UMat");
    std::vector<Mat> pages;
    images.getMatVector(pages);
    return readAll(*this, pages, dpi, progress);
}

bool OCR::isAvailable()
{
    return !tesseractVersion().empty();
}

Ptr<OCR> OCR::createTesseract(const String& languages, const OCRParams& params)
{
    return createOCR([=] { return Engines{startTesseract(languages, params), nullptr, languages}; }, params);
}

#ifndef NICK_HAVE_TESSERACT
String OCR::tesseractVersion()
{
    return {};
}

std::unique_ptr<PageEngine> startTesseract(const std::string& /*languages*/, const OCRParams& /*params*/)
{
    CV_Error(Error::StsNotImplemented,
             "cv::nick was built without Tesseract, which OCR needs unless the neural reader does it all");
}
#endif

} // namespace cv::nick
